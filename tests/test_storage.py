import dataclasses
import hashlib
import json
import os
import pickle
import random
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

from keyrank import Extractor, NeighborRank
from keyrank.corpus.frequencies import Corpus
from keyrank.rankers.collabrank import CollabRank
from keyrank.rankers.kemeny import Kemeny
from keyrank.rankers.registry import METHODS
from keyrank.storage import file as storage
from keyrank.storage.container import NUMBERS
from keyrank.storage.migrations import corpus_from_1
from keyrank.text.languages.loading import load_language

MAGIC = b"keyrank extractor\n"

TEXTS = [
    "The heat pump is in the old house. The house has large radiators.",
    "A heat pump needs large radiators and a small tank.",
    "The bees are in the garden. The garden has a café.",
    "The honey of the bees is in the café.",
]
NEW = "The old boiler is near the heat pump and the tank."
# Written once by Extractor(method=RANKER, top_k=3, exclude=["tank"]).fit(TEXTS).save(...). Never write it again.
VERSION_1 = Path(__file__).parent / "data" / "extractor-v1.keyrank"
RANKER = Kemeny([CollabRank(cluster_size=3), NeighborRank(t1=None)], depth=7)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "saved.keyrank"


def arrays_of(path):
    return safetensors.numpy.load(path.read_bytes()[len(MAGIC) + NUMBERS.size :])


def rewrite(path, arrays, version=1):
    """A file with any content, and a checksum that fits."""
    body = safetensors.numpy.save(arrays)
    path.write_bytes(MAGIC + NUMBERS.pack(version, len(body), hashlib.sha256(body).digest()) + body)


@pytest.mark.parametrize("method", METHODS)
def test_each_method_gives_the_same_after_loading(path, method):
    extractor = Extractor(method=method).fit(TEXTS)
    extractor.save(path)
    assert list(Extractor.load(path).extract_many([*TEXTS, NEW])) == list(extractor.extract_many([*TEXTS, NEW]))


def test_options_survive_and_may_be_overridden(path):
    vocabulary = {"array": ["mapping"], "ranker": [], "caf\ud800": ["café"]}
    ranker = Kemeny([RANKER, NeighborRank(window=np.int64(4), damping=np.float32(0.5))])
    extractor = Extractor(method=ranker, vocabulary=vocabulary, seeds=["bees"], diversity=0.25, preset="paper")
    extractor.save(path)
    assert Extractor.load(path).options == extractor.options
    assert Extractor.load(path).corpus is None
    assert Extractor.load(path, top_k=2).top_k == 2


def test_a_rankers_arrays_survive(path, monkeypatch):
    namespace = {"score": len, "__module__": "keyrank.rankers.tfidf"}
    weighted = dataclasses.make_dataclass("Weighted", ["weights"], namespace=namespace)
    weighted.__module__ = namespace["__module__"]
    monkeypatch.setattr("keyrank.rankers.tfidf.Weighted", weighted, raising=False)
    weights = np.arange(12, dtype=np.float32).reshape(3, 4).T
    storage.write_extractor(path, {"method": Kemeny([weighted(weights), weighted(2 * weights)])}, None)
    first, second = storage.read_extractor(path)[0]["method"].rankers
    np.testing.assert_array_equal(first.weights, weights, strict=True)
    np.testing.assert_array_equal(second.weights, 2 * weights, strict=True)


def test_vectors_are_found_from_another_folder(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    Path("own.vec").write_text("pump 1 0\n")
    Extractor(vectors="own.vec").save(path)
    monkeypatch.chdir(path.parent.parent)
    assert Extractor.load(path).vectors == str(path.parent / "own.vec")


def test_a_file_of_version_1_opens():
    extractor = Extractor.load(VERSION_1)
    assert (extractor.method, extractor.top_k, extractor.exclude) == (RANKER, 3, ("tank",))
    frequencies = dict(zip(extractor.corpus.words.tolist(), extractor.corpus.counts.tolist(), strict=False))
    assert (extractor.corpus.documents, frequencies["pump "], frequencies["cafe\u0301 "]) == (4, 2, 2)
    assert {phrase.text for phrase in extractor.extract(NEW)} == {"heat pump", "old boiler"}
    [(_, batch)] = extractor.pipeline.batches([*TEXTS, NEW], None)
    assert sorted(extractor.corpus.index.find(batch).tolist()) == [-1, 0, 1, 2, 3]


def test_the_users_own_object_is_refused_and_the_old_file_stays(path):
    @dataclasses.dataclass(frozen=True)
    class Own(NeighborRank):
        pass

    path.write_text("old")
    with pytest.raises(TypeError, match="cannot hold the Own object in the option 'method'"):
        Extractor(method=Kemeny([Own()])).save(path)
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda content: b"", "not an extractor"),
        (lambda content: pickle.dumps({}), "not an extractor"),
        (lambda content: content[:5], "truncated"),
        (lambda content: content[:30], "truncated"),
        (lambda content: content[:-1], "truncated"),
        (lambda content: content + b"\0", "damaged"),
        (lambda content: content[:-9] + bytes([content[-9] ^ 1]) + content[-8:], "damaged"),
        (lambda content: content.replace(MAGIC + b"\1", MAGIC + b"\3"), "newer keyrank"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(path, change, message):
    path.write_bytes(change(VERSION_1.read_bytes()))
    with pytest.raises(ValueError, match=f"saved.keyrank is .*{message}"):
        Extractor.load(path)


@pytest.mark.parametrize(
    "options",
    [
        *(json.dumps({"method": {"ranker": name, "mapping": {}}}) for name in ("Batch", "Path", "_Filtered", 3)),
        json.dumps({"method": {"ranker": "TextRank", "mapping": {"window": 10**9}}}),
        json.dumps({"method": {"array": "missing"}}),
        "[]",
        "[" * 100_000,
    ],
    ids=lambda options: options[:50],
)
def test_only_keyranks_own_rankers_are_built(path, options):
    rewrite(path, {"options": np.frombuffer(options.encode(), np.uint8)})
    with pytest.raises(ValueError, match="does not hold an extractor"):
        Extractor.load(path)


def mangled(array, rng):
    changed, kind = array.copy(), rng.randrange(6)
    if kind > 3:
        values = np.array([rng.choice([-1, 0, 1, 3, 40, 5000, 2**31 - 1, -(2**31)])])
        changed[rng.randrange(len(array))] = values.astype(array.dtype)[0]
    return [changed[1:], changed[:0], changed[None], changed.astype(np.float64), changed, changed][kind]


def test_a_crafted_file_is_refused_or_works(path):
    rng, refused, rounds = random.Random(0), 0, int(os.environ.get("KEYRANK_FUZZ_ROUNDS", 250))
    for _ in range(rounds):
        arrays = arrays_of(VERSION_1)
        name = rng.choice(sorted(arrays))
        rewrite(path, {**arrays, name: mangled(arrays[name], rng)})
        try:
            extractor = Extractor.load(path)
        except (TypeError, ValueError):
            refused += 1
        else:
            assert all(0 < phrase.score <= 1 for found in extractor.extract_many([*TEXTS, NEW]) for phrase in found)
    assert 0 < refused < rounds


def test_a_corpus_of_version_1_takes_the_keys_of_today():
    """The file is an expandrank that was fitted on these texts."""
    texts = [
        "The colour of the e-mail is grey.",
        "The color of the email and the Wi-Fi router.",
        "The wifi router has a grey colour.",
    ]
    old, new = Extractor.load(VERSION_1.with_name("spellings-v1.keyrank")), Extractor(method="expandrank").fit(texts)
    counts = dict(zip(old.corpus.words.tolist(), old.corpus.counts.tolist(), strict=False))
    assert [counts[key] for key in ("color ", "email ", "wifi ", "gray ")] == [3, 2, 2, 2]
    for before, after in zip(old.extract_many(texts), new.extract_many(texts), strict=True):
        assert {each.key: each.score for each in before} == pytest.approx({each.key: each.score for each in after})


def test_a_model_trained_with_other_assets_says_so(path, caplog):
    trained = Extractor.load(VERSION_1.with_name("trained-v1.keyrank")).method
    weights = dataclasses.replace(trained.weights, assets={"en/vectors": "0" * 64})
    Extractor(method=dataclasses.replace(trained, weights=weights)).save(path)
    assert Extractor.load(path).extract(NEW) == Extractor(method=trained).extract(NEW)
    assert "trained with another en/vectors" in caplog.text


@pytest.mark.parametrize(
    ("language", "old", "word"),
    [
        ("ru", {"что ": 9, "рынк ": 3, "рынок ": 2}, "рынками"),
        ("pl", {"się ": 9, "rynk ": 3, "rynek ": 2}, "rynkami"),
        ("uk", {"що ": 9, "водою ": 3, "вода ": 2}, "води"),
    ],
)
def test_the_counts_of_a_word_s_old_stems_are_added_up(language, old, word):
    digest = load_language(language).analyze([word]).keys.digest
    assert corpus_from_1(Corpus(10, old)).frequency(digest).tolist() == [5]
