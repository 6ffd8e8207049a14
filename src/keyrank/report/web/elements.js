// Building blocks. Strings only ever become text nodes or attribute values, never markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

export const element = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
export const shape = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const soft = (text) => element("span", { class: "soft" }, text);
export const note = (text) => element("p", { class: "note" }, text);
export const isolated = (text) => element("bdi", {}, text);
export const number = (value) => value.toLocaleString("en");
export const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const percent = (share) => `${(100 * share).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;

export function card(title, aside, ...content) {
  const heading = element("div", { class: "heading" }, element("h2", {}, title), aside);
  return element("section", { class: "card" }, heading, content);
}

export function header(title, facts) {
  const heading = element("h1", { tabindex: -1 }, isolated(title));
  const brand = element("span", { class: "brand" }, "keyrank");
  return element("header", {}, heading, soft(facts.filter(Boolean).join(" · ")), brand);
}

// `name` tells which button had the focus, when its part of the page is drawn again.
export const chip = (label, onclick, { name, isPressed, kind = "" } = {}) =>
  element("button", { class: `chip ${kind}`, "aria-pressed": isPressed, "data-name": name, onclick }, isolated(label));

// A line of a bar chart. `bars` maps a kind of bar to its size, from 0 to 1.
export function barRow({ label, bars, value, detail, below, name, isPressed, onclick }) {
  const drawn = Object.entries(bars).map(([kind, size]) => element("span", { class: `bar ${kind}`, "--size": size }));
  return element(
    "button",
    { class: "row", "aria-pressed": Boolean(isPressed), "data-name": name, onclick },
    element("span", { class: "label" }, isolated(label)),
    element("span", { class: "bars" }, drawn),
    element("span", { class: "number value" }, value),
    element("span", { class: "number soft" }, detail),
    below && element("span", { class: "below soft" }, isolated(below)),
  );
}

export const list = (items) =>
  element(
    "ol",
    {},
    items.map((item) => element("li", {}, item)),
  );

// Scroll to the top of a part of the page, unless that is well within the window already.
export function reveal(node) {
  const { top } = node.getBoundingClientRect();
  if (top < 0 || top > innerHeight * 0.6) scrollBy(0, top - 8);
}

// Call `draw` with a node's width, once it has one and whenever that changes.
export function onWidth(node, draw) {
  let drawn = 0;
  const redraw = () => {
    if (!node.clientWidth || node.clientWidth === drawn) return;
    drawn = node.clientWidth;
    draw(drawn);
  };
  queueMicrotask(redraw);
  new ResizeObserver(() => requestAnimationFrame(redraw)).observe(node);
}
