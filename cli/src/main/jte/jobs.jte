@import dev.hivetune.report.RankedJob
@import dev.hivetune.report.Ranking
@import dev.hivetune.report.secrets.Secrets
@import java.util.Optional
@param Page page
@if(!page.jobs().lists().isEmpty())
  <section class="start">
    @for(Ranking.JobList list : page.jobs().lists())
      <h2>${list.title()} <small>${list.explanation()}</small></h2>
      <ol class="card jobs">
        @for(RankedJob job : list.listed())
          <li>
            <span class="order">${job.rank()}</span>
            <div class="about">
              !{Optional<String> anchor = page.anchors().apply(job.file());}
              @if(anchor.isPresent())
                <a href="#${anchor.get()}"><code>${Secrets.printable(job.file())}:${job.line()}</code></a>
              @else
                <code>${Secrets.printable(job.file())}:${job.line()}</code>
              @endif
              <small>${job.queriesOnEngine()}</small>
              <p>${Secrets.printable(job.reason())}</p>
              <p class="${job.isWorthRewriting() ? "pays" : "stays"}">${Secrets.printable(job.gain())}</p>
              @if(job.command() != null && page.command() == ReportedCommand.CHECK)
                <code class="command">${Secrets.printable(job.command())}</code>
              @endif
            </div>
            <span class="cost">
              ${job.cost()}
              <svg aria-hidden="true"><rect height="100%" rx="2" width="${list.barOf(job)}"/></svg>
            </span>
          </li>
        @endfor
      </ol>
    @endfor
    @if(page.jobs().statistics().command().isPresent())
      <details class="more">
        <summary>The command that gathers statistics for these jobs</summary>
        <code class="command">${page.jobs().statistics().command().get()}</code>
      </details>
    @endif
  </section>
@endif
