@import dev.hivetune.report.Words
@import java.util.List
@import java.util.Optional
@param Page page
!{List<RuleChoice> rules = RuleChoice.of(page);}
!{Optional<LineageSection> graph = page.graph();}
!{PageAssets assets = PageAssets.of(rules, graph.isPresent());}
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${assets.policy()}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.subject()} · hivetune ${page.command().label()}</title>
<style>$unsafe{assets.css()}</style>
</head>
<body>
<header>
  <p class="brand"><b>hivetune</b> ${page.command().label()}</p>
  <h1>${page.subject()}</h1>
  <dl class="tiles">
    @for(Tile tile : Tile.of(page))
      <div class="tile">
        <dt>${tile.title()}</dt>
        <dd class="${tile.good() ? "figure good" : "figure"}">${tile.figure()} @if(!tile.basis().isEmpty())<span class="basis">${tile.basis()}</span>@endif</dd>
        <dd class="detail">${tile.detail()}</dd>
      </div>
    @endfor
  </dl>
</header>
<main>
  @template.jobs(page = page)
  @if(!page.failures().isEmpty())
    <section class="failures">
      <h2>Failed</h2>
      <ul class="card remarks error">
        @for(String failure : page.failures())
          <li>${failure}</li>
        @endfor
      </ul>
    </section>
  @endif
  @if(graph.isPresent())
    @template.lineage(lineage = graph.get())
  @endif
  @if(page.ranked().isEmpty())
    @if(!page.quiet().isEmpty())
      <p class="card empty">Nothing to change, and no findings.</p>
    @endif
  @elseif(page.isOfOneFile())
    @if(page.changes().size() > 2)
      @template.index(file = page.ranked().get(0))
    @endif
    @template.file(file = page.ranked().get(0), command = page.command())
  @else
    @template.ranking(page = page, rules = rules)
  @endif
  @if(!page.isOfOneFile() && !page.quiet().isEmpty())
    <details class="quiet">
      <summary>${Words.count(page.quiet().size(), "file")} with nothing to report</summary>
      <ul>
        @for(FileSection file : page.quiet())
          <li>${file.name()}</li>
        @endfor
      </ul>
    </details>
  @endif
</main>
<footer>
  @if(!page.trials().isEmpty())
    <p><b>Measured</b> times are medians of the timed runs, on your engine and data. Each tick on a bar is one run.</p>
  @endif
  @if(page.changes().stream().anyMatch(change -> change.estimate().isPresent()))
    <p><b>Estimated</b> figures come from statistics and a model of a cluster, and are not measurements. They count rows
      handled, not time, and only in the stages that a change concerns. Each stage waits for its busiest task, so those rows are added up over
      the stages; rows on all tasks are what the cluster pays for.</p>
  @endif
  @if(page.changes().stream().anyMatch(change -> change.assumption().isPresent()))
    <p><b>Sketches</b> stand where there were no statistics. They show the shape of a plan, and no sizes.</p>
  @endif
  @if(!page.changes().isEmpty())
    <p><b>Checked</b> says how each change was tested. Finding no difference on small generated databases is evidence, not proof.</p>
  @endif
  <p>A string, a comment or a value that may be a secret is shown as •••. Take the script from hivetune's output, not from this page.</p>
</footer>
</body>
</html>
