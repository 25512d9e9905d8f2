<#list dependencyMap as entry>
<#assign library = entry.getKey()/>
${library.groupId}:${library.artifactId}:${library.version}
    ${entry.getValue()?join("; ")}
<#list library.licenses as licence><#if licence.url??>
    ${licence.url}
</#if></#list>
</#list>
