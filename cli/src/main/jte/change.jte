@param ChangeCard change
@param String id
<article class="card change" id="${id}">
  <header>
    <h3>Line ${change.place().line()} <code class="rule">${change.place().rule()}</code> <span class="strategy">${change.strategy()}</span></h3>
    @if(change.busiest().isPresent())
      !{RowCounts busiest = change.busiest().get();}
      <p class="${busiest.isGain() ? "verdict good" : "verdict"}">Rows on the busiest tasks: <b>${busiest.verdict()}</b> <span class="basis">estimated</span></p>
    @endif
  </header>
  <dl class="facts">
    <dt>Why</dt><dd>${change.why()}</dd>
    <dt>Gain</dt><dd>${change.effect()}</dd>
    @if(change.busiest().isPresent())
      <dt>Estimate</dt>
      <dd>${change.busiest().get().rows()} rows on the busiest tasks; ${change.work().get().rows()} on all tasks@if(change.working().isPresent()); ${change.working().get()}@endif</dd>
    @endif
    @if(change.assumption().isPresent())
      <dt>Assumed</dt><dd>${change.assumption().get()}</dd>
    @endif
    <dt>Checked</dt><dd class="evidence">${change.evidence()}</dd>
  </dl>
  @if(change.chart().isPresent())
    @template.stages(chart = change.chart().get())
  @endif
  @template.diff(diff = change.diff())
</article>
