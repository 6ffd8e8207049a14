// The right column of a collection: the picked item, and the documents that pass every filter.

import { go, linkTo } from "./address.js";
import { aspectOf, lenses, picked, pickOf, polarityOf, report } from "./data.js";
import { factsOf } from "./document.js";
import { saveButton } from "./download.js";
import { card, chip, counted, element, isolated, note, number, percent, soft } from "./elements.js";
import { itemChip, statementsOf } from "./lists.js";
import { hitsOf, search, termsOf } from "./search.js";
import { passage, spansOf, titleOf } from "./text.js";
import { timeline } from "./timeline.js";

const [PAGE_SIZE, PASSAGE_LENGTH, CHIPS] = [30, 300, 6];

function relatedTo(scope, { lens, item, polarity }) {
  if (lens === "topics") return soft(isolated(lenses.topics.phrases[item].join(" · ")));
  if (lens !== "opinions") return null;
  const aspect = aspectOf(item);
  if (aspect !== null) return [soft("About"), itemChip({ lens, item: aspect, label: lenses.opinions.labels[aspect] })];
  return statementsOf(scope, item, polarity)
    .slice(0, 12)
    .map((row) => itemChip(row, `${row.label} ${number(row.documents)}`));
}

function pickCard(scope, pick) {
  const [row] = scope.counted(pick.lens, [pick.item]);
  const facts = [
    row ? `${counted(row.documents, "document")}, ${percent(row.share)}` : "No document here has it",
    row && pick.lens === "opinions" && `${number(row.negative)} complain, ${number(row.positive)} praise`,
    row && row.mean !== null && `mean ${report.mean} ${row.mean.toFixed(2)}`,
  ];
  const series = scope.series(pick);
  const records = () => series.map(({ period, size, documents }) => ({ period, "all documents": size, documents }));
  const close = chip("Clear", () => go({ pick: null }), { name: "clear pick" });
  const node = card(
    [{ negative: "Complaints: ", positive: "Praise: " }[pick.polarity], isolated(pick.label)],
    element("span", { class: "chips" }, series.length > 1 && saveButton("Over time", records), close),
    element("p", { class: "facts" }, facts.filter(Boolean).join(" · ")),
    element("div", { class: "chips" }, relatedTo(scope, pick)),
    series.length > 1 && timeline(series),
  );
  node.classList.add("pick");
  return node;
}

// With an item picked, those in which it scores highest come first.
function matchesOf(scope, pick, terms) {
  const matches = [];
  report.documents.forEach((entry, index) => {
    const own = scope.has(entry) && (pick ? picked(entry, pick) : []);
    if (own && (own.length || !pick)) matches.push({ entry, index, own });
  });
  if (terms.length) return search(matches, terms);
  return pick ? matches.sort((a, b) => b.own[0][1] - a.own[0][1]) : matches;
}

function listEntry({ entry, index, own }, pick, terms) {
  const kindOf = ([item]) => (pick.lens === "opinions" ? polarityOf(item) : "");
  const hits = terms.flatMap((term) => hitsOf(term, entry.text)).map((span) => ({ span, kind: "hit" }));
  const mentions = hits.length
    ? hits
    : own.flatMap((each) => spansOf(entry, each).map((span) => ({ span, kind: kindOf(each) })));
  const lens = lenses.phrases ? "phrases" : "opinions";
  const chips = (entry[lens] ?? [])
    .slice(0, CHIPS)
    .map(([item]) => itemChip({ lens, item, label: lenses[lens].labels[item] }));
  const { title, isHeading } = titleOf(entry);
  return element(
    "li",
    { class: "entry" },
    element(
      "a",
      { class: "link", "data-name": `document ${index + 1}`, ...linkTo({ doc: index + 1 }) },
      isolated(title),
    ),
    element("div", { class: "about soft" }, [
      element("span", { class: "id" }, entry.id),
      ...factsOf(entry).map((fact) => [" · ", isolated(fact)]),
    ]),
    entry.error ? element("p", { class: "error" }, entry.error) : passage(entry, mentions, PASSAGE_LENGTH, isHeading),
    element("div", { class: "chips" }, chips),
  );
}

function notSearched() {
  const cut = report.documents.filter((entry) => entry.text.length < entry.length).length;
  const unlisted = report.total - report.documents.length;
  const parts = [
    cut && `the end of ${counted(cut, "long text")}`,
    unlisted && `${counted(unlisted, "document")} past the page's limit`,
  ];
  return (cut > 0 || unlisted > 0) && note(`Not searched: ${parts.filter(Boolean).join(", and ")}.`);
}

function documentRecord({ entry }) {
  const labels = (lens) => (entry[lens] ?? []).map(([item]) => lenses[lens].labels[item]).join("; ");
  const [group, period] = report.cells[entry.cell] ?? [];
  const groups = report.by.map((name, column) => [`${name} (group)`, report.groups[group]?.[column]]);
  const found = Object.keys(lenses).map((lens) => [lens, labels(lens)]);
  const dated = report.periods.length ? { period: report.periods[period] } : {};
  return { id: entry.id, ...Object.fromEntries(groups), ...dated, ...Object.fromEntries(found), text: entry.text };
}

function documentsCard(scope, pick, query) {
  const terms = termsOf(query);
  const matches = matchesOf(scope, pick, terms);
  const entries = element("ol");
  function showMore() {
    const shown = entries.childElementCount;
    entries.append(...matches.slice(shown, shown + PAGE_SIZE).map((match) => listEntry(match, pick, terms)));
    more.hidden = entries.childElementCount === matches.length;
    if (shown) entries.children[shown].querySelector("a").focus();
  }
  const more = chip("Show more", showMore, { kind: "more" });
  showMore();
  const status = element("span", { class: "status", role: "status" }, counted(matches.length, "document"));
  const save = matches.length > 0 && saveButton("Documents", () => matches.map(documentRecord));
  return card(status, save, terms.length > 0 && notSearched(), entries, more);
}

export function resultCards(scope, state) {
  const pick = pickOf(state);
  const hint = !pick && card("Counts only", null, note("This page holds no texts. Choose a line to see its figures."));
  return [pick && pickCard(scope, pick), report.countsOnly ? hint : documentsCard(scope, pick, state.q ?? "")].filter(
    Boolean,
  );
}
