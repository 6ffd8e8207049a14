import csv
import json
import pickle
import random
from pathlib import Path

import numpy as np
import pytest

import keyrank
from keyrank.cli.app import run
from keyrank.pipeline import sections, steps
from keyrank.storage.container import reading_file, write_file
from keyrank.vocabulary.concepts import Concept, Vocabulary
from tests.samples import tickets

TEXTS, SUBJECTS = tickets(120)
TEAMS = {"battery": "Hardware", "delivery": "Logistics", "password": "Accounts", "refund": "refund", "new": "warranty"}
TERMS = Vocabulary([Concept(f"urn:{name}", {"en": label}, {}) for name, label in TEAMS.items()])


@pytest.fixture(scope="module")
def trained():
    return keyrank.train(TEXTS, [[f"urn:{subject}"] for subject in SUBJECTS], vocabulary=TERMS)


def test_a_term_that_the_text_lacks_is_assigned(trained):
    first = trained.extract("The courier has not brought my parcel.")[0]
    assert first._replace(score=1) == ("Logistics", "Logistics", 1, "logistics", (), "urn:delivery")
    texts, subjects = tickets(60, seed=1)
    found = [own[0] for own in trained.extract_many(texts)]
    assert [each.label for each in found] == [TEAMS[subject] for subject in subjects]
    assert np.mean([each.score for each in found]) > 0.8


def test_a_term_in_the_text_has_its_spans_and_one_without_examples_is_found(trained):
    found = {each.label: each.spans for each in trained.extract("Refunds under the warranty")}
    assert (found["refund"], found["warranty"]) == (((0, 7),), ((18, 26),))
    assert trained.extract("") == trained.extract("?!") == []


def test_labels_and_uris_teach_the_same(trained, caplog):
    by_label = keyrank.train(TEXTS, [[TEAMS[subject].upper(), "other"] for subject in SUBJECTS], vocabulary=TERMS)
    assert by_label.extract(TEXTS[0]) == trained.extract(TEXTS[0])
    assert "120 of 240 tags are not in the vocabulary, such as 'other'" in caplog.text
    with pytest.raises(ValueError, match="none of the texts' tags"):
        keyrank.train(TEXTS[:1], [["other"]], vocabulary=TERMS)


@pytest.mark.parametrize("size", [1, 2, 9])
def test_a_few_examples(size):
    few = keyrank.train(TEXTS[:size], [[subject] for subject in SUBJECTS[:size]], vocabulary=iter(TEAMS))
    assert few.extract("My password is wrong.")[0].label == "password"


def test_a_batch_is_as_its_texts_alone(trained):
    texts = [*TEXTS[:30], "", "Die Batterie ist leider schon wieder leer und lädt nicht mehr."]
    assert list(trained.extract_many(texts)) == list(map(trained.extract, texts))


def test_options(trained):
    assert "Hardware" not in [each.label for each in trained.with_options(exclude=["hardware"]).extract("Dead battery")]
    assert [each.label for each in trained.with_options(min_score=0.5).extract("Dead battery")] == ["Hardware"]
    with pytest.raises(ValueError, match="no seeds or diversity"):
        trained.with_options(diversity=0.5)


def test_a_text_in_sections(trained, monkeypatch):
    for module in (steps, sections):
        monkeypatch.setattr(module, "SECTION_CHARACTERS", 300)
    text = "The refund never came. " * 50
    assert [text[start:end] for start, end in trained.extract(text)[0].spans] == ["refund"] * 50


def test_saved_and_pickled(trained, tmp_path):
    trained.save(tmp_path / "saved")
    for copy in (keyrank.Extractor.load(tmp_path / "saved"), pickle.loads(pickle.dumps(trained))):
        assert list(copy.extract_many(TEXTS)) == list(trained.extract_many(TEXTS))


def test_a_vocabulary_that_was_saved_earlier_assigns_as_it_did():
    saved = keyrank.Extractor.load(Path(__file__).parents[1] / "data" / "vocabulary-v2.keyrank")
    assert [own[0].label for own in saved.extract_many(TEXTS)] == [TEAMS[subject] for subject in SUBJECTS]


def test_a_file_with_wrong_arrays_is_refused(trained, tmp_path):
    trained.save(path := tmp_path / "saved")
    with reading_file(path, "extractor") as (_, options, arrays):
        names = [name for name in arrays if name.startswith("assigner.")]
    for name in names:
        changes = [arrays[name][:-1], arrays[name].astype(np.float64)]
        if arrays[name].dtype == np.int32:
            changes.append(arrays[name].copy())
            changes[-1][random.Random(0).randrange(len(arrays[name]))] = 10**6
        for changed in changes:
            write_file(path, "extractor", options, arrays | {name: changed})
            with pytest.raises(ValueError, match="does not hold an extractor"):
                keyrank.Extractor.load(path)


def test_train_extract_and_evaluate_by_uri(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    rows = [{"id": n, "text": text, "subjects": [f"urn:{SUBJECTS[n]}"]} for n, text in enumerate(TEXTS)]
    Path("gold.jsonl").write_text("\n".join(map(json.dumps, rows)))
    Path("terms.tsv").write_text("".join(f"<urn:{name}>\t{label}\n" for name, label in TEAMS.items()))
    assert run(["train", "gold.jsonl", "--vocabulary", "terms.tsv", "-o", "model"]) == 0
    assert run(["train", "gold.jsonl", "--vocabulary-from-gold", "-o", "other"]) == 2
    for name in ("out.csv", "out.jsonl", "out.parquet", "out.xlsx"):
        assert run(["extract", "gold.jsonl", "--model", "model", "-k", "1", "-o", name]) == 0
        capsys.readouterr()
        assert run(["evaluate", "gold.jsonl", "--predictions", name, "-k", "1", "-f", "jsonl"]) == 0
        assert json.loads(capsys.readouterr().out)["micro"]["f1"] == 1
    assert next(csv.DictReader(Path("out.csv").read_text().splitlines()))["uris"] == f"urn:{SUBJECTS[0]}"


def test_a_vocabulary_from_the_gold(tmp_path):
    rows = [{"text": text, "keyphrases": [TEAMS[subject]]} for text, subject in zip(TEXTS, SUBJECTS, strict=True)]
    (tmp_path / "gold.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert run(["train", str(tmp_path / "gold.jsonl"), "--vocabulary-from-gold", "-o", str(tmp_path / "model")]) == 0
    assert keyrank.Extractor.load(tmp_path / "model").extract("I forgot my password")[0].label == "Accounts"


def test_a_name_inside_a_longer_name_of_its_concept_is_one_mention():
    text = "The power grid failed. Subsidies for the power grid were cut."
    grid, subsidies = keyrank.extract(text, vocabulary={"power grid": ["grid"], "subsidies": []})
    assert (grid.spans, subsidies.spans) == (((4, 14), (41, 51)), ((23, 32),))
    assert subsidies.score > 0.01
