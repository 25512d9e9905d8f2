@param SideBySide diff
<div class="code diff">
  <div class="block titles"><div>Before</div><div>After</div></div>
  @for(SideBySide.Block block : diff.blocks())
    @if(block.kind() == SideBySide.Kind.GAP)
      <div class="gap">⋯ ${block.note()}</div>
    @else
      <div class="${block.kind() == SideBySide.Kind.SAME ? "block same" : "block changed"}">
        <div class="before">@for(CodeLine line : block.before())@template.line(line = line)@endfor</div>
        <div class="after">@for(CodeLine line : block.after())@template.line(line = line)@endfor</div>
      </div>
    @endif
  @endfor
</div>
