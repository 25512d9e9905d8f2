@import dev.hivetune.report.Words
@param int count
@param String which
@if(count > 0)
  <p class="more">And ${Words.number(count)} more ${which}. The command's own output has them all.</p>
@endif
