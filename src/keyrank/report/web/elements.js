"use strict";
// Building blocks. Strings only ever become text nodes or attribute values, never markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

const element = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const shape = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const soft = (text) => element("span", { class: "soft" }, text);
const note = (text) => element("p", { class: "note" }, text);
const number = (value) => value.toLocaleString("en");
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const percent = (share) => `${(100 * share).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;

function card(title, aside, ...content) {
  const heading = element("div", { class: "heading" }, element("h2", {}, title), aside);
  return element("section", { class: "card" }, heading, ...content);
}

function header(title, facts) {
  const brand = element("span", { class: "brand" }, "keyrank");
  return element("header", {}, element("h1", {}, title), soft(facts.filter(Boolean).join(" · ")), brand);
}

// A line of a bar chart. `sizes` run from 0 to 1: the phrase's own, and perhaps one to compare it with.
function barRow({ rank, label, sizes, value, detail, onclick }) {
  const bars = sizes.map((size, index) => element("span", { class: index ? "bar rest" : "bar", "--size": size }));
  return element(
    "button",
    { class: "row", "aria-pressed": false, onclick },
    element("span", { class: "number soft" }, String(rank + 1)),
    element("span", { class: "label" }, element("bdi", {}, label)),
    element("span", { class: "bars" }, bars),
    element("span", { class: "number value" }, value),
    element("span", { class: "number soft" }, detail),
  );
}

const list = (items) => element("ol", {}, items.map((item) => element("li", {}, item)));
// A phrase's `strength` is its score as a share of the best one's.
const phrasesOf = (entry) =>
  entry.phrases.map(([key, label, score, mentions]) => ({ key, label, score, mentions, strength: score / entry.phrases[0][2] || 0 }));
const textOf = (entry) => entry.pieces.map(([text]) => text).join("");
const cellsOf = (entry) => (entry.cells ?? []).map(([name, value]) => `${name}: ${value}`);
