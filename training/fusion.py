"""Train the built-in models of `fusion`: python -m training.fusion DATA [--check folds|sets]

`--check folds` cross-validates in place of training, and `--check sets` leaves one whole set out at a time. Neither
reads a test split.
"""

import argparse
import functools
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np

import keyrank
from keyrank.evaluation import LabelledDocument, evaluate, read_labelled
from keyrank.fusion.model import LENGTHS, length_of
from keyrank.fusion.training import Schedule, fit_model
from keyrank.rankers.fusion import KINDS, Fusion
from keyrank.records import Strings
from keyrank.text.languages.loading import load_language
from keyrank.training import Example, labelled_batches
from training.restore import Restorer
from training.store import save

FOLDS = 3
FROM_SCRATCH = Schedule(epochs=7, first_decay=0.5, second_decay=2.3)
BY_LENGTH = Schedule(epochs=3, first_decay=20, second_decay=35)
# For each set: its files, and how much one of its documents counts.
SETS = {
    "inspec": (["inspec.train", "inspec.validation"], 0.55),
    "duc2001": (["duc2001.train"], 5.0),
    "semeval2010": (["semeval2010.train"], 4.5),
    "kp20k": (["kp20k.train", "kp20k.validation"], 1.0),
    "stackexchange": (["stackexchange.validation"], 0.7),
    "marujo2012": (["marujo2012.train"], 0.35),
}
FOREIGN_WEIGHTS = {"marujo2012": 0.8}
"""Other languages have fewer compounds of several words, and this set's gold has many single ones."""
Sets = dict[str, list[LabelledDocument]]


def read_sets(data: Path) -> Sets:
    """With KP20k's capitals and hyphens put back, in four abstracts out of five.

    Otherwise the model would tell authors' keywords from indexers' by the spelling of the text.
    """
    sets = {
        name: [document for file in files for document in read_labelled(data / "keyphrases" / f"{file}.jsonl.gz")]
        for name, (files, _) in SETS.items()
    }
    restore = Restorer(" ".join(document.text for document in sets["inspec"] + sets["semeval2010"]))
    sets["kp20k"] = [d._replace(text=restore(d.text)) if i % 5 else d for i, d in enumerate(sets["kp20k"])]
    return sets


def examples_of(sets: Sets, kind: str) -> list[Example]:
    """Every document, some without their titles too, and shorter cuts of the long ones, which are few."""
    weights = {name: weight for name, (_, weight) in SETS.items()} | ({} if kind == "english" else FOREIGN_WEIGHTS)
    examples = [Example(d.text, d.keyphrases, weights[name]) for name, documents in sets.items() for d in documents]
    examples += [Example(d.text[: len(d.text) // 2], d.keyphrases, 3.2) for d in sets.get("duc2001", [])]
    for name in (name for name in ("inspec", "kp20k", "duc2001") if name in sets):
        examples += [
            Example(d.text.partition("\n\n")[2] or d.text, d.keyphrases, weights[name] / 3) for d in sets[name]
        ]
    for paper in sets.get("semeval2010", []):
        examples.append(Example(paper.text[:9000], paper.keyphrases, 2.0))
        if abstract := re.search(r"abstract\s(.{300,2500}?)\n", paper.text, re.IGNORECASE | re.DOTALL):
            examples.append(Example(paper.text.partition("\n")[0] + "\n\n" + abstract[1], paper.keyphrases, 1.0))
    return examples


def train_model(sets: Sets, kind: str) -> np.ndarray:
    """One model on all documents and, for English, a short fine-tuning on those of each length."""
    pipeline, examples = keyrank.Extractor(method=Fusion(), language="en").pipeline, examples_of(sets, kind)
    shared = fit_model(functools.partial(labelled_batches, pipeline, examples), None, kind == "english", FROM_SCRATCH)
    if kind != "english":
        return np.tile(shared, (LENGTHS, 1))
    tokens, _ = load_language("en").read(Strings.of([example.text for example in examples]))
    lengths = [length_of(size) for size in np.diff(tokens.offsets)]
    groups = ([each for each, own in zip(examples, lengths, strict=True) if own == length] for length in range(LENGTHS))
    return np.stack(
        [
            fit_model(functools.partial(labelled_batches, pipeline, own), shared, True, BY_LENGTH) if own else shared
            for own in groups
        ]
    )


def folds_of(name: str, documents: list[LabelledDocument]) -> np.ndarray:
    """Runs of documents, except that DUC's stories on one subject, which share their keyphrases, stay together."""
    if name != "duc2001":
        return np.arange(len(documents)) * FOLDS // len(documents)
    from scipy.cluster.hierarchy import fcluster, linkage
    from sklearn.feature_extraction.text import TfidfVectorizer

    words = TfidfVectorizer(stop_words="english").fit_transform([d.text for d in documents]).toarray()
    subjects, folds = fcluster(linkage(words, "average", "cosine"), 15, "maxclust"), np.full(len(documents), -1)
    for subject in np.argsort(-np.bincount(subjects), kind="stable"):
        folds[subjects == subject] = np.argmin(np.bincount(folds[folds >= 0], minlength=FOLDS))
    return folds


def check(sets: Sets, fold_of: Callable[[str, list[LabelledDocument]], np.ndarray]) -> None:
    """Print each set's F1@10 when held out."""
    folds = {name: fold_of(name, documents) for name, documents in sets.items()}
    predictions: dict[str, list] = {name: [None] * len(documents) for name, documents in sets.items()}
    for fold in np.unique(np.concatenate(list(folds.values()))):
        kept = {name: [d for d, f in zip(sets[name], folds[name], strict=True) if f != fold] for name in sets}
        method = Fusion(weights=np.tile(train_model(kept, "english"), (len(KINDS), 1, 1)))
        extractor = keyrank.Extractor(method=method, language="en")
        for name, documents in sets.items():
            held = np.flatnonzero(folds[name] == fold)
            for index, found in zip(held, extractor.extract_many(documents[i].text for i in held), strict=True):
                predictions[name][index] = found
    print(", ".join(f"{name} {100 * evaluate(sets[name], predictions[name], k=10).micro.f1:.2f}" for name in sets))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--check", choices=["folds", "sets"])
    args = parser.parse_args()
    sets = read_sets(args.data)
    if args.check:
        check(sets, folds_of if args.check == "folds" else lambda name, own: np.full(len(own), list(SETS).index(name)))
        return
    save(
        "fusion",
        {"weights": np.stack([train_model(sets, kind) for kind in KINDS])},
        recipe="training/fusion.py",
        sources="Training and validation splits of Inspec, DUC2001, SemEval-2010, KP20k, StackExchange and Marujo 2012",
        licence="LicenseRef-keyrank-fusion (see NOTICE)",
    )


if __name__ == "__main__":
    main()
