// The phrase graph. Its layout has no randomness, so a page looks the same each time.

const GRAPH_WIDTH = 580;
const LONGEST_LABEL = 30;
const KINDS = { cooccurring: "occur together", similar: "close in meaning" };

function pairsOf(nodes) {
  return nodes.flatMap((first, index) => nodes.slice(index + 1).map((second) => [first, second]));
}

// Move two nodes towards each other by a share of the way, or apart if it is negative.
function pull(first, second, share) {
  const [x, y] = [(second.x - first.x) * share, (second.y - first.y) * share];
  first.x += x;
  first.y += y;
  second.x -= x;
  second.y -= y;
}

// Nodes repel each other, links pull, and everything drifts to the middle.
function settle(nodes, links) {
  nodes.forEach((node, index) => {
    node.x = Math.sqrt(index + 1) * Math.cos(2.4 * index);
    node.y = Math.sqrt(index + 1) * Math.sin(2.4 * index);
  });
  const pairs = pairsOf(nodes);
  for (let heat = 1; heat > 0.01; heat *= 0.99) {
    for (const [a, b] of pairs) pull(a, b, (-0.12 * heat) / ((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + 0.05));
    for (const link of links) pull(link.source, link.target, heat * (0.04 + 0.06 * link.weight));
    for (const node of nodes) pull(node, { x: 0, y: 0 }, 0.05 * heat);
  }
}

// Stretch the layout over the picture, halfway to even spacing, so that a stray node cannot crowd the rest.
function spread(nodes, axis, length, margin) {
  const sorted = [...nodes].sort((a, b) => a[axis] - b[axis]);
  const [least, range] = [sorted[0][axis], sorted.at(-1)[axis] - sorted[0][axis]];
  sorted.forEach((node, index) => {
    const share = range ? ((node[axis] - least) / range + index / (nodes.length - 1)) / 2 : 0.5;
    node[axis] = margin + share * (length - 2 * margin);
  });
}

// Push overlapping labels apart, inside the picture.
function separate(nodes, height) {
  const pairs = pairsOf(nodes);
  for (let round = 0; round < 200; round++) {
    for (const [a, b] of pairs) {
      const across = a.halfWidth + b.halfWidth + 8 - Math.abs(a.x - b.x);
      const down = a.radius + b.radius + 30 - Math.abs(a.y - b.y);
      if (across <= 0 || down <= 0) continue;
      const axis = across < down ? "x" : "y";
      const step = (a[axis] < b[axis] ? 0.5 : -0.5) * Math.min(across, down);
      a[axis] -= step;
      b[axis] += step;
    }
    for (const node of nodes) {
      node.x = Math.max(node.halfWidth, Math.min(node.x, GRAPH_WIDTH - node.halfWidth));
      node.y = Math.max(node.radius + 2, Math.min(node.y, height - node.radius - 20));
    }
  }
}

function graphNode(label, radius, rank) {
  const letters = [...label];
  const shown = letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : label;
  const context = document.createElement("canvas").getContext("2d");
  context.font = `550 13px ${getComputedStyle(document.body).fontFamily}`; // as `.node text` in page.css
  const { width } = context.measureText(shown);
  return { label, shown, radius, rank, halfWidth: Math.max(width / 2, radius) + 2 };
}

// Links by meaning are bent, so that both kinds show between the same two phrases.
function drawLink({ source, target, weight, kind }) {
  const bend = kind === "similar" ? 0.14 : 0;
  const x = (source.x + target.x) / 2 + bend * (target.y - source.y);
  const y = (source.y + target.y) / 2 - bend * (target.x - source.x);
  const d = `M${source.x} ${source.y}Q${x} ${y} ${target.x} ${target.y}`;
  const title = shape("title", {}, `${source.label} and ${target.label}: ${KINDS[kind]}`);
  return shape("path", { class: kind, d, "stroke-width": kind === "similar" ? 1.4 + weight : 0.8 + 2.4 * weight }, title);
}

function drawNode(node, choose) {
  const attributes = node.rank === null ? { class: "node other" } : { class: "node", onclick: () => choose(node.rank) };
  return shape(
    "g",
    { ...attributes, transform: `translate(${node.x} ${node.y})` },
    shape("title", {}, node.label),
    shape("circle", { r: node.radius }),
    shape("text", { y: node.radius + 14 }, node.shown),
  );
}

function legend(kinds) {
  const sample = (kind) => shape("svg", {}, shape("path", { class: kind, d: "M2 4H22" }));
  return element("span", { class: "legend soft" }, kinds.flatMap((kind) => [sample(kind), KINDS[kind]]));
}

// Gives the card, and a function that fades all but one keyphrase and its neighbours.
function graphCard(graph, phrases, choose) {
  const nodes = [
    ...phrases.slice(0, graph.ranked).map((phrase, rank) => graphNode(phrase.label, 3 + 11 * phrase.strength, rank)),
    ...graph.others.map((label) => graphNode(label, 4.5, null)),
  ];
  const kinds = Object.keys(KINDS).filter((kind) => graph[kind].length);
  const links = kinds.flatMap((kind) =>
    graph[kind].map(([source, target, weight]) => ({ source: nodes[source], target: nodes[target], weight, kind })),
  );
  const height = 70 + 20 * nodes.length;
  settle(nodes, links);
  spread(nodes, "x", GRAPH_WIDTH, 50);
  spread(nodes, "y", height, 22);
  separate(nodes, height);

  const [paths, dots] = [links.map(drawLink), nodes.map((node) => drawNode(node, choose))];
  const attributes = { class: "graph", viewBox: `0 0 ${GRAPH_WIDTH} ${height}`, role: "img", "aria-label": "Phrase graph" };
  function focus(rank) {
    const centre = rank !== null && rank < graph.ranked && nodes[rank];
    const own = links.filter((link) => link.source === centre || link.target === centre);
    const near = new Set([centre, ...own.flatMap((link) => [link.source, link.target])]);
    links.forEach((link, index) => paths[index].classList.toggle("faded", !!centre && !own.includes(link)));
    nodes.forEach((node, index) => dots[index].classList.toggle("faded", !!centre && !near.has(node)));
  }
  return { node: card("Phrase graph", legend(kinds), shape("svg", attributes, paths, dots)), focus };
}
