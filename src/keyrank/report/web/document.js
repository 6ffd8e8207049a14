// One document: its text, its ranked list and its graph. Choosing a phrase in one shows it in all three.

// A line that was wrapped in the middle of a sentence flows on. The length stays the same.
const reflowed = (text) => text.replace(/^(.{50,130}[^\s.!?:])\n(?=\p{L})/gmu, "$1 ");

function textCard(entry, phrases, choose) {
  const marks = [];
  const whole = reflowed(textOf(entry));
  let end = 0;
  const pieces = entry.pieces.map(([{ length }, ranks]) => {
    end += length;
    const text = whole.slice(end - length, end);
    if (!ranks.length) return text;
    const title = ranks.map((rank) => `${rank + 1}. ${phrases[rank].label}`).join("\n");
    const mark = element("mark", { title, "--strength": phrases[ranks[0]].strength, onclick: () => choose(ranks[0]) }, text);
    marks.push({ mark, ranks });
    return mark;
  });
  const text = element("div", { class: "text", dir: "auto", lang: "" }, pieces);
  const shown = [...whole].length;
  const cut = shown < entry.length && note(`The first ${number(shown)} of ${number(entry.length)} characters are shown.`);

  function focus(rank) {
    text.classList.toggle("has-choice", rank !== null);
    for (const { mark, ranks } of marks) mark.classList.toggle("chosen", ranks.includes(rank));
    const tops = [...text.querySelectorAll(".chosen")].map((mark) => mark.offsetTop - text.scrollTop);
    if (tops.length && !tops.some((top) => top >= 0 && top < text.clientHeight)) text.scrollTop += tops[0] - 60;
  }
  return { node: card("Text", null, entry.error && element("p", { class: "error" }, entry.error), text, cut), focus };
}

function rankingCard(phrases, choose) {
  const rows = phrases.map(({ label, score, strength, mentions }, rank) =>
    barRow({ rank, label, sizes: [strength], value: score.toFixed(2), detail: `${number(mentions)}×`, onclick: () => choose(rank) }),
  );
  const focus = (chosen) => rows.forEach((row, rank) => row.setAttribute("aria-pressed", rank === chosen));
  return { node: card("Keyphrases", soft("score, mentions"), rows.length ? list(rows) : note("None were found.")), focus };
}

function documentView(report, entry, title) {
  const phrases = phrasesOf(entry);
  let chosen = null;
  function choose(rank) {
    chosen = rank === chosen ? null : rank;
    for (const part of [text, ranking, graph]) part?.focus(chosen);
  }
  const text = textCard(entry, phrases, choose);
  const ranking = rankingCard(phrases, choose);
  const graph = entry.graph && graphCard(entry.graph, phrases, choose);
  const noGraph = phrases.length > 0 && note(`Only the first ${number(report.graphs)} documents have a phrase graph.`);

  const group = entry.group !== null && `${report.by}: ${report.groups[entry.group].name}`;
  const facts = [counted(phrases.length, "keyphrase"), counted(entry.length, "character"), group, ...cellsOf(entry)];
  const side = element("div", { class: "stack" }, ranking.node, graph ? graph.node : noGraph);
  return element("main", { class: "document" }, header(title, facts), element("div", { class: "columns" }, text.node, side));
}
