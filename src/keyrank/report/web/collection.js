// A collection: a chart of phrases beside the documents, which a phrase, a group and a search filter.

const PAGE_SIZE = 30;
const PASSAGE = 260;

// The stretch of a text around the chosen phrase, with only that phrase marked; without one, the text's start.
function passage(entry, phrases, rank) {
  const first = Math.max(0, entry.pieces.findIndex(([, ranks]) => ranks.includes(rank)));
  const before = entry.pieces.slice(0, first).map(([text]) => text).join("");
  const parts = [before.length > PASSAGE / 2 ? `…${before.slice(-PASSAGE / 3).replace(/^\S{0,20}\s|^[\udc00-\udfff]/, "")}` : before];
  let room = PASSAGE - parts[0].length;
  for (const [text, ranks] of entry.pieces.slice(first)) {
    const shown = text.length > room ? `${text.slice(0, room).replace(/\s\S{0,20}$|[\ud800-\udbff]$/, "")}…` : text;
    const isMarked = rank < 0 ? ranks.length : ranks.includes(rank);
    parts.push(isMarked ? element("mark", { "--strength": rank < 0 ? phrases[ranks[0]].strength / 2 : 1 }, shown) : shown);
    room -= text.length;
    if (room < 0) break;
  }
  return element("p", { class: "passage", dir: "auto", lang: "" }, parts);
}

const chip = (label, isPressed, onclick) => element("button", { class: "chip", "aria-pressed": isPressed, onclick }, label);

class CollectionView {
  constructor(report) {
    this.report = report;
    this.phrase = null;
    this.group = null;
    this.search = element("input", { type: "search", placeholder: "Search the text", "aria-label": "Search the text" });
    this.search.addEventListener("input", () => this.showDocuments());
    this.chart = element("div", { class: "chart" });
    this.status = element("div", { class: "status chips", "aria-live": "polite" });
    this.entries = element("ol");
    this.more = element("button", { class: "chip more", onclick: () => this.showMore() }, "Show more");
    this.tabs = this.groupTabs();

    const { whole, failed, documents } = report;
    const total = whole.documents + failed;
    const facts = [
      counted(total, "document"),
      whole.empty && `${number(whole.empty)} without keyphrases`,
      failed && `${number(failed)} could not be read`,
      total > documents.length && `the chart counts all, and the first ${number(documents.length)} are listed`,
    ];
    this.node = element(
      "main",
      { class: "collection" },
      header(report.title, facts),
      report.by !== null && element("nav", { class: "groups chips" }, soft(report.by), this.tabs),
      element("div", { class: "columns" }, this.chart, card("Documents", this.search, this.status, this.entries, this.more)),
    );
    this.chooseGroup(null);
  }

  groupTabs() {
    const tab = (name, size, group) => chip([`${name} `, soft(`(${number(size)})`)], false, () => this.chooseGroup(group));
    const { whole, groups } = this.report;
    return [tab("All", whole.documents, null), ...groups.map((group, index) => tab(group.name, group.documents, index))];
  }

  chooseGroup(group) {
    this.group = group;
    this.tabs.forEach((tab, index) => tab.setAttribute("aria-pressed", index === (group ?? -1) + 1));
    this.showChart();
    this.choosePhrase(null);
  }

  choosePhrase(phrase) {
    this.phrase = phrase?.key === this.phrase?.key ? null : phrase;
    for (const [key, row] of this.rows) row.setAttribute("aria-pressed", key === this.phrase?.key);
    this.showDocuments();
    if (this.status.getBoundingClientRect().top < 0) this.status.parentNode.scrollIntoView();
  }

  showChart() {
    const isGroup = this.group !== null;
    const { bars } = isGroup ? this.report.groups[this.group] : this.report.whole;
    const highest = bars.reduce((most, [, , , share]) => Math.max(most, share), 0);
    this.rows = new Map();
    bars.forEach(([key, label, documents, share, elsewhere], rank) => {
      const sizes = (isGroup ? [share, elsewhere] : [share]).map((size) => size / highest);
      const onclick = () => this.choosePhrase({ key, label });
      const row = barRow({ rank, label, sizes, value: number(documents), detail: percent(share), onclick });
      if (isGroup) row.title = `${percent(share)} of this group, ${percent(elsewhere)} of the others`;
      this.rows.set(key, row);
    });
    const hint = isGroup ? "The grey bar is the share in the other groups." : "Click a phrase to see its documents.";
    const content = bars.length ? [list([...this.rows.values()]), note(hint)] : note("None were found.");
    this.chart.replaceChildren(card(isGroup ? "What sets it apart" : "Leading keyphrases", soft("documents, share"), content));
  }

  // The documents that pass every filter; with a phrase chosen, those in which it scores highest come first.
  matches() {
    const query = this.search.value.trim().toLowerCase();
    const found = [];
    this.report.documents.forEach((entry, index) => {
      const rank = this.phrase ? entry.phrases.findIndex(([key]) => key === this.phrase.key) : -1;
      if ((this.phrase && rank < 0) || (this.group !== null && entry.group !== this.group)) return;
      if (query) entry.searched ??= [entry.id, entry.error, textOf(entry)].join(" ").replace(/\s+/g, " ").toLowerCase();
      if (!query || entry.searched.includes(query)) found.push({ entry, index, rank, score: entry.phrases[rank]?.[2] });
    });
    return this.phrase ? found.sort((a, b) => b.score - a.score) : found;
  }

  showDocuments() {
    this.found = this.matches();
    const filter = this.phrase ? ["with", chip(`${this.phrase.label} ×`, true, () => this.choosePhrase(null))] : [];
    this.status.replaceChildren(element("strong", {}, counted(this.found.length, "document")), ...filter);
    this.entries.replaceChildren();
    this.showMore();
  }

  showMore() {
    const shown = this.entries.childElementCount;
    this.entries.append(...this.found.slice(shown, shown + PAGE_SIZE).map((match) => this.listEntry(match)));
    this.more.hidden = this.entries.childElementCount === this.found.length;
  }

  listEntry({ entry, index, rank }) {
    const phrases = phrasesOf(entry);
    const group = entry.group === null ? [] : [`${this.report.by}: ${this.report.groups[entry.group].name}`];
    const chips = phrases.map((phrase, place) => chip(phrase.label, place === rank, () => this.choosePhrase(phrase)));
    return element(
      "li",
      { class: "entry" },
      element("a", { class: "link", href: `#${index + 1}` }, entry.id || "(no id)"),
      [...group, ...cellsOf(entry)].map(soft),
      entry.error ? element("p", { class: "error" }, entry.error) : passage(entry, phrases, rank),
      element("div", { class: "chips" }, chips.filter((_, place) => place < 6 || place === rank)),
    );
  }
}
