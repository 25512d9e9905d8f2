@import dev.hivetune.report.Words
@import java.util.List
@param Page page
@param List<RuleChoice> rules
<section>
  <h2>Files, by gain
    <small>${page.ranked().stream().anyMatch(file -> file.busiest().isPresent())
        ? "Ranked by the estimated rows taken off their busiest tasks."
        : "With no estimate to go by, they are ranked by their number of changes."}</small>
  </h2>
  @template.rules(rules = rules)
  !{int detailed = page.detailedCount();}
  <div class="card ranking">
    @for(int i = 0; i < page.ranked().size(); i++)
      !{FileSection file = page.ranked().get(i);}
      <details class="file" id="${file.id()}" data-rules="${String.join(" ", file.rules())}">
        <summary>
          <span class="rank">${i + 1}</span>
          <span class="name">${file.name()}</span>
          <span class="counts">
            @if(!file.changes().isEmpty())<span class="count change">${Words.count(file.changes().size(), "change")}</span>@endif
            @for(UnchangedItem.Kind kind : UnchangedItem.Kind.values())
              @if(!file.unchanged(kind).isEmpty())<span class="count ${kind.cssClass()}">${kind.counted(file.unchanged(kind).size())}</span>@endif
            @endfor
          </span>
          @if(!file.changes().isEmpty())
            @template.saving(saving = file.busiest(), largest = page.ranked().get(0).saving())
          @endif
        </summary>
        <div class="inside">
          @if(i < detailed)
            @template.file(file = file, command = page.command())
          @else
            <p class="more">The page is full. A report on fewer files shows this one.</p>
          @endif
        </div>
      </details>
    @endfor
  </div>
</section>
