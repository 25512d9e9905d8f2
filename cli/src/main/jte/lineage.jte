@import dev.hivetune.report.Words
@param LineageSection lineage
<section class="lineage" data-graph="${lineage.json()}">
  <h2>What feeds what <small>${Words.count(lineage.tables().size(), "table")}. Choose one to follow it; a number beside it unfolds the next step.</small></h2>
  <noscript><p class="card empty">The graph needs JavaScript. <code>hivetune lineage</code> prints the same edges.</p></noscript>
  <div class="card explorer" hidden>
    <div class="finder">
      <input type="search" placeholder="Search the tables" aria-label="Search the tables" autocomplete="off" spellcheck="false">
      <select aria-label="Which tables">
        <option value="all">All tables</option>
        <option value="unread">That nothing reads</option>
        <option value="contested">With several writers</option>
        <option value="cyclic">In a cycle</option>
      </select>
      <small class="matches" aria-live="polite"></small>
      <ul class="tables"></ul>
    </div>
    <div class="viewer">
      <p><button type="button" class="back">← Back</button> <code class="subject"></code></p>
      <div class="canvas"></div>
    </div>
    <div class="neighbours"></div>
  </div>
</section>
<script>$unsafe{PageAssets.script()}</script>
