"""Carry a treebank's tags over to keyrank's tokens, and measure a tagger against them.

The treebanks split at hyphens and keyrank does not, so a token may cover several of their words.
"""

from collections.abc import Callable

import numpy as np

from keyrank import records
from keyrank.records import ADJ, NOUN, OTHER, PROPN, SKIPPED, TAGS, Strings, Tokens, Words
from keyrank.text.languages.language import Language
from keyrank.text.tokens.characters import fold
from training.treebanks import Sentence, Word

UNSCORED = -100
LINK_MARK = "link"
"""The `xpos` of a word that is a link whatever its letters."""
RENAMED = {"SCONJ": "ADP", "CCONJ": "CONJ"}
COARSE = np.array([0 if tag in (NOUN, PROPN) else 1 if tag == ADJ else 2 for tag in range(len(TAGS))])
"""Noun, adjective or other."""


def title_case(text: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in text.split(" "))


CASINGS: dict[str, Callable[[str], str]] = {
    "as written": str,
    "lower": str.lower,
    "upper": str.upper,
    "title": title_case,
}


def tag_of(word: Word, links: list[str]) -> int:
    is_in_name = word.upos == "PROPN" and word.form.islower()  # "Raad van State"
    if word.xpos == LINK_MARK or ((word.upos == "ADP" or is_in_name) and fold(word.form) in links):
        return records.LINK
    if word.xpos == "ADJA" and word.upos == "PROPN":  # It must agree in a label: "Europäischen Union".
        return ADJ
    if word.xpos in ("PRP$", "WP$"):
        return records.DET
    if word.upos == "VERB" and ("VerbForm=Ger" in word.features or "VerbForm=Part" in word.features):
        return records.GERUND if "=Ger" in word.features or "Tense=Pres" in word.features else records.PARTICIPLE
    name = RENAMED.get(word.upos, word.upos)
    return TAGS.index(name) if name in TAGS else OTHER


def token_tag(sentence: Sentence, start: int, end: int, links: list[str]) -> int:
    """The tag of the head of the words that a token covers. A compound that modifies a noun is an adjective."""
    covered = [i for i, word in enumerate(sentence.words) if word.start < end and word.end > start]
    words = [sentence.words[i] for i in covered if sentence.words[i].upos != "PUNCT"]
    text = sentence.text[start:end]
    if not words or not (any(map(str.isalnum, text)) or text == words[0].form):
        return OTHER
    heads = [word for word in words if word.head not in covered] or words
    head = heads[-1] if "-" in text else heads[0]
    tag = tag_of(head, links)
    if head.upos == "DET" and fold(head.form) in links and covered[0]:  # "de la" links as a whole, like "du".
        before = sentence.words[covered[0] - 1]
        return records.LINK if tag_of(before, links) == records.LINK else tag
    if len(words) > 1 and "-" in text and tag not in (NOUN, PROPN) and head.relation in ("amod", "compound", "nmod"):
        return ADJ if any(map(str.isalpha, text)) else tag
    return tag


def labelled(
    language: Language, sentences: list[Sentence], links: list[str], casing: str = "as written"
) -> tuple[Tokens, Words, np.ndarray]:
    """Read each sentence as a document, and give each token its gold tag. Addresses and emoji get none."""
    texts = [CASINGS[casing](sentence.text) for sentence in sentences]
    texts = [text if len(text) == len(s.text) else s.text for text, s in zip(texts, sentences, strict=True)]
    tokens, words = language.read(Strings.of(texts))
    owners = np.repeat(np.arange(len(sentences)), np.diff(tokens.offsets)).tolist()
    spans = zip(owners, tokens.start.tolist(), tokens.end.tolist(), strict=True)
    gold = np.array([token_tag(sentences[owner], start, end, links) for owner, start, end in spans])
    return tokens, words, np.where(tokens.flags & SKIPPED, UNSCORED, gold)


def accuracy(tags: np.ndarray, gold: np.ndarray) -> float:
    """Noun / adjective / other, in per cent of tokens."""
    scored = gold != UNSCORED
    return 100 * float(np.mean(COARSE[tags[scored]] == COARSE[gold[scored]]))
