@import java.util.List
@param FileSection file
@param ReportedCommand command
@if(!file.trials().isEmpty())
  <section>
    <h2>Measurements <small>On ${file.trials().get(0).engine()}.</small></h2>
    @for(TrialCard trial : file.trials())
      @template.trial(trial = trial)
    @endfor
  </section>
@endif
@if(!file.changes().isEmpty())
  <section>
    <h2>${command.changesTitle()}</h2>
    !{List<ChangeCard> changes = file.listedChanges();}
    @for(ChangeCard change : changes)
      @template.change(change = change, id = file.idOf(change))
    @endfor
    @template.more(count = file.changes().size() - changes.size(), which = "that gain no more than these")
  </section>
@endif
@for(UnchangedItem.Kind kind : UnchangedItem.Kind.values())
  @if(!file.unchanged(kind).isEmpty())
    <section>
      <h2>${kind.title()}</h2>
      !{List<UnchangedItem> items = file.listedUnchanged(kind);}
      <ul class="card remarks ${kind.cssClass()}">
        @for(UnchangedItem item : items)
          <li>
            @if(kind == UnchangedItem.Kind.LEFT_ALONE)
              <%-- The pattern may do no harm here, so the reason leads. --%>
              <p>${item.reason()}</p>
              <p><small><code class="rule">${item.place().rule()}</code> ${item.message()}</small></p>
            @else
              <p><b>${item.message()}</b> <code class="rule">${item.place().rule()}</code></p>
              @if(!item.reason().isEmpty())<p>${item.reason()}</p>@endif
            @endif
            <div class="code excerpt">@template.line(line = item.excerpt())</div>
          </li>
        @endfor
      </ul>
      @template.more(count = file.unchanged(kind).size() - items.size(), which = "of the same rules")
    </section>
  @endif
@endfor
