// A document's text on the screen: its title, its direction, and its marked stretches.

import { element } from "./elements.js";

const [LONGEST_TITLE, FIRST_WORDS] = [110, 60];
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/gu;

// By most of its letters. The browser would go by the first, which may be that of a Latin name.
export function directionOf(text) {
  const count = (pattern) => text.slice(0, 2000).match(pattern)?.length ?? 0;
  return 2 * count(RIGHT_TO_LEFT) > count(/\p{L}/gu) ? "rtl" : "ltr";
}

// Of the same length, with each <br> as a line break, and lines that were wrapped in a sentence joined.
export function shownText(entry) {
  entry.shown ??= entry.text
    .replace(/<br ?\/?>/gi, (tag) => "\n".padStart(tag.length, "\u200b"))
    .replace(/^(.{50,130}[^\s.!?:\u200b])\n(?=\p{Ll})/gmu, "$1 ");
  return entry.shown;
}

// The first line if it stands alone as a heading, else the first words.
export function titleOf(entry) {
  const start = shownText(entry).slice(0, 1000).trim();
  const line = start.split("\n", 1)[0].trim();
  if (line.length <= LONGEST_TITLE && line.length < start.length) return { title: line, isHeading: true };
  const words = line.length > FIRST_WORDS ? `${cutEnd(line.slice(0, FIRST_WORDS))}…` : line;
  return { title: words || (entry.error ? "(not read)" : "(no text)"), isHeading: false };
}

export const cutEnd = (text) => text.replace(/\s\S{0,20}$|[\ud800-\udbff]$/, "");

// An item's spans. The data counts code points, and JavaScript counts UTF-16 units.
export function spansOf(entry, [, , ...edges]) {
  entry.wide ??= [...entry.text.matchAll(/[\ud800-\udbff][\udc00-\udfff]/g)].map((match, seen) => match.index - seen);
  const unit = (point) => {
    let [low, high] = [0, entry.wide.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (entry.wide[middle] < point) low = middle + 1;
      else high = middle;
    }
    return point + low;
  };
  const spans = edges.flatMap((start, at) => (at % 2 ? [] : [[unit(start), unit(edges[at + 1])]]));
  return spans.filter(([, end]) => end <= entry.text.length);
}

// The text from `from` to `to`, cut wherever a mention starts or ends. `mark` makes the node of a piece from its text
// and the mentions that cover it.
export function markedText(text, mentions, from, to, mark) {
  const inside = mentions.filter(({ span }) => span[0] < to && span[1] > from);
  const edges = inside.flatMap((mention) => mention.span.map((edge) => [Math.min(Math.max(edge, from), to), mention]));
  const [covering, nodes] = [new Set(), []];
  let reached = from;
  for (const [edge, mention] of [...edges.sort((a, b) => a[0] - b[0]), [to]]) {
    const piece = text.slice(reached, edge);
    if (piece) nodes.push(covering.size ? mark(piece, [...covering]) : piece);
    if (!covering.delete(mention)) covering.add(mention);
    reached = edge;
  }
  return nodes;
}

// A few lines of a document, around its first mention.
export function passage(entry, mentions, length, skipsHeading) {
  const text = shownText(entry);
  const body = skipsHeading ? text.indexOf("\n", text.search(/\S/)) : 0;
  const first = mentions.reduce((least, { span }) => Math.min(least, span[0]), Infinity);
  let from = first < body ? 0 : body;
  const isCut = first !== Infinity && first - from > length / 2;
  if (isCut)
    from =
      first -
      length / 3 +
      (text.slice(first - length / 3, first).match(/^\S{0,20}\s|^[\udc00-\udfff]/)?.[0].length ?? 0);
  from += text.slice(from, from + length).match(/^[\s\u200b]*/)[0].length;
  const to = from + length < text.length ? from + cutEnd(text.slice(from, from + length)).length : text.length;
  const mark = (piece, [{ kind }]) => element("mark", { class: kind }, piece);
  const parts = [
    isCut && "…",
    markedText(text, mentions, from, to, mark),
    to < entry.length && to < text.length && "…",
  ];
  return element("p", { class: "passage", dir: directionOf(text), lang: "" }, parts);
}
