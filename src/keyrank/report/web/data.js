// The page's data, and counts of it under the filters.
//
// A cell is a group and a period. A lens ("phrases", "opinions" or "topics") numbers its items, and has for each a flat
// list of COUNT_SIZE numbers a cell. A document lists its own items as [number, score, start, end, start, end...].

export const report = JSON.parse(document.getElementById("data").textContent);
export const { lenses } = report;

const COUNT_FIELDS = ["documents", "positive", "negative", "valued", "value"];
const POLARITIES = ["positive", "negative"];
const COUNT_SIZE = 1 + COUNT_FIELDS.length;

export const groupName = (group) => report.groups[group].join(", ");
export const polarityOf = (item) => lenses.opinions.statements[item]?.[1];
export const aspectOf = (item) => lenses.opinions.statements[item]?.[0] ?? null;

export function pickOf(state) {
  const [lens, item, polarity] = (state.pick ?? "").split(".");
  const label = Object.hasOwn(lenses, lens) ? lenses[lens].labels[Number(item)] : undefined;
  return label === undefined
    ? null
    : { lens, item: Number(item), label, polarity: POLARITIES.find((each) => each === polarity) };
}

// Those of a document's items that are the picked one. An aspect stands for its statements, perhaps of one polarity.
export const picked = (entry, { lens, item, polarity }) =>
  (entry[lens] ?? []).filter(
    ([own]) =>
      own === item || (lens === "opinions" && aspectOf(own) === item && (!polarity || polarityOf(own) === polarity)),
  );

// The counts of a rare item, from the documents that are listed.
function countInDocuments(lens, item) {
  return report.documents.flatMap((entry) => {
    const own = picked(entry, { lens, item });
    const has = (polarity) => Number(lens === "opinions" && own.some(([each]) => polarityOf(each) === polarity));
    const value = [Number(entry.value !== undefined), entry.value ?? 0];
    return own.length ? [entry.cell, 1, has("positive"), has("negative"), ...value] : [];
  });
}

function countsOf(lens, item) {
  lenses[lens].counts[item] ??= countInDocuments(lens, item);
  return lenses[lens].counts[item];
}

// The groups and periods that the filters let through.
export class Scope {
  constructor(state) {
    const wanted = report.by.map((_, column) => state[`g${column}`]);
    const hasGroup = report.groups.map((names) => names.every((name, column) => (wanted[column] ?? name) === name));
    const [from, to] = [state.from, state.to].map((name) => report.periods.indexOf(name));
    this.groups = report.groups.map((_, group) => group).filter((group) => hasGroup[group]);
    this.hasGroups = wanted.some(Boolean);
    this.hasPeriods = from >= 0 || to >= 0;
    this.range = [Math.max(from, 0), to < 0 ? report.periods.length - 1 : to];
    const hasPeriod = (period) => period !== null && period >= this.range[0] && period <= this.range[1];
    this.cells = report.cells.map(
      ([group, period]) => (group === null || hasGroup[group]) && (!this.hasPeriods || hasPeriod(period)),
    );
  }

  has(entry) {
    return entry.cell === undefined ? !this.hasGroups && !this.hasPeriods : this.cells[entry.cell];
  }

  sum(counts) {
    const sums = COUNT_FIELDS.map(() => 0);
    for (let at = 0; at < counts.length; at += COUNT_SIZE) {
      if (this.cells[counts[at]])
        for (let field = 0; field < sums.length; field++) sums[field] += counts[at + 1 + field];
    }
    const total = Object.fromEntries(COUNT_FIELDS.map((name, field) => [name, sums[field]]));
    return { ...total, mean: total.valued ? total.value / total.valued : null };
  }

  // The documents that a lens could read, which its shares are of.
  size(lens) {
    return this.sum(lenses[lens].documents).documents - this.sum(lenses[lens].empty).documents;
  }

  // Items with their counts, less those that no document here has.
  counted(lens, items) {
    const size = this.size(lens);
    const rows = items.map((item) => ({
      lens,
      item,
      label: lenses[lens].labels[item],
      ...this.sum(countsOf(lens, item)),
    }));
    return rows.filter((row) => row.documents).map((row) => ({ ...row, share: row.documents / size }));
  }

  // For each period in range: its name, its number of documents, and how many of them have the item.
  series({ lens, item, polarity }) {
    const byPeriod = (counts, field = "documents") => {
      const sums = report.periods.map(() => 0);
      for (let at = 0; at < counts.length; at += COUNT_SIZE) {
        const period = report.cells[counts[at]][1];
        if (period !== null && this.cells[counts[at]]) sums[period] += counts[at + 1 + COUNT_FIELDS.indexOf(field)];
      }
      return sums;
    };
    const [all, empty] = [byPeriod(lenses[lens].documents), byPeriod(lenses[lens].empty)];
    const own = byPeriod(countsOf(lens, item), polarity);
    const rows = report.periods.map((period, at) => ({ period, size: all[at] - empty[at], documents: own[at] }));
    return rows.slice(this.range[0], this.range[1] + 1);
  }
}
