"""Sentences for the teacher to label: other reviews, other prose, and variations of the labelled sentences."""

import re
from collections import defaultdict
from pathlib import Path
from random import Random

import numpy as np

from keyrank.evaluation import read_labelled
from keyrank.records import ADJ, ADV, GERUND, NOUN, PARTICIPLE, PROPN, STOP, VERB
from training import reviews, treebanks
from training.opinions.corpus import Corpus
from training.opinions.sentences import Labelled, held_out, letters, written
from training.settings import settings

VARIATIONS = {
    "restaurants": 20_000,
    "laptops": 13_000,
    "laptops_acos": 11_000,
    "food": 9_000,
    "products": 9_000,
    "written": 11_000,
}
PROSE = {"se_travel": 1_500, "se_cooking": 1_000, "sel_wikinews": 1_200, "papyrus_en": 500, "openstax": 600}
"""Mostly plain statements, from which the student learns to find nothing."""
MOST_WORDS = 36
CLAUSE_EDGE = re.compile(r"(?=, | (?:and|but|though|although|because|so|while) )")
OPEN_CLASSES = (NOUN, PROPN, ADJ, VERB, ADV, GERUND, PARTICIPLE)


def unlabelled(data: Path, sets: dict[str, list[Labelled]], random: Random) -> list[str]:
    def some(texts: list[str], count: int) -> list[str]:
        short = [text for text in dict.fromkeys(texts) if 0 < len(text.split()) <= MOST_WORDS]
        return random.sample(short, min(count, len(short)))

    web = treebanks.read(data, settings("en")["treebanks"]["train"][0])
    texts = [each.text for each in web if each.id.startswith("reviews")]
    texts += some([each.text for each in web if each.id.startswith(("email", "answers"))], 3_000)
    texts += some(reviews.product_sentences(), 7_000) + some(reviews.pros_and_cons(), 9_000)
    texts += some(reviews.film_sentences(), 2_500)
    for name, count in PROSE.items():
        documents = read_labelled(data / "keyphrases" / f"{name}.train.jsonl.gz")
        texts += some([part for each in documents for part in re.split(r"(?<=[.?!])\s+|\n+", each.text)], count)
    sources, polar = (
        {**sets, "written": written()},
        [word for word, (listed, _) in reviews.valences().items() if listed],
    )
    for name, own in sources.items():
        texts += variations(some([each.text for each in own], len(own)), VARIATIONS[name], polar, random)
    unseen = held_out(data)
    return [text for text in texts if letters(text) not in unseen]


def variations(texts: list[str], count: int, polar: list[str], random: Random) -> list[str]:
    """Sentences with words replaced by others of their class, half of them spliced from two."""
    corpus = Corpus(texts)
    tokens, analysis = corpus.tokens, corpus.analysis
    by_tag = defaultdict(list)
    is_open = np.isin(tokens.tag, OPEN_CLASSES) & (analysis.words.traits[tokens.word] & STOP == 0)
    for token in np.flatnonzero(is_open):
        by_tag[tokens.tag[token]].append(corpus.words[tokens.word[token]])
    neighbours = _neighbours(corpus)
    frames = Corpus([f"it is very {word} ." for word in polar])
    is_adjective = frames.tokens.tag[frames.tokens.offsets[:-1] + 3] == ADJ
    zipf = frames.analysis.words.zipf[frames.tokens.word[frames.tokens.offsets[:-1] + 3]]
    adjectives = [polar[index] for index in np.flatnonzero(is_adjective & (zipf > 2.5))]

    def replacement(token: int) -> str:
        chance = random.random()
        if chance < 0.25 and tokens.tag[token] == ADJ:
            return random.choice(adjectives)
        return random.choice(by_tag[tokens.tag[token]] if chance < 0.65 else neighbours[tokens.word[token]])

    def varied() -> str:
        document = random.randrange(len(texts))
        text = texts[document]
        for token in reversed(range(tokens.offsets[document], tokens.offsets[document + 1])):
            if is_open[token] and random.random() < 0.3:
                start, word = tokens.start[token], replacement(token)
                text = text[:start] + (word.capitalize() if text[start].isupper() else word) + text[tokens.end[token] :]
        return text

    def spliced() -> str:
        front, back = CLAUSE_EDGE.split(varied()), CLAUSE_EDGE.split(varied())
        tail = "".join(back[random.randrange(1, len(back)) :]) if len(back) > 1 else "."
        return "".join(front[: random.randint(1, len(front))]).rstrip(".!") + tail

    return [spliced() if random.random() < 0.5 else varied() for _ in range(count)]


def _neighbours(corpus: Corpus) -> list[list[str]]:
    """For each word, the common words that are nearest in meaning."""
    language, words = corpus.analysis.language, corpus.analysis.words
    common, names = np.flatnonzero(language.lexicon.zipf > 2.9), language.words.tolist()
    cosines = language.vectors.embed(words, np.ones(len(words.entry), bool)) @ language.vectors.rows[common].T
    return [[names[entry] for entry in common[np.argpartition(-row, 12)[:12]]] for row in cosines]
