package dev.hivetune.engine.local.query.mapping;

import static dev.hivetune.engine.local.query.mapping.Mapping.call;
import static dev.hivetune.engine.local.query.mapping.Parameters.STRING;
import static dev.hivetune.engine.local.query.mapping.Parameters.text;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/** {@code get_json_object} with a path of plain names, where it leads to a string or an integer, or to nothing. */
final class JsonPaths {
    /** What only DuckDB takes for JSON, and escapes that could spell one of the path's names. */
    private static final String DOUBTFUL = "',\\s*[}\\]]|[:,\\[]\\s*-?(?i:nan|inf)|\\\\u00[3-7]'";

    /** Hive prints any other value anew, in its own spelling. */
    private static final String AS_WRITTEN = "CASE WHEN starts_with(v, '\"') THEN CASE WHEN contains(v, '\\') THEN"
            + " json_extract_string(v, '$$') ELSE substr(v, 2, length(v) - 2) END"
            + " WHEN CAST(TRY_CAST(v AS BIGINT) AS VARCHAR) = v THEN v END";

    static final List<Mapping> ROWS =
            List.of(call("get_json_object", STRING, text(path -> path.matches("\\$(\\.[A-Za-z_]\\w*){1,9}")))
                    .is(JsonPaths::member));

    private JsonPaths() {}

    private static String member(Site site) {
        List<String> keys = Stream.of(site.text(2).substring(2).split("\\.", -1))
                .map(name -> "\"" + name + "\"")
                .toList();
        // Of two members with one name Hive takes the last, and DuckDB the first.
        String repeated = keys.stream()
                .map(key -> "%" + key + "%" + key + "%")
                .map(pattern -> " AND $1 NOT LIKE '" + pattern + "'")
                .collect(joining());
        String isAbsent = "NOT contains($1, '" + keys.get(keys.size() - 1) + "') AND NOT contains($1, '\\u')";
        return "(CASE WHEN " + isAbsent + " THEN NULL ELSE "
                + Template.guarded(
                        "starts_with($1, '{') AND NOT regexp_matches($1, " + DOUBTFUL + ")" + repeated,
                        "invoke(lambda v: " + AS_WRITTEN + ", CAST(TRY(json_extract($1, $2)) AS VARCHAR))")
                + " END)";
    }
}
