"""Assigning terms, beside a linear SVM and Annif: python -m benchmarks.subjects DATA [--annif PROGRAM]"""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

import keyrank

SETS = {"keyphrases/se_cooking": 3, "keyphrases/se_travel": 3, "subjects/yso": 5}
FEW, MOST_FOR_SVM = 250, 2000
BACKENDS = {"tfidf": "", "mllm": "", "ensemble": "sources=tfidf,mllm\n"}


def svm(train: list[keyrank.LabelledDocument], texts: list[str], k: int) -> list[list[str]]:
    words, tags = TfidfVectorizer(sublinear_tf=True, stop_words="english"), MultiLabelBinarizer()
    features, answers = words.fit_transform(d.text for d in train), tags.fit_transform(d.keyphrases for d in train)
    scores = OneVsRestClassifier(LinearSVC()).fit(features, answers).decision_function(words.transform(texts))
    return tags.classes_[np.argsort(-scores)[:, :k]].tolist()


def annif(program: str, labels: dict[str, str], train: list, test: list, k: int) -> dict[str, list[list[str]]]:
    """`labels` gives each tag its label. Annif runs from its own environment, in a scratch folder."""
    number = {tag: f"<urn:tag:{index}>" for index, tag in enumerate(labels)}
    tags, found = {uri: tag for tag, uri in number.items()}, {}
    with tempfile.TemporaryDirectory() as folder:

        def run(*arguments: str) -> None:
            subprocess.run([program, *arguments], cwd=folder, check=True, capture_output=True)

        settings = "language=en\nvocab=v\nanalyzer=snowball(english)\nlimit=100\n"
        files = {
            "projects.cfg": [f"[{name}]\nbackend={name}\n{settings}{more}" for name, more in BACKENDS.items()],
            "v.tsv": [f"{number[tag]}\t{label}" for tag, label in labels.items()],
            "train.tsv": [f"{' '.join(d.text.split())}\t{' '.join(map(number.get, d.keyphrases))}" for d in train],
            "test.jsonl": [json.dumps({"text": each.text}) for each in test],
        }
        for name, lines in files.items():
            Path(folder, name).write_text("\n".join(lines) + "\n", "utf-8")
        run("load-vocab", "v", "v.tsv", "--language", "en")
        for name in BACKENDS:
            if name != "ensemble":
                run("train", name, "train.tsv", "--jobs", "1")
            run("index", name, "test.jsonl", "--limit", str(k), "--force")
            rows = map(json.loads, next(Path(folder).glob("test*annif*")).read_text("utf-8").splitlines())
            found[f"Annif's {name}"] = [[tags[f"<{each['uri']}>"] for each in row["results"]] for row in rows]
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--annif")
    arguments = parser.parse_args()
    for name, k in SETS.items():
        train, test = (keyrank.read_labelled(arguments.data / f"{name}.{part}.jsonl.gz") for part in ("train", "test"))
        texts, labels = [each.text for each in test], {tag: tag for each in train for tag in each.keyphrases}
        terms = list(labels)
        if (path := arguments.data / f"{name}.ttl.gz").exists():
            terms = keyrank.read_vocabulary(path)
            labels = {concept.uri: concept.label("en") for concept in terms.concepts}
        found = {"untrained": list(keyrank.Extractor(vocabulary=terms).extract_many(texts))}
        for size in (FEW, len(train)):
            start = time.perf_counter()
            trained = keyrank.train(
                [d.text for d in train[:size]], [d.keyphrases for d in train[:size]], vocabulary=terms
            )
            seconds = time.perf_counter() - start
            found[f"{size:,} documents"] = list(trained.extract_many(texts))
        abstracts, start = [text for text in texts if len(text) > 300] * 10, time.perf_counter()
        rate = sum(1 for _ in trained.extract_many(abstracts)) / (time.perf_counter() - start)
        print(f"{name}: trained in {seconds:.1f} s, and assigns {rate:,.0f} abstracts a second", flush=True)
        if len(train) <= MOST_FOR_SVM:
            found["linear SVM"] = svm(train, texts, k)
        if arguments.annif:
            found |= annif(arguments.annif, labels, train, test, k)
        for system, results in found.items():
            print(f"  {100 * keyrank.evaluate(test, results, k=k).micro.f1:5.1f}  {system}", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
