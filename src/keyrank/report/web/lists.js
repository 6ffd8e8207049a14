// Cards that list a lens's items with their counts. Each can be saved as CSV, and a click picks its item.

import { currentState, go } from "./address.js";
import { aspectOf, lenses, polarityOf, report } from "./data.js";
import { saveButton } from "./download.js";
import { barRow, card, chip, element, list, note, number, percent } from "./elements.js";
import { sparkline } from "./timeline.js";

const MORE_ROWS = 30;
// How far each list has been opened, which outlasts its being drawn again.
const opened = new Map();

export const nameOf = ({ lens, item, polarity }) => `${lens}.${item}${polarity ? `.${polarity}` : ""}`;
export const byField = (rows, field) => rows.filter((row) => row[field]).sort((a, b) => b[field] - a[field]);
export const pickItem = (row) => go({ pick: currentState().pick === nameOf(row) ? null : nameOf(row) });
export const itemChip = (row, label = row.label) =>
  chip(label, () => pickItem(row), {
    name: `chip ${nameOf(row)}`,
    isPressed: currentState().pick === nameOf(row),
    kind: (row.lens === "opinions" && polarityOf(row.item)) || "",
  });

let statementsByAspect = null;

// An aspect's statements that have counts, the commonest first.
export function statementsOf(scope, aspect, polarity) {
  if (!statementsByAspect) {
    statementsByAspect = new Map();
    for (const item of Object.keys(lenses.opinions.counts).map(Number)) {
      if (!statementsByAspect.has(aspectOf(item))) statementsByAspect.set(aspectOf(item), []);
      statementsByAspect.get(aspectOf(item)).push(item);
    }
  }
  const items = (statementsByAspect.get(aspect) ?? []).filter((item) => !polarity || polarityOf(item) === polarity);
  return byField(scope.counted("opinions", items), "documents");
}

function recordOf({ lens, label, documents, share, positive, negative, mean, fields }) {
  const opinions = lens === "opinions" ? { positive, negative } : {};
  return { label, documents, share, ...opinions, ...(report.mean && { [`mean ${report.mean}`]: mean }), ...fields };
}

// `look` gives what a row's line shows, where that is not its documents and its share.
export function listCard({
  title,
  rows,
  size = report.size,
  look = () => ({}),
  before,
  after,
  empty,
  record = recordOf,
}) {
  const highest = rows.reduce((most, row) => Math.max(most, row.share), 0);
  const { pick } = currentState();
  function line(row) {
    const { spark, ...own } = look(row, highest);
    const mean = report.mean && row.mean !== null && !row.polarity && `mean ${report.mean} ${row.mean.toFixed(1)}`;
    const node = barRow({
      label: row.label,
      bars: { own: row.share / highest },
      value: number(row.documents),
      detail: percent(row.share),
      name: `${title} ${nameOf(row)}`,
      isPressed: pick === nameOf(row),
      onclick: () => pickItem(row),
      ...own,
      below: [own.below, mean].filter(Boolean).join(" · "),
    });
    if (spark) node.querySelector(".bars").replaceChildren(sparkline(spark));
    return node;
  }
  const shown = () => opened.get(title) ?? size;
  const lines = element("div", {}, list(rows.slice(0, shown()).map(line)));
  function showMore() {
    const first = shown();
    opened.set(title, first + MORE_ROWS);
    lines.replaceChildren(list(rows.slice(0, shown()).map(line)));
    lines.querySelectorAll(".row")[first].focus();
    more.hidden = rows.length <= shown();
  }
  const more = chip("Show more", showMore, { kind: "more" });
  more.hidden = rows.length <= shown();
  const content = rows.length ? [lines, more, after] : note(empty ?? "None were found.");
  return card(title, rows.length > 0 && saveButton(title, () => rows.map(record)), before, content);
}
