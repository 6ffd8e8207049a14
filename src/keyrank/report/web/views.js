// The tabs of a collection. Each gives the cards of the left column.

import { groupName, lenses, polarityOf, report, Scope } from "./data.js";
import { element, note, number, percent, soft } from "./elements.js";
import { byField, itemChip, listCard, statementsOf } from "./lists.js";

const OVERVIEW_ROWS = 5;
const NOUNS = { phrases: "phrase", opinions: "opinion", topics: "topic" };

// Several lenses may find the same thing under the same name.
function distinct(rows) {
  const seen = new Set();
  return rows.filter(({ label }) => !seen.has(label.toLowerCase()) && seen.add(label.toLowerCase()));
}

function phrasesCard(scope, size) {
  const shared = scope
    .counted("phrases", lenses.phrases.shared)
    .map((row) => itemChip(row, `${row.label} ${percent(row.share)}`));
  const after = shared.length > 0 && element("div", { class: "chips shared" }, soft("Set aside:"), shared);
  const items = new Set(
    [lenses.phrases.listed, scope.groups.map((group) => lenses.phrases.groups[group].listed)].flat(2),
  );
  const listed = scope.hasGroups
    ? [...items].filter((item) => !lenses.phrases.shared.includes(item))
    : lenses.phrases.listed;
  return listCard({
    title: "Leading keyphrases",
    rows: byField(scope.counted("phrases", listed), "documents"),
    size,
    after,
  });
}

function topicsCard(scope, title, items, size, highest) {
  const { phrases, parents, broader } = lenses.topics;
  const fieldsOf = ({ item }) => ({ "broader topic": broader[parents[item]], phrases: phrases[item].join("; ") });
  const rows = byField(scope.counted("topics", items), "documents").map((row) => ({ ...row, fields: fieldsOf(row) }));
  const look = (row, own) => ({
    below: phrases[row.item].slice(0, 5).join(" · "),
    bars: { own: row.share / (highest ?? own) },
  });
  return listCard({ title, rows, size, look });
}

function topicsView(scope) {
  const { listed, parents, broader } = lenses.topics;
  const all = topicsCard(scope, "All topics", listed, broader.length ? OVERVIEW_ROWS : listed.length);
  const rows = scope.counted("topics", listed);
  const highest = Math.max(...rows.map((row) => row.share));
  const nested = broader.map((label, parent) => {
    const own = rows.filter(({ item }) => parents[item] === parent);
    const documents = own.reduce((sum, row) => sum + row.documents, 0);
    return { documents, title: `${label} (${number(documents)})`, items: own.map((row) => row.item) };
  });
  return [
    ...byField(nested, "documents").map(({ title, items }) => topicsCard(scope, title, items, items.length, highest)),
    all,
  ];
}

function opinionsCard(scope, polarity, size) {
  const rows = byField(scope.counted("opinions", lenses.opinions.listed), polarity).map((row) => ({
    ...row,
    polarity,
  }));
  const most = rows[0]?.[polarity];
  const other = polarity === "negative" ? "positive" : "negative";
  const said = (row) =>
    statementsOf(scope, row.item, polarity)
      .slice(0, 3)
      .map(({ label }) => `“${label}”`)
      .join(" ");
  const look = (row) => ({
    bars: {
      [polarity]: row[polarity] / most,
      ...(row[other] && { [`${other} rest`]: Math.min(row[other] / most, 1) }),
    },
    value: number(row[polarity]),
    detail: percent((row.share * row[polarity]) / row.documents),
    below: said(row),
  });
  const after = note(`The thin bar is the ${polarity === "negative" ? "praise" : "complaints"} of the same thing.`);
  return listCard({ title: polarity === "negative" ? "Complaints" : "Praise", rows, size, look, after });
}

// Changes are found in the whole collection and in each group, over all periods.
function trendsCard(scope, title, directions, size) {
  const group = scope.hasGroups && scope.groups.length === 1 ? scope.groups[0] : null;
  const rows = Object.entries(lenses).flatMap(([lens, data]) =>
    (group === null ? data : data.groups[group]).trends
      .filter(([, direction]) => directions.includes(direction))
      .flatMap(([item, change, since, before, after]) =>
        scope
          .counted(lens, [item])
          .map((row) => ({ ...row, fields: { kind: NOUNS[lens], change, since, before, after } })),
      ),
  );
  const step = ({ fields }) => Math.abs(fields.after - fields.before);
  const look = ({ lens, item, fields }) => ({
    spark: scope.series({ lens, item }),
    value: percent(fields.after),
    detail: fields.change,
    below: `${(lens === "opinions" && polarityOf(item)) || ""} ${fields.kind}, ${percent(fields.before)} before ${fields.since}`,
  });
  return listCard({
    title,
    rows: distinct(rows.sort((a, b) => step(b) - step(a))),
    size,
    look,
    empty: "Nothing, beyond chance.",
  });
}

// What sets a group apart is found over all periods.
function groupCard(group, size) {
  const own = new Scope(Object.fromEntries(report.groups[group].map((name, column) => [`g${column}`, name])));
  const everyone = new Scope({});
  const rows = Object.entries(lenses).flatMap(([lens, data]) =>
    own.counted(lens, data.groups[group].listed.slice(0, report.size)).map((row) => {
      const elsewhere =
        (everyone.counted(lens, [row.item])[0].documents - row.documents) / (everyone.size(lens) - own.size(lens));
      return { ...row, fields: { kind: NOUNS[lens], "share elsewhere": elsewhere } };
    }),
  );
  const lead = (row) => row.share - row.fields["share elsewhere"];
  const look = (row, highest) => ({
    bars: { own: row.share / highest, rest: row.fields["share elsewhere"] / highest },
    below: `${row.fields.kind}, ${percent(row.fields["share elsewhere"])} elsewhere`,
  });
  const title = `${report.by.join(", ")}: ${groupName(group)}`;
  const ranked = distinct(rows.sort((a, b) => lead(b) - lead(a)));
  return listCard({ title, rows: ranked, size, look, empty: "Nothing sets it apart, beyond chance." });
}

function groupsView(scope) {
  const isApart = (group) => Object.values(lenses).some((data) => data.groups[group].listed.length);
  const [apart, most] = [scope.groups.filter(isApart), 24];
  const plain = scope.groups.length - apart.length;
  return [
    apart.slice(0, most).map((group) => groupCard(group, apart.length > 1 ? OVERVIEW_ROWS : report.size)),
    apart.length > most && note(`${number(apart.length - most)} more groups stand out. Choose one in the filter.`),
    plain > 0 &&
      note(`Nothing beyond chance sets ${apart.length ? `the other ${number(plain)}` : "any"} of these groups apart.`),
  ];
}

function overview(scope) {
  const isRising = Object.values(lenses).some(({ trends }) => trends.some(([, change]) => change !== "falling"));
  const cards = [
    lenses.topics && topicsCard(scope, "Largest topics", lenses.topics.listed, OVERVIEW_ROWS),
    lenses.opinions && opinionsCard(scope, "negative", OVERVIEW_ROWS),
    isRising && trendsCard(scope, "Rising", ["rising", "new"], OVERVIEW_ROWS),
    lenses.opinions && opinionsCard(scope, "positive", OVERVIEW_ROWS),
  ].filter(Boolean);
  return [...cards, lenses.phrases && phrasesCard(scope, cards.length ? 2 * OVERVIEW_ROWS : report.size)];
}

const trendsView = (scope) => [
  trendsCard(scope, "Rising and new", ["rising", "new"]),
  trendsCard(scope, "Falling", ["falling"]),
];

export const VIEWS = new Map(
  [
    ["Overview", overview],
    lenses.topics && ["Topics", topicsView],
    lenses.opinions && ["Complaints", (scope) => [opinionsCard(scope, "negative")]],
    lenses.opinions && ["Praise", (scope) => [opinionsCard(scope, "positive")]],
    lenses.phrases && Object.keys(lenses).length > 1 && ["Phrases", (scope) => [phrasesCard(scope)]],
    report.periods.length > 1 && ["Trends", trendsView],
    report.groups.length > 1 && ["Groups", groupsView],
  ].filter(Boolean),
);
