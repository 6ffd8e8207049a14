// One document: its text, its ranked lists and its graph. Choosing a phrase in one shows it in all three.

import { currentState, go } from "./address.js";
import { groupName, lenses, picked, pickOf, polarityOf, report } from "./data.js";
import { saveButton } from "./download.js";
import { barRow, card, chip, counted, element, header, isolated, list, note, number, reveal } from "./elements.js";
import { graphCard } from "./graph.js";
import { hitsOf, termsOf } from "./search.js";
import { directionOf, markedText, shownText, spansOf } from "./text.js";

export function factsOf(entry) {
  const [group, period] = report.cells[entry.cell] ?? [null, null];
  const topic = entry.topics?.[0][0];
  return [
    group !== null && `${report.by.join(", ")}: ${groupName(group)}`,
    period !== null && report.periods[period],
    topic !== undefined && `topic: ${lenses.topics.labels[topic]}`,
    ...(entry.columns ?? []).map(([name, value]) => `${name}: ${value}`),
  ].filter(Boolean);
}

// What can be chosen in a document. A phrase's `strength` is its score as a share of the best one's.
function itemsOf(entry, lens) {
  return (entry[lens] ?? []).map((own, rank) => {
    const [spans, kind] = [spansOf(entry, own), lens === "opinions" ? polarityOf(own[0]) : ""];
    const label = kind && spans.length ? entry.text.slice(...spans[0]) : lenses[lens].labels[own[0]];
    const strength = own[1] / entry[lens][0][1] || 0;
    return { name: `${lens}.${rank}`, own, label, kind, spans, score: own[1], strength, mentions: own.length / 2 - 1 };
  });
}

// The text, under a bar that steps through the mentions of what is chosen.
function textCard(entry, items, choose) {
  const shown = shownText(entry);
  const mentions = items.flatMap((item) => item.spans.map((span) => ({ item, span, marks: [] })));
  const pieces = markedText(shown, mentions, 0, shown.length, (piece, covering) => {
    const { item } = covering.reduce((a, b) => (items.indexOf(a.item) < items.indexOf(b.item) ? a : b));
    const attributes = {
      class: item.kind,
      title: item.label,
      "--strength": item.strength,
      onclick: () => choose(item, covering),
    };
    const mark = element("mark", attributes, piece);
    for (const mention of covering) mention.marks.push(mark);
    return mark;
  });
  const text = element("div", { class: "text", dir: directionOf(shown), lang: "", tabindex: 0 }, pieces);
  const [name, position] = [element("strong"), element("span", { class: "position", "aria-live": "polite" })];
  let [steps, current] = [[], 0];
  const paint = (some, kind, isOn) => {
    for (const mark of some.flatMap((mention) => mention?.marks ?? [])) mark.classList.toggle(kind, isOn);
  };
  function step(to) {
    paint([steps[current]], "current", false);
    current = (to + steps.length) % steps.length;
    paint([steps[current]], "current", true);
    position.textContent = steps.length ? `${number(current + 1)} of ${number(steps.length)}` : "not in the part shown";
    const top = steps[current]?.marks[0].offsetTop - text.scrollTop;
    const room = Math.min(text.clientHeight, innerHeight - text.getBoundingClientRect().top);
    if (top < 0 || top > room - 60) text.scrollTop += top - room / 3;
  }
  const buttons = [chip("Previous", () => step(current - 1)), chip("Next", () => step(current + 1))];
  const stepper = element("div", { class: "stepper chips" }, name, position, buttons);
  const length = [...shown].length;
  const cut =
    length < entry.length && note(`The first ${number(length)} of ${number(entry.length)} characters are shown.`);
  const node = card("Text", stepper, entry.error && element("p", { class: "error" }, entry.error), text, cut);

  // `clicked` are the mentions under the mark that was clicked, if it was one.
  function show(chosen, clicked = []) {
    paint(steps, "chosen", false);
    paint([steps[current]], "current", false);
    steps = mentions.filter(({ item }) => chosen.includes(item)).sort((a, b) => a.span[0] - b.span[0]);
    paint(steps, "chosen", true);
    text.classList.toggle("has-choice", chosen.length > 0);
    stepper.hidden = !chosen.length;
    name.replaceChildren(isolated(chosen[0]?.label ?? ""));
    if (!chosen.length) return;
    if (!clicked.length) reveal(node);
    step(
      Math.max(
        0,
        steps.findIndex((mention) => clicked.includes(mention)),
      ),
    );
    if (!clicked.length) steps[current]?.marks[0].scrollIntoView({ block: "nearest" });
  }
  return { node, show };
}

function rankingCard(title, items, choose) {
  const rows = items.map((item) =>
    barRow({
      label: item.label,
      bars: { [item.kind || "own"]: item.strength },
      value: item.score.toFixed(2),
      detail: `${number(item.mentions)}×`,
      onclick: () => choose(item),
    }),
  );
  const records = () =>
    items.map(({ label, kind, score, mentions }) => ({ label, ...(kind && { polarity: kind }), score, mentions }));
  function show(chosen) {
    for (const [rank, row] of rows.entries()) row.setAttribute("aria-pressed", chosen.includes(items[rank]));
  }
  return { node: card(title, saveButton(title, records), rows.length ? list(rows) : note("None were found.")), show };
}

// Gives the view, and a function to call once it is on the screen.
export function documentView(entry, title) {
  const [state, phrases, statements] = [currentState(), itemsOf(entry, "phrases"), itemsOf(entry, "opinions")];
  const hits = termsOf(state.q ?? "").flatMap((term) => hitsOf(term, entry.text));
  const searched = hits.length ? [{ name: "search", label: state.q, kind: "hit", spans: hits, strength: 1 }] : [];
  const items = [...searched, ...phrases, ...statements];
  const pick = pickOf(state);
  const inherited = pick ? items.filter(({ own }) => picked(entry, pick).includes(own)) : [];
  let chosen = state.mark ? items.filter(({ name }) => name === state.mark) : inherited.length ? inherited : searched;

  function choose(item, clicked) {
    chosen = chosen.includes(item) && !clicked ? [] : [item];
    go({ mark: chosen[0]?.name ?? "none" }, true);
    for (const part of parts) part.show(chosen, clicked);
  }
  const parts = [
    textCard(entry, items, choose),
    lenses.phrases && rankingCard("Keyphrases", phrases, choose),
    (statements.length > 0 || !lenses.phrases) && rankingCard("Opinions", statements, choose),
    phrases.length > 0 && graphCard(phrases.slice(0, report.nodes), entry.near ?? [], choose),
  ].filter(Boolean);

  const facts = [report.total > 1 && `id ${entry.id}`, counted(entry.length, "character"), ...factsOf(entry)];
  const [text, ...side] = parts.map((part) => part.node);
  const columns = element("div", { class: "columns" }, text, element("div", { class: "stack" }, side));
  function start() {
    for (const part of parts) part.show(chosen);
  }
  return { node: element("main", { class: "document" }, header(title, facts), columns), start };
}
