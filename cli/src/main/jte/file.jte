@import java.util.List
@param FileSection file
@param Purpose purpose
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
    <h2>${purpose.changesTitle()}</h2>
    !{List<ChangeCard> changes = file.listedChanges();}
    @for(ChangeCard change : changes)
      @template.change(change = change, id = file.idOf(change))
    @endfor
    @template.more(count = file.changes().size() - changes.size(), which = "that gain no more than these")
  </section>
@endif
@for(UnchangedItem.Kind kind : UnchangedItem.Kind.values())
  @if(!file.remarks(kind).isEmpty())
    <section>
      <h2>${kind.title()}</h2>
      !{List<UnchangedItem> remarks = file.listedRemarks(kind);}
      <ul class="card remarks ${kind.tone()}">
        @for(UnchangedItem remark : remarks)
          <li>
            @if(kind == UnchangedItem.Kind.LEFT_ALONE)
              <%-- The pattern may do no harm here, so the reason leads. --%>
              <p>${remark.reason()}</p>
              <p><small><code class="rule">${remark.place().rule()}</code> ${remark.message()}</small></p>
            @else
              <p><b>${remark.message()}</b> <code class="rule">${remark.place().rule()}</code></p>
              @if(!remark.reason().isEmpty())<p>${remark.reason()}</p>@endif
            @endif
            <div class="code excerpt">@template.line(line = remark.excerpt())</div>
          </li>
        @endfor
      </ul>
      @template.more(count = file.remarks(kind).size() - remarks.size(), which = "of the same rules")
    </section>
  @endif
@endfor
