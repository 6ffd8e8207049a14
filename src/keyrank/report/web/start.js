// Draw what the address says, and again whenever it changes.

import { currentState, go, linkTo } from "./address.js";
import { lenses, report, Scope } from "./data.js";
import { documentView } from "./document.js";
import { chip, counted, element, header, number, reveal } from "./elements.js";
import { filterBar } from "./filters.js";
import { resultCards } from "./results.js";
import { titleOf } from "./text.js";
import { VIEWS } from "./views.js";

const named = (parent, name) => [...parent.querySelectorAll("[data-name]")].find((node) => node.dataset.name === name);

function collectionFacts() {
  const [everything, main] = [new Scope({}), lenses.phrases ?? lenses.opinions];
  const [{ mean }, empty] = [everything.sum(main.documents), everything.sum(main.empty).documents];
  return [
    counted(report.total, "document"),
    report.periods.length > 1 && `${report.periods[0]} to ${report.periods.at(-1)}`,
    mean !== null && `mean ${report.mean} ${mean.toFixed(2)}`,
    empty && `${number(empty)} empty or not read`,
    report.failed && `${number(report.failed)} could not be read`,
    !report.countsOnly &&
      report.total > report.documents.length &&
      `all are counted, and the first ${number(report.documents.length)} are listed`,
  ];
}

class Collection {
  constructor() {
    this.filters = filterBar();
    this.tabs = [...VIEWS.keys()].map((name, place) =>
      chip(name, () => go({ view: place ? name.toLowerCase() : null })),
    );
    this.lists = element("div", { class: "stack lists" });
    this.results = element("div", { class: "stack results" });
    const tabs = VIEWS.size > 1 && element("nav", { class: "tabs chips" }, this.tabs);
    const columns = element("div", { class: "columns" }, this.lists, this.results);
    this.node = element(
      "main",
      { class: "collection" },
      header(report.title, collectionFacts()),
      this.filters.node,
      tabs,
      columns,
    );
    this.drawn = {};
  }

  // A column is drawn again only if something that it shows has changed, and the focus stays on the same button.
  show(state) {
    const { view, q, pick, doc: _, mark: __, ...filters } = state;
    const name = [...VIEWS.keys()].find((each) => each.toLowerCase() === view) ?? "Overview";
    const [scope, focused, before] = [new Scope(state), document.activeElement, this.drawn];
    const column = this.results.contains(focused) ? this.results : this.lists;
    this.drawn = { pick, lists: JSON.stringify([name, pick, filters]), results: JSON.stringify([q, pick, filters]) };
    this.filters.show(state);
    this.node.classList.toggle("is-searching", Boolean(q));
    for (const tab of this.tabs) tab.setAttribute("aria-pressed", tab.textContent === name);
    if (this.drawn.lists !== before.lists) this.lists.replaceChildren(...VIEWS.get(name)(scope).flat().filter(Boolean));
    if (this.drawn.results !== before.results) {
      this.results.replaceChildren(...resultCards(scope, state));
      this.results.scrollTop = 0;
    }
    if (focused?.dataset.name && !focused.isConnected) {
      (named(column, focused.dataset.name) ?? column.querySelector("button, a"))?.focus({ preventScroll: true });
    }
    if (before.lists && pick && pick !== before.pick) reveal(this.results);
  }
}

function showCollection() {
  const collection = new Collection();
  let opened = null;
  function route() {
    const state = currentState();
    const entry = report.documents[Number(state.doc) - 1];
    if (entry && entry === opened?.entry) return;
    const left = opened;
    left?.node.remove();
    const scrolled = left?.scrolled ?? [scrollY, collection.results.scrollTop];
    opened = entry && { entry, doc: state.doc, scrolled, ...documentView(entry, titleOf(entry).title) };
    collection.node.hidden = Boolean(opened);
    if (opened) {
      opened.node.prepend(
        element(
          "p",
          { class: "back" },
          element("a", { class: "link", ...linkTo({ doc: null, mark: null }) }, "← All documents"),
        ),
      );
      document.body.append(opened.node);
      scrollTo(0, 0);
      opened.node.querySelector("h1").focus();
      opened.start();
      return;
    }
    collection.show(state);
    if (!left) return;
    scrollTo(0, scrolled[0]);
    collection.results.scrollTop = scrolled[1];
    named(collection.results, `document ${left.doc}`)?.focus();
  }
  history.scrollRestoration = "manual";
  document.body.append(collection.node);
  addEventListener("popstate", route);
  route();
}

if (report.total === 1 && !report.countsOnly) {
  const { node, start } = documentView(report.documents[0], report.title);
  document.body.append(node);
  start();
} else {
  showCollection();
}
