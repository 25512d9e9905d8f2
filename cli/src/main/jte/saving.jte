@import dev.hivetune.report.Words
@import java.util.Optional
@param Optional<RowCounts> saving
@param double largest
@if(saving.isPresent())
  <span class="saving">
    <svg aria-hidden="true"><rect width="${Words.percent(saving.get().saved(), largest)}" height="100%" rx="2"></rect></svg>
    <span>${saving.get().difference()} rows</span>
    <b>${saving.get().verdict()}</b>
  </span>
@else
  <span class="saving unknown">no estimate</span>
@endif
