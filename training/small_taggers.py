"""Train the tagger of a language without a lexicon: python -m training.small_taggers DATA LANGUAGE [--test]

It is the network of `training.tagger`, with the classes of `keyrank.text.tags.boundaries`. The treebanks are small, so
their sentences also come with words replaced by others that inflect alike.
"""

import argparse
import dataclasses
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from os.path import commonprefix
from pathlib import Path
from random import Random

import numpy as np
import torch

from keyrank.records import (
    ADJ,
    AUX,
    BOUND,
    GERUND,
    LETTER,
    NO_JOIN,
    OTHER,
    PART,
    PARTICIPLE,
    VERB,
    Strings,
    Tokens,
    Words,
)
from keyrank.text.keys.lemmas import lemmatizer
from keyrank.text.keys.singulars import composed
from keyrank.text.languages.language import Language, description
from keyrank.text.languages.tagged import Tagged
from keyrank.text.tags.boundaries import CONTINUES, STARTING, TAG_OF_CLASS
from keyrank.text.tags.tagger import BUCKETS
from keyrank.text.tokens.characters import fold
from training import treebanks
from training.encoder import lexicon_vectors
from training.lexicon import PUNCTUATION, all_frequencies, word_shares
from training.relatives import paradigm_features
from training.settings import settings
from training.store import packed, save
from training.syllables import compounds
from training.tagger import FOLDS, Examples, fit
from training.tags import COARSE, UNSCORED, accuracy, labelled
from training.treebanks import Sentence, Word

OPEN_CLASSES = ("NOUN", "ADJ", "VERB", "ADV")
INSIDE_PHRASE = ("amod", "nmod", "compound", "flat", "fixed")
LARGEST_GRADIENT, FRAGMENT_STEP = 0.5, 4
VARIATIONS, REPLACED_SHARE, REPLACEMENTS, ENDINGS = 5, 0.5, 120_000, 40


def with_classes(
    language: Language, sentences: list[Sentence], casing: str, apart_after: str | None
) -> tuple[Tokens, Words, np.ndarray]:
    tokens, words, gold = labelled(language, sentences, [], casing)
    for number, sentence in enumerate(sentences):
        before = None
        for token in range(tokens.offsets[number], tokens.offsets[number + 1]):
            start, tag = tokens.start[token], gold[token]
            own = next((at for at, word in enumerate(sentence.words) if word.end > start), len(sentence.words) - 1)
            word = sentence.words[own]
            if tag in (AUX, GERUND, PARTICIPLE, VERB, PART):
                tag = OTHER if tag == PART else ADJ if word.relation == "amod" and language.code != "tr" else VERB
            if own == before and " " in word.form and tokens.flags[token] & LETTER:
                tag = CONTINUES
            elif tag in STARTING and before is not None and sentence.words[before].upos in ("NOUN", "PROPN", "ADJ"):
                is_apart = apart_after is not None and apart_after in sentence.words[before].features
                tag = STARTING[tag] if is_apart or _top(sentence.words, own) != _top(sentence.words, before) else tag
            gold[token], before = UNSCORED if gold[token] == UNSCORED else tag, own
    return tokens, words, gold


def _top(words: list[Word], at: int) -> int:
    """The head of the largest noun phrase that holds a word."""
    while words[at].head >= 0 and words[at].relation.startswith(INSIDE_PHRASE):
        at = words[at].head
    return at


def inflection_of(code: str, config: dict) -> Callable[[str], tuple[Hashable, Hashable]]:
    """From a word to the kind of its lemma and of its ending. The first is None if it is not known."""
    lemma, shares = lemmatizer(description(code).get("lemmas"), False), word_shares(code)

    def inflection(word: str) -> tuple[Hashable, Hashable]:
        if (base := lemma and lemma(word)) is None:
            return None, word[-2:]
        ending = word[len(commonprefix([word, base.lower()])) :][-5:]
        if "infinitives" in config:
            return any(shares.get(base + each, 0) > 1e-7 for each in config["infinitives"].split()), ending
        return (base[0].isupper(), base[-2:]), ending

    return inflection


def varied(sentences: list[Sentence], code: str, config: dict, random: Random) -> list[Sentence]:
    inflection, alike = inflection_of(code, config), defaultdict(list)
    for word in list(word_shares(code))[300:REPLACEMENTS]:
        if word.isalpha() and (kind := inflection(word))[0] is not None:
            alike[kind].append(word)

    def changed(_: Word | None, word: Word) -> list[Word]:
        others = alike.get(inflection(word.form.lower())) if word.upos in OPEN_CLASSES and len(word.form) > 4 else None
        if not others or random.random() >= REPLACED_SHARE:
            return [word]
        form = random.choice(others)
        return [dataclasses.replace(word, form=form.capitalize() if word.form[0].isupper() else form)]

    return [treebanks.rewritten(each, changed) for _ in range(VARIATIONS if alike else 0) for each in sentences]


def fragments(sentences: list[Sentence], random: Random) -> list[Sentence]:
    """Lists of nouns, as in titles and tags. Without them, the last word of a Turkish text is always a verb."""
    nouns = [word for each in sentences for word in each.words if word.upos == "NOUN" and word.form.isalpha()]
    made = []
    for _ in range(len(sentences) // FRAGMENT_STEP):
        text, words = "", []
        for noun in random.sample(nouns, random.randint(1, 4)):
            form = noun.form if text else noun.form.capitalize()
            words.append(Word(form, len(text), len(text) + len(form), "NOUN", "", "", -1, "root"))
            words.append(Word(",", words[-1].end, words[-1].end + 1, "PUNCT", "", "", -1, "punct"))
            text += f"{form}, "
        made.append(Sentence("", text[:-2] + random.choice(["", "."]), words))
    return made


def word_features(language: Language, config: dict) -> np.ndarray:
    """How common a word's relatives are, and the kind of its lemma."""
    known, words = all_frequencies(language.code), language.words.tolist()
    language.lexicon.zipf[:] = [known.get(word, 1.5) for word in words]
    endings = Counter(word[-size:] for word in words for size in (1, 2, 3) if word[:-size] in known and len(word) > 5)
    inflection = inflection_of(language.code, config)
    kinds = [inflection(composed(word))[0] for word in words]
    common = [kind for kind, _ in Counter(kinds).most_common(ENDINGS)]
    family = paradigm_features(language, known, [ending for ending, _ in endings.most_common(ENDINGS)])
    return np.hstack([family, [[3 * (kind == each) for each in common] for kind in kinds]]).astype(np.float32)


def train(code: str, sentences: list[Sentence], config: dict) -> dict[str, np.ndarray]:
    common = [word for word in word_shares(code) if word[0].isalpha() and len(word) < 30][: config["words"]]
    listed = [word for words in description(code)["words"].values() for word in words.split()]
    words = packed(sorted(set(map(fold, [*PUNCTUATION.split(), *common, *listed])) - {""}))
    language, made = Tagged(code, words), varied(sentences, code, config, Random(0))
    examples = Examples(
        language,
        sentences + fragments(sentences, Random(0)),
        made,
        lambda *given: with_classes(*given, config.get("apart_after")),
        0.6,
    )
    features = lexicon_vectors(language, config), word_features(language, config)
    arrays = fit(language, examples, *features, COARSE[TAG_OF_CLASS], config["steps"], LARGEST_GRADIENT)
    arrays["codes"] = arrays["codes"][: BUCKETS + len(words["lengths"])]
    return arrays | words


def cross_validate(code: str, sentences: list[Sentence], config: dict, folds: int = FOLDS) -> None:
    found, wanted = [], []
    for part in range(folds):
        start, end = len(sentences) * part // FOLDS, len(sentences) * (part + 1) // FOLDS
        others, held = sentences[:start] + sentences[end:], sentences[start:end]
        language = Tagged(code, train(code, others, config), compounds(others) if code == "vi" else None)
        texts = [each.text for each in held]
        found.append(language.tagged(texts, Strings.of(texts))[0])
        wanted.append(with_classes(language, held, "as written", config.get("apart_after"))[2])
    tags, flags = (np.concatenate([getattr(each, name) for each in found]) for name in ("tag", "flags"))
    gold = np.concatenate(wanted)
    is_first = (gold != CONTINUES) & (gold != UNSCORED)
    print(f"{code}: noun, adjective or other {accuracy(tags[is_first], TAG_OF_CLASS[gold[is_first]]):.1f}")
    edges = {"phrase starts": (NO_JOIN, np.isin(gold, [*STARTING.values()])), "syllables": (BOUND, gold == CONTINUES)}
    for name, (flag, right) in edges.items():
        if right.sum() > len(gold) / 200:
            print(f"  {name}: F1 {200 * np.sum(right & (flags & flag > 0)) / np.sum([right, flags & flag > 0]):.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("language")
    parser.add_argument("--test", action="store_true", help="cross-validate instead")
    parser.add_argument("--folds", type=int, default=FOLDS, help="how many of the three parts to hold out in turn")
    args = parser.parse_args()
    torch.set_num_threads(1)
    config = settings("tagged") | settings("tagged")["languages"][args.language]
    sources = [{"archive": archive, "files": r"\.conllu$"} for archive in config["archives"]]
    sentences = [sentence for source in sources for sentence in treebanks.read(args.data, source)]
    if args.test:
        return cross_validate(args.language, sentences, config, args.folds)
    return save(
        f"{args.language}/tagger",
        train(args.language, sentences, config),
        recipe="training/small_taggers.py",
        sources=f"{config['sources']}; wordfreq 3.1; simplemma's lemmas; vectors from {config['encoder']} (Apache-2.0)",
        licence="CC-BY-SA-4.0",
    )


if __name__ == "__main__":
    main()
