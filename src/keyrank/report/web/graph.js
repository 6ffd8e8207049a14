// A document's phrase graph. Labels are buttons that the browser measures, and the layout has no randomness.

import { card, element, isolated, onWidth, shape } from "./elements.js";

const KINDS = { cooccurring: "occur together", similar: "close in meaning" };
const NEAR_CHARACTERS = 80;
const LINKS_A_NODE = 2;
const GAP = 8;

// Each phrase is joined to those that it most often stands near, and to the one nearest in meaning.
function linksOf(phrases, nearest) {
  const mentions = phrases.flatMap(({ spans }, rank) => spans.map(([start, end]) => ({ rank, start, end })));
  const counts = phrases.map(() => phrases.map(() => 0));
  mentions.sort((a, b) => a.start - b.start);
  mentions.forEach(({ rank, end }, at) => {
    for (let next = at + 1; next < mentions.length && mentions[next].start < end + NEAR_CHARACTERS; next++) {
      counts[rank][mentions[next].rank] += 1;
      counts[mentions[next].rank][rank] += 1;
    }
  });
  const links = new Map();
  const add = (kind, pair, weight) => links.set(`${kind} ${pair.sort()}`, { kind, pair, weight });
  const most = Math.max(1, ...counts.flatMap((row, rank) => row.filter((_, other) => other !== rank)));
  counts.forEach((row, rank) => {
    const others = row.map((_, other) => other).filter((other) => other !== rank && row[other]);
    for (const other of others.sort((a, b) => row[b] - row[a]).slice(0, LINKS_A_NODE)) {
      add("cooccurring", [rank, other], row[other] / most);
    }
    if (nearest[rank] >= 0) add("similar", [rank, nearest[rank]], 0.6);
  });
  return [...links.values()];
}

// Move two nodes towards each other by a share of the way, or apart if it is negative.
function pull(first, second, share) {
  const [x, y] = [(second.x - first.x) * share, (second.y - first.y) * share];
  first.x += x;
  first.y += y;
  second.x -= x;
  second.y -= y;
}

// Places from 0 to 1. Nodes repel each other, links pull, and everything drifts to the middle.
function settle(count, links) {
  const spiral = (index, turn) => Math.sqrt(index + 1) * turn(2.4 * index);
  const nodes = Array.from({ length: count }, (_, index) => ({
    x: spiral(index, Math.cos),
    y: spiral(index, Math.sin),
  }));
  const pairs = nodes.flatMap((first, index) => nodes.slice(index + 1).map((second) => [first, second]));
  for (let heat = 1; heat > 0.01; heat *= 0.99) {
    for (const [a, b] of pairs) pull(a, b, (-0.12 * heat) / ((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + 0.05));
    for (const { pair, weight } of links) pull(nodes[pair[0]], nodes[pair[1]], heat * (0.04 + 0.06 * weight));
    for (const node of nodes) pull(node, { x: 0, y: 0 }, 0.05 * heat);
  }
  // By rank on each axis, so that a stray node cannot crowd the rest.
  const place = (node, axis) =>
    count > 1 ? nodes.filter((other) => other[axis] < node[axis]).length / (count - 1) : 0.5;
  return nodes.map((node) => ({ x: place(node, "x"), y: place(node, "y") }));
}

// Boxes in pixels, from the top down. One that would overlap an earlier one goes below it.
function arrange(places, buttons, width) {
  const boxes = buttons.map(({ offsetWidth, offsetHeight }, rank) => ({
    left: places[rank].x * (width - offsetWidth),
    top: places[rank].y * 24 * (buttons.length - 1),
    width: offsetWidth,
    height: offsetHeight,
  }));
  const placed = [];
  for (const box of [...boxes].sort((a, b) => a.top - b.top)) {
    const above = placed.filter(
      (other) => other.left < box.left + box.width + GAP && box.left < other.left + other.width + GAP,
    );
    box.top = Math.max(box.top, ...above.map((other) => other.top + other.height + GAP));
    placed.push(box);
  }
  return boxes;
}

// Links by meaning are bent, so that both kinds show between the same two phrases.
function pathOf({ kind, pair }, boxes) {
  const [[x1, y1], [x2, y2]] = pair
    .map((rank) => boxes[rank])
    .map((box) => [box.left + box.width / 2, box.top + box.height / 2]);
  const bend = kind === "similar" ? 0.14 : 0;
  return `M${x1} ${y1}Q${(x1 + x2) / 2 + bend * (y2 - y1)} ${(y1 + y2) / 2 - bend * (x2 - x1)} ${x2} ${y2}`;
}

function legend(links) {
  const kinds = Object.keys(KINDS).filter((kind) => links.some((link) => link.kind === kind));
  const sample = (kind) => shape("svg", {}, shape("path", { class: kind, d: "M2 4H22" }));
  return element(
    "span",
    { class: "legend soft" },
    kinds.map((kind) => element("span", {}, sample(kind), KINDS[kind])),
  );
}

// Gives the card, and a function that marks the chosen phrases and fades all but their neighbours.
export function graphCard(phrases, nearest, choose) {
  const links = linksOf(phrases, nearest);
  const places = settle(phrases.length, links);
  const paths = links.map(({ kind, weight }) => shape("path", { class: kind, "stroke-width": 1 + 2 * weight }));
  const buttons = phrases.map((phrase) =>
    element(
      "button",
      { class: "node", "--strength": phrase.strength, onclick: () => choose(phrase) },
      isolated(phrase.label),
    ),
  );
  const picture = element("div", { class: "graph" }, shape("svg", { "aria-hidden": true }, paths), buttons);
  onWidth(picture, (width) => {
    const boxes = arrange(places, buttons, width);
    for (const [rank, box] of boxes.entries()) buttons[rank].style.translate = `${box.left}px ${box.top}px`;
    for (const [index, link] of links.entries()) paths[index].setAttribute("d", pathOf(link, boxes));
    picture.style.height = `${Math.max(...boxes.map((box) => box.top + box.height))}px`;
  });
  function show(chosen) {
    const isChosen = phrases.map((phrase) => chosen.includes(phrase));
    const own = links.filter(({ pair }) => pair.some((rank) => isChosen[rank]));
    const fades = isChosen.includes(true);
    for (const [index, link] of links.entries()) paths[index].classList.toggle("faded", fades && !own.includes(link));
    buttons.forEach((button, rank) => {
      button.setAttribute("aria-pressed", isChosen[rank]);
      button.classList.toggle("faded", fades && !isChosen[rank] && !own.some(({ pair }) => pair.includes(rank)));
    });
  }
  return { node: card("Phrase graph", legend(links), picture), show };
}
