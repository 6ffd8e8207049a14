import gzip
import json
import random

import numpy as np
import pytest
from scipy import stats

from keyrank import Keyphrase
from keyrank.evaluation import LabelledDocument, compare, evaluate, read_labelled, read_predictions

PUMPS = LabelledDocument("a", "Heat pumps warm old houses.", ["heat pump", "old houses", "energy"])
BEES = LabelledDocument("b", "Bees make honey.", ["Honey"])
PREDICTED = [["Heat-Pumps", "heat pump", "winter", "old house"], ["bees"]]


def test_figures_worked_by_hand():
    found = evaluate([PUMPS, BEES], PREDICTED, k=4)
    assert found.micro == pytest.approx((2 / 8, 2 / 4, 4 / 12))
    assert found.macro == pytest.approx((2 / 4 / 2, 2 / 3 / 2, 4 / 7 / 2))
    assert found.map == pytest.approx((1 + 2 / 3) / 3 / 2)


@pytest.mark.parametrize(
    ("options", "precision", "recall"),
    [
        ({"k": 4, "precision_by": "returned"}, 2 / 4, 2 / 4),
        ({"k": None}, 2 / 4, 2 / 4),
        ({"k": 1}, 1 / 2, 1 / 4),
        ({"k": 4, "present_only": True}, 2 / 8, 2 / 3),
        ({"k": 4, "stemmer": None}, 1 / 8, 1 / 4),
    ],
)
def test_each_protocol(options, precision, recall):
    assert evaluate([PUMPS, BEES], PREDICTED, **options).micro[:2] == pytest.approx((precision, recall))


def test_average_precision_stops_at_the_number_of_gold_phrases():
    assert evaluate([BEES], [["bees", "honey"]]).map == 0


def test_a_document_without_gold_counts_in_micro_precision_only():
    found = evaluate([BEES, LabelledDocument("c", "", [])], [["honey"], ["wax"]], k=1)
    assert (found.micro.precision, found.macro.precision, found.map) == (0.5, 1, 1)


def test_gold_is_present_as_whole_words_or_unspaced_characters():
    document = LabelledDocument("a", "A preheated oven. 热泵很省电", ["heat", "oven", "热泵"])
    assert evaluate([document], [[]], present_only=True).gold.tolist() == [2]


def test_any_snowball_stemmer_and_unicode_form():
    document = LabelledDocument("a", "", ["chevaux rapides", "café"])
    assert evaluate([document], [["cheval rapide", "cafe\u0301"]], stemmer="French").micro.recall == 1


def test_predictions_by_id_and_as_results():
    result = Keyphrase("nectar", "honey", 1.0, "honey", ())
    assert evaluate([PUMPS, BEES], {"b": [result]}).correct.tolist() == [0, 1]


@pytest.mark.parametrize(
    ("predictions", "options", "message"),
    [
        ([["a"]], {}, "1 lists of predictions for 2"),
        ({"x": []}, {}, "no prediction has the id"),
        (["honey", "wax"], {}, "must be a list"),
        (PREDICTED, {"stemmer": "frensh"}, "did you mean 'french'"),
        (PREDICTED, {"k": 0}, "k must be"),
        (PREDICTED, {"precision_by": "return"}, "did you mean 'returned'"),
    ],
)
def test_bad_arguments(predictions, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        evaluate([PUMPS, BEES], predictions, **options)


def test_the_interval_agrees_with_scipy():
    rng, words = random.Random(0), list("abcdefghij")
    documents = [LabelledDocument(str(n), "", rng.sample(words, rng.randint(1, 5))) for n in range(200)]
    first = evaluate(documents, [[each.keyphrases[0], *rng.sample(words, 3)] for each in documents], k=3)
    second = evaluate(documents, [rng.sample(words, 3) for _ in documents], k=3)

    def lead(ours, theirs, gold, axis):
        return 2 * (ours - theirs).sum(axis) / (3 + gold).sum(axis)

    data = first.correct, second.correct, first.gold
    expected = stats.bootstrap(data, lead, paired=True, method="percentile", rng=np.random.default_rng(1))
    found = compare(first, second)
    assert found.value == pytest.approx(first.micro.f1 - second.micro.f1)
    assert found[1:] == pytest.approx(tuple(expected.confidence_interval), abs=0.005)
    assert compare(first, first, measure="map", samples=10) == (0, 0, 0)
    with pytest.raises(ValueError, match="same documents"):
        compare(first, evaluate([BEES], [[]]))


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def test_json_lines_with_titles_and_stemmed_gold(tmp_path):
    stemmed = {"keyphrases": ["univers"], "keyphrases_unstemmed": ["universities"], "stemmed": True}
    rows = (
        {"id": 1, "title": "Bees", "text": "Honey.", "keyphrases": ["honey"]},
        {"id": 2, "title": "", "text": "Universities.", **stemmed},
    )
    (tmp_path / "set.jsonl.gz").write_bytes(gzip.compress(lines(*rows).encode()))
    documents = read_labelled(tmp_path / "set.jsonl.gz")
    assert [each[:2] for each in documents] == [("1", "Bees\n\nHoney."), ("2", "Universities.")]
    assert evaluate(documents, {2: ["university"]}).correct.tolist() == [0, 1]
    assert evaluate(documents, {2: ["universities"]}, stemmer=None).correct.tolist() == [0, 1]


def test_folders_and_a_spreadsheet(tmp_path):
    for name, content in (("docsutf8/7.txt", "Bees make honey."), ("keys/7.key", "bees\r\n honey \r\n\r\n")):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(content)
    (tmp_path / "set.csv").write_text("ID,Text,Tags\n7,Bees make honey.,bees; honey\n")
    expected = [LabelledDocument("7", "Bees make honey.", ["bees", "honey"])]
    assert read_labelled(tmp_path) == read_labelled(tmp_path / "set.csv", gold_column="tags") == expected


def test_files_of_predictions(tmp_path):
    path = tmp_path / "found.jsonl"
    path.write_text(lines({"id": 1, "keyphrases": [{"text": "bees"}, "honey"]}, {"id": "b", "keyphrases": []}))
    assert read_predictions(path) == {"1": ["bees", "honey"], "b": []}
    path.write_text(lines({"id": 1, "keyphrases": []}, {"id": 1, "keyphrases": []}))
    with pytest.raises(ValueError, match="line 2: a second row"):
        read_predictions(path)
    path.write_text(lines({"id": 1, "keyphrases": [3]}))
    with pytest.raises(ValueError, match="line 1: 'keyphrases' must hold a list"):
        read_predictions(path)
