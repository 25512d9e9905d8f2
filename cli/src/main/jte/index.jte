@import java.util.List
@param FileSection file
!{List<ChangeCard> changes = file.changesByGain();}
<nav>
  <h2>By gain <small>Estimated rows taken off the busiest tasks.</small></h2>
  <ol class="card index">
    @for(ChangeCard change : changes)
      <li>
        <a href="#${file.idOf(change)}">Line ${change.place().line()}</a>
        <span><code>${change.place().rule()}</code> <small>${change.strategy()}</small></span>
        @template.saving(saving = change.busiest(), largest = changes.get(0).saving())
      </li>
    @endfor
  </ol>
</nav>
