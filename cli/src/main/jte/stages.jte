@param StageChart chart
<figure class="${chart.toScale() ? "stages" : "stages sketch"}">
  <figcaption>
    <span>Stages <span class="basis">${chart.toScale() ? "estimated" : "a sketch, not to scale"}</span></span>
    <span class="hint">A bar is a task. Each stage waits for the longest before it.</span>
    <span class="load">Busiest task</span>
  </figcaption>
  @for(StageChart.Plan plan : chart.plans())
    <div class="plan">
      <h4>${plan.title()}</h4>
      <ol>
        @for(StageChart.Row row : plan.rows())
          <li class="${row.lopsided() ? "lopsided" : null}">
            <span class="stage">${row.name()} <small>${row.tasks()}</small></span>
            <svg aria-hidden="true" height="${row.bars() == 1 ? 8 : row.bars() * 6 - 2}">
              <rect x="${row.start()}" width="${row.busiest()}" height="${row.bars() == 1 ? 8 : 4}" rx="1"></rect>
              @for(int bar = 1; bar < row.bars(); bar++)<rect x="${row.start()}" y="${bar * 6}" width="${row.others()}" height="4" rx="1"></rect>@endfor
            </svg>
            <span class="load">${row.load()}</span>
          </li>
        @endfor
      </ol>
    </div>
  @endfor
</figure>
