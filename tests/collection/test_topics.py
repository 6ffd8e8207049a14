import pickle
import random
from collections import Counter
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import normalized_mutual_info_score

from keyrank import Extractor, Topics
from keyrank.compiled.matrix import unit_rows
from keyrank.topics import finding
from keyrank.topics.clustering import modularity, neighbour_graph
from tests.samples import tickets

TEXTS, SUBJECTS = tickets(200)
NEW_TEXTS = ["battery is flat", "where is the parcel", "forgot my password", "please refund me"]


@pytest.fixture(scope="module")
def found():
    return Extractor().topics(TEXTS, 4)


def agreement(assignments, subjects):
    return normalized_mutual_info_score(subjects, [-1 if topic is None else topic for topic in assignments])


def test_the_subjects_are_found_and_named(found):
    assert agreement(found.assignments, SUBJECTS) > 0.95
    assert [topic.documents for topic in found.topics] == [count for _, count in Counter(SUBJECTS).most_common()]
    for number, topic in enumerate(found.topics):
        assert all(found.assignments[index] == number and TEXTS[index] == text for index, text in topic.examples)
        assert SUBJECTS[topic.examples[0].id] in " ".join(topic.phrases).lower()
    assert "battery" in found.topics[0].label.lower()


def test_its_own_count_keeps_subjects_apart_and_labels_distinct():
    own = Extractor().topics(TEXTS)
    assert len(set(zip(own.assignments, SUBJECTS, strict=True))) == len(own.topics) >= 4
    assert len({topic.label.lower() for topic in own.topics}) == len(own.topics)


def test_small_topics_nest_under_broader_ones():
    many = Extractor().topics(TEXTS, 15)
    assert 1 < len(many.broader) < len(many.topics)
    for number, broad in enumerate(many.broader):
        assert broad.documents == sum(topic.documents for topic in many.topics if topic.parent == number)


def test_new_texts_are_assigned_as_the_old_were(found):
    assert found.assign(TEXTS) == found.assignments
    assert found.assign(NEW_TEXTS) == [found.assignments[SUBJECTS.index(name)] for name in sorted(set(SUBJECTS))]
    assert found.assign(["", None, "Photosynthesis in marine algae"]) == [None] * 3


def test_workers_change_nothing_in_a_collection_that_is_sampled(monkeypatch):
    monkeypatch.setattr(finding, "SAMPLE", 100)
    texts, subjects = tickets(3000)
    one, two = (Extractor().topics(iter(texts), 4, seed=3, workers=workers) for workers in (1, 2))
    assert (one.topics, one.assignments) == (two.topics, two.assignments)
    assert agreement(one.assignments, subjects) > 0.85


def test_saved_and_pickled_topics_are_the_same(found, tmp_path):
    found.save(tmp_path / "saved")
    for copy in (Topics.load(tmp_path / "saved"), pickle.loads(pickle.dumps(found))):
        assert (copy.topics, copy.assignments) == (found.topics, found.assignments)
        assert copy.assign(NEW_TEXTS) == found.assign(NEW_TEXTS)
    with pytest.raises(ValueError, match="topics"):
        Extractor.load(tmp_path / "saved")


def test_topics_that_were_saved_earlier_assign_as_they_did():
    """It fails if the table of word pieces changes, which then needs a migration."""
    saved = Topics.load(Path(__file__).parents[1] / "data" / "topics-v2.keyrank")
    texts, _ = tickets(40)
    assert saved.assign(texts) == saved.assignments
    assert [fit for _, fit in saved.assigner.stream(texts, 1)] == pytest.approx(saved.fits.tolist(), abs=0.02)


def test_a_damaged_file_is_refused_or_works(found, tmp_path):
    found.save(path := tmp_path / "saved")
    whole, generator, refused = path.read_bytes(), random.Random(0), 0
    for _ in range(60):
        place = generator.randrange(2000)
        path.write_bytes(whole[:place] + generator.randbytes(1) + whole[place + generator.randrange(2) :])
        try:
            assert len(Topics.load(path).assign(NEW_TEXTS)) == len(NEW_TEXTS)
        except ValueError:
            refused += 1
    assert refused > 30


@pytest.mark.parametrize(
    ("language", "subjects"),
    [
        ("de", ["Akku Ladegerät Strom Ladekabel Batterie", "Paket Lieferung Versand Kurier Zustellung"]),
        ("ru", ["батарея зарядка кабель аккумулятор розетка", "посылка доставка курьер почта отправка"]),
        ("et", ["aku laadija kaabel vool pistik", "pakk tarne kuller post saadetis"]),
    ],
)
def test_other_languages(language, subjects):
    generator = random.Random(0)
    texts = [", ".join(generator.sample(subjects[n % 2].split(), 3)) for n in range(60)]
    assert agreement(Extractor(language=language).topics(texts, 2).assignments, [n % 2 for n in range(60)]) == 1


@pytest.mark.parametrize("size", [1, 2, 3, 7])
def test_a_few_texts(size):
    few = Extractor().topics([*TEXTS[:size], "", None])
    assert sum(topic.documents for topic in few.topics) == size
    assert few.assignments[size:] == [None, None]


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [([], {}, "at least one text"), (TEXTS[:3], {"count": 5}, "too few"), ("one", {}, "must be a list")],
)
def test_refusals(texts, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Extractor().topics(texts, **options)


def test_the_graph_and_its_modularity_against_plain_ones():
    generator = np.random.default_rng(0)
    vectors, labels = unit_rows(generator.normal(size=(50, 8)).astype(np.float32)), generator.integers(0, 4, 50)
    graph = neighbour_graph(vectors, 5)
    nearest = {frozenset((a, b)) for a in range(50) for b in np.argsort(-vectors @ vectors[a])[1:6]}
    assert set(map(frozenset, zip(*graph.nonzero(), strict=True))) == nearest
    groups = [np.flatnonzero(labels == label).tolist() for label in range(4)]
    expected = nx.community.modularity(nx.from_scipy_sparse_array(graph), groups, resolution=1.5)
    assert modularity(graph.tocoo(), labels, 1.5) == pytest.approx(expected, abs=1e-5)
