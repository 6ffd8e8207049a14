// Search for whole words, "phrases in quotes" and beginnings*, ranked by BM25.

const WORD_CHARACTER = /[\p{L}\p{N}\p{M}]/u;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;
const [SATURATION, LENGTH_WEIGHT] = [1.2, 0.75];

// Two characters that would be in one word. A script without spaces has no such test.
const joins = (first, second) =>
  [first, second].every((each) => each && WORD_CHARACTER.test(each) && !UNSPACED.test(each));

export function termsOf(query) {
  const words = [...query.matchAll(/"([^"]*)"?|(\S+)/g)].map(([, quoted, word]) => (quoted ?? word).trim());
  return words
    .filter((word) => word.replace(/\*$/, ""))
    .map((word) => {
      const escaped = word.replace(/\*$/, "").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
      const pattern = new RegExp(escaped.replace(/\s+/g, "\\s+").replace(/['’]/g, "['’]"), "gi");
      return { pattern, isPrefix: word.endsWith("*") };
    });
}

// The pattern has no word boundaries of its own, which would make it many times slower.
export function hitsOf({ pattern, isPrefix }, text) {
  const hits = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    let end = pattern.lastIndex;
    if (joins(text[match.index - 1], text[match.index])) continue;
    while (isPrefix && joins(text[end - 1], text[end])) end++;
    if (!joins(text[end - 1], text[end])) hits.push([match.index, end]);
  }
  return hits;
}

// Those of the matches whose text or id has every term, the best first.
export function search(matches, terms) {
  const meanLength = matches.reduce((sum, { entry }) => sum + entry.text.length, 0) / matches.length || 1;
  let found = matches;
  for (const match of found) match.score = 0;
  for (const term of terms) {
    const before = found.length;
    found = found.filter((match) => {
      const { text, id, error } = match.entry;
      match.uses = hitsOf(term, text).length || hitsOf(term, error ?? id).length;
      return match.uses;
    });
    const rarity = Math.log(2 + before / (found.length + 0.5));
    for (const match of found) {
      const length = 1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * match.entry.text.length) / meanLength;
      match.score += (rarity * match.uses) / (match.uses + SATURATION * length);
    }
  }
  return found.sort((a, b) => b.score - a.score);
}
