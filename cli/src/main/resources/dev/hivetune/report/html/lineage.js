// The lineage graph: one table in the middle, with a tree of what feeds it to the left and a tree of what it feeds to the right.
// Only what is unfolded is drawn, so the size of the warehouse does not matter. Names are only ever set as text.
(() => {
  "use strict";

  const LISTED = 200;
  const BRANCHES = 12;
  const ROWS_UNFOLDED = 12;
  const BOX_HEIGHT = 34, ROW_HEIGHT = 41, PADDING = 8, GAP = 56, MARGIN = 34;
  const UP = {links: "inputs", sign: -1, words: "what feeds"};
  const DOWN = {links: "outputs", sign: 1, words: "what is fed by"};

  const section = document.querySelector(".lineage");
  const [search, kind, list, count, back, canvas, facts] = ["input", "select", ".tables", ".matches", ".back", ".canvas", ".neighbours"]
    .map(selector => section.querySelector(selector));
  const {tables, edges, files} = JSON.parse(section.dataset.graph);
  const trail = [];
  let trees = [];

  for (const table of tables) {
    Object.assign(table, {full: `${table.database}.${table.name}`, inputs: new Map(), outputs: new Map()});
  }
  for (const edge of edges) {
    tables[edge.to].inputs.set(tables[edge.from], edge.places);
    tables[edge.from].outputs.set(tables[edge.to], edge.places);
  }

  const KINDS = {
    all: () => true,
    unread: table => table.isUnread,
    contested: table => table.writers.length > 1,
    cyclic: table => table.isInCycle,
  };

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function shape(tag, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
    made.append(...children);
    return made;
  }

  function pressable(attributes, label, action, ...children) {
    const made = shape("g", {...attributes, role: "button", tabindex: 0}, shape("title", {}, label), ...children);
    made.addEventListener("click", action);
    made.addEventListener("keydown", event => {
      if (event.key === "Enter" || event.key === " ") {
        event.preventDefault();
        action();
      }
    });
    return made;
  }

  // The list

  function matches() {
    const words = search.value.toLowerCase().split(/\s+/);
    const isExact = table => [table.full, table.name].some(name => name.toLowerCase() === search.value.trim().toLowerCase());
    return tables
      .filter(table => KINDS[kind.value](table) && words.every(word => table.full.toLowerCase().includes(word)))
      .sort((one, other) => isExact(other) - isExact(one));
  }

  function tableButton(table) {
    return element("button", {type: "button", title: table.full, onclick: () => visit(table)},
      element("span", {}, `${table.database}.`), table.name);
  }

  function showMatches() {
    const found = matches();
    list.replaceChildren(...found.slice(0, LISTED).map(table => element("li", {}, tableButton(table))));
    count.textContent = found.length > LISTED
      ? `The first ${LISTED} of ${found.length.toLocaleString("en")} tables`
      : `${found.length || "No"} ${found.length === 1 ? "table" : "tables"}`;
  }

  // The trees. A branch shows the first `shown` of its table's neighbours, and then one that stands for the rest.

  function unfold(branch, side) {
    const neighbours = [...branch.table[side.links].keys()];
    const shown = Math.min(neighbours.length, branch.shown * 2 + BRANCHES);
    branch.children = [
      ...branch.children.slice(0, branch.shown),
      ...neighbours.slice(branch.shown, shown).map(table => ({table, shown: 0, children: []})),
      ...(shown < neighbours.length ? [{rest: neighbours.length - shown, children: []}] : []),
    ];
    branch.shown = shown;
  }

  /** Unfolds the first level, and as much of the second as fits into so many rows. */
  function grow(table, side, mostRows) {
    const root = {table, shown: 0, children: []};
    unfold(root, side);
    let rows = root.children.length;
    for (const branch of root.children) {
      const size = branch.table?.[side.links].size;
      if (size > 0 && branch.table !== table && rows + size - 1 <= mostRows) {
        unfold(branch, side);
        rows += size - 1;
      }
    }
    return {root, side};
  }

  const ruler = document.createElement("canvas").getContext("2d");

  function widthOf(branch) {
    const lines = branch.table ? [branch.table.database, branch.table.name] : [`${branch.rest} more`];
    return Math.ceil(Math.max(...lines.map(line => ruler.measureText(line).width))) + 2 * PADDING;
  }

  /** d3 gives each box its row. Each level is as wide as its longest name. */
  function place({root, side}) {
    const nodes = d3.tree().nodeSize([ROW_HEIGHT, 1]).separation((one, other) => one.parent === other.parent ? 1 : 1.2)(d3.hierarchy(root))
      .descendants();
    const widths = [];
    nodes.forEach(node => widths[node.depth] = Math.max(widths[node.depth] ?? 0, widthOf(node.data)));
    const starts = [-widths[0] / 2];
    widths.forEach((width, depth) => starts.push(starts[depth] + width + GAP));
    return nodes.map(node => Object.assign(node, {
      side,
      row: node.x,
      width: widths[node.depth],
      near: side.sign * starts[node.depth],
      far: side.sign * (starts[node.depth] + widths[node.depth]),
    }));
  }

  function link(node) {
    const ends = [[node.parent.far, node.parent.row], [node.near, node.row]];
    const [[x1, y1], [x2, y2]] = node.side === DOWN ? ends : ends.reverse();
    const middle = (x1 + x2) / 2;
    return shape("path", {class: "link", d: `M${x1},${y1}C${middle},${y1} ${middle},${y2} ${x2},${y2}m-6,-4l6,4l-6,4`});
  }

  function box(node) {
    const {table, rest} = node.data;
    const transform = `translate(${Math.min(node.near, node.far)},${node.row - BOX_HEIGHT / 2})`;
    const frame = shape("rect", {width: node.width, height: BOX_HEIGHT, rx: 6});
    if (!table) {
      return pressable({class: "rest", transform}, `Show more of the other ${rest} tables`,
        () => change(node.parent, () => unfold(node.parent.data, node.side)),
        frame, shape("text", {x: PADDING, y: 21}, `${rest} more`));
    }
    return pressable({class: node.parent ? `table ${node.side.links}` : "table chosen", transform}, table.full, () => visit(table),
      frame,
      shape("text", {class: "database", x: PADDING, y: 13}, table.database),
      shape("text", {x: PADDING, y: 27}, table.name));
  }

  function handle(node) {
    const branch = node.data;
    const size = branch.table?.[node.side.links].size;
    if (!node.parent || !size) {
      return [];
    }
    const isOpen = branch.shown > 0;
    const toggle = () => isOpen ? Object.assign(branch, {shown: 0, children: []}) : unfold(branch, node.side);
    node.handle = pressable({class: "handle", transform: `translate(${node.far + node.side.sign * 11},${node.row})`},
      `${isOpen ? "Hide" : "Show"} ${node.side.words} ${branch.table.full}`, () => change(node, toggle),
      shape("circle", {r: 11}), shape("text", {y: 3.5}, isOpen ? "−" : size));
    return [node.handle];
  }

  function draw() {
    ruler.font = `12px ${getComputedStyle(canvas).fontFamily}`;
    const nodes = trees.flatMap(place);
    const branches = nodes.filter(node => node.parent);
    const span = values => [values.reduce((a, b) => Math.min(a, b)) - MARGIN, values.reduce((a, b) => Math.max(a, b)) + MARGIN];
    const [left, right] = span(nodes.map(node => node.far));
    const [top, bottom] = span(nodes.map(node => node.row));
    const svg = shape("svg", {width: right - left, height: bottom - top, viewBox: `${left} ${top} ${right - left} ${bottom - top}`});
    [...branches.map(link), box(nodes[0]), ...branches.flatMap(node => [box(node), ...handle(node)])].forEach(part => svg.append(part));
    canvas.replaceChildren(svg);
    canvas.scrollTo(-left - canvas.clientWidth / 2, -top - canvas.clientHeight / 2);
    return {nodes, left, top};
  }

  /** Draws again, with the branch that changed in the middle. */
  function change(node, action) {
    action();
    const {nodes, left, top} = draw();
    const moved = nodes.find(other => other.data === node.data);
    moved.handle?.focus({preventScroll: true});
    canvas.scrollTo(moved.far - left - canvas.clientWidth / 2, moved.row - top - canvas.clientHeight / 2);
  }

  // The chosen table, in words

  function placeOf({file, line}) {
    const {name, anchor} = files[file];
    const text = element("code", {}, `${name}:${line}`);
    return anchor ? element("a", {href: `#${anchor}`}, text) : text;
  }

  function describe(table) {
    const group = (title, items) => element("div", {},
      element("h3", {}, items.length ? title : `${title} nothing here`), element("ul", {}, ...items));
    const neighbours = links => [...links].map(([other, places]) => element("li", {}, tableButton(other), ...places.map(placeOf)));
    facts.replaceChildren(
      group("Written by", table.writers.map(writer => element("li", {}, placeOf(writer)))),
      group("Fed by", neighbours(table.inputs)),
      group("Feeds", neighbours(table.outputs)));
  }

  function show() {
    const table = trail.at(-1);
    back.disabled = trail.length < 2;
    section.querySelector(".subject").textContent = table.full;
    for (const mostRows of [ROWS_UNFOLDED, 0]) {
      trees = [UP, DOWN].map(side => grow(table, side, mostRows));
      draw();
      if (canvas.scrollWidth <= canvas.clientWidth) {
        break;
      }
    }
    describe(table);
  }

  function visit(table) {
    if (table !== trail.at(-1)) {
      trail.push(table);
    }
    show();
  }

  search.addEventListener("input", showMatches);
  search.addEventListener("keydown", event => event.key === "Enter" && matches().slice(0, 1).forEach(visit));
  kind.addEventListener("change", showMatches);
  back.addEventListener("click", () => {
    trail.pop();
    show();
  });

  const paths = table => (table.inputs.size + 1) * (table.outputs.size + 1);
  section.querySelector(".explorer").hidden = false;
  showMatches();
  visit(tables.reduce((best, table) => paths(table) > paths(best) ? table : best));
})();
