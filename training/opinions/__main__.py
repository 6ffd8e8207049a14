"""Train the opinion model: NLTK_DATA=FOLDER python -m training.opinions DATA

A transformer learns from the labelled sentences and labels many more, and the small network learns from both.
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np

from keyrank.opinions.network import Network
from keyrank.text.languages.loading import load_language
from training import reviews
from training.opinions.corpus import Corpus, Targets
from training.opinions.sentences import SETS, Labelled, generated, read_set, training_sets, written
from training.opinions.student import fit_student
from training.opinions.teacher import Teacher, fit_teacher
from training.opinions.thresholds import choose_thresholds
from training.opinions.unlabelled import unlabelled
from training.store import packed, save

PASSES = {
    "restaurants": 3,
    "laptops": 3,
    "laptops_acos": 2,
    "food": 1.2,
    "products": 1,
    "written": 1,
    "generated": 0.25,
}
"""How often an epoch sees each labelled sentence. It sees each of the others once."""
TEACHER_SHARE = 0.4
"""Of the target for a sentence that people labelled, since they disagree with each other."""
EPOCHS = 16
COMMON_WORDS = 18_000
SOURCES = (
    "ASTE-Data-V2 (Xu et al. 2020), Laptop-ACOS (Cai et al. 2021), OATS (Chebolu et al. 2024), "
    "DMASTE (Xu et al. 2023); model-written sentences; and, labelled by a fine-tuned all-MiniLM-L12-v2: "
    f"UD English EWT, {reviews.SOURCES}, and "
    "open sets of keyphrases; the lexicons of Hu and Liu (CC BY 4.0) and VADER (MIT)"
)


def own_sets(random: Random) -> dict[str, list[Labelled]]:
    return {"written": [each for _ in range(3) for each in written(random)], "generated": generated(60_000, random)}


def model_words(corpus: Corpus) -> list[str]:
    """The commonest words, those with a sentiment, and those that the sentences often have."""
    english, counts = load_language("en"), Counter(corpus.tokens.word.tolist())
    words, zipf, polar = english.words.tolist(), english.lexicon.zipf, reviews.valences()
    common = [words[entry] for entry in np.argsort(-zipf, kind="stable")[:COMMON_WORDS]]
    seen = [corpus.words[word] for word, count in counts.items() if count >= 8]
    return list(dict.fromkeys([*common, *(word for word in words if word in polar), *seen]))


def word_features(teacher: Teacher, words: list[str]) -> np.ndarray:
    features, polar = teacher.word_features(words), reviews.valences()
    standard = (features - features.mean(0)) / features.std(0)
    return np.hstack([standard, 12 * np.array([polar.get(word, (0, 0)) for word in words])]).astype(np.float32)


def mixed_targets(sets: dict[str, list[Labelled]], corpus: Corpus, taught: Targets) -> tuple[Targets, np.ndarray]:
    """The targets and each stretch's passes, for texts that are the labelled `sets` and then the unlabelled ones.

    `taught` is for the last texts: all but the model-written ones, whose labels are used as they are.
    """
    labelled = [each for own in sets.values() for each in own]
    targets, end = corpus.gold(labelled), corpus.tokens.offsets[len(labelled)]
    start = len(corpus.tokens.tag) - len(taught.opinion)
    share = np.where(np.arange(start, len(corpus.tokens.tag)) < end, TEACHER_SHARE, 1).astype(np.float32)
    in_opinion = share * (1 - taught.opinion[:, 0]), (1 - share) * (1 - targets.opinion[start:, 0])
    shares = [share, *[in_opinion[0] / np.maximum(sum(in_opinion), 1e-6)] * 3]
    for gold, own, weight in zip(targets, taught, shares, strict=True):
        gold[start:] += (weight * (own - gold[start:]).T).T
    passes = np.repeat([PASSES[name] for name in sets], list(map(len, sets.values())))
    return targets, np.append(passes, 1)[np.minimum(corpus.text_of, len(passes))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, random = parser.parse_args().data, Random(0)
    public = training_sets(data)
    teacher = fit_teacher(public)
    others = [each.text for own in public.values() for each in own] + unlabelled(data, public, random)
    own = own_sets(Random(1))
    corpus = Corpus([each.text for sentences in own.values() for each in sentences] + others)
    targets, passes = mixed_targets(own | public, corpus, teacher.label(Corpus(others)))
    words = model_words(corpus)
    arrays = fit_student(corpus, targets, passes, words, word_features(teacher, words), EPOCHS).arrays() | packed(words)
    validation = {name: read_set(data, name, "validation") for name in SETS}
    arrays["thresholds"] = choose_thresholds(Network.of(arrays | {"thresholds": np.zeros(0, np.float32)}), validation)
    licence = "CC-BY-SA-4.0 AND LicenseRef-keyrank-opinions"
    save("en/opinions", arrays, recipe="training/opinions", sources=SOURCES, licence=licence)


if __name__ == "__main__":
    main()
