@import dev.hivetune.report.Words
@param TrialCard trial
<article class="card trial">
  <header>
    <h3>${trial.lines()}@if(trial.rows().isPresent()) <span class="strategy">${Words.count(trial.rows().getAsLong(), "row")} compared</span>@endif</h3>
    <p class="${trial.win().isPresent() ? "verdict good" : "verdict"}"><b>${trial.win().map(TrialCard.Win::verdict).orElse("no candidate kept")}</b> <span class="basis">${trial.isMeasured() ? "measured" : "not measured"}</span></p>
  </header>
  <div class="code excerpt">@template.line(line = trial.start())</div>
  <ol class="forms">
    @for(TrialCard.Form form : trial.forms())
      <li class="${form.cssClass()}">
        <span class="form"><code>${form.label()}</code> <small>${form.remark()}</small></span>
        <svg aria-hidden="true">
          <rect y="4" width="${form.bar()}" height="12" rx="2"></rect>
          @for(String run : form.runs())<line x1="${run}" x2="${run}" y2="20"></line>@endfor
        </svg>
        <span class="time"><b>${form.median()}</b> <small>${form.range()}</small></span>
        @if(!form.diffs().isEmpty())
          <details>
            <summary>What it would have changed</summary>
            @for(SideBySide diff : form.diffs())
              @template.diff(diff = diff)
            @endfor
          </details>
        @endif
      </li>
    @endfor
  </ol>
</article>
