"""Floors of accuracy, so that a broken asset or a lost signal fails here."""

import re
from pathlib import Path

import pytest

import keyrank
from keyrank.fusion.built_in import asset_digests
from keyrank.fusion.signals.finalists import NAMES
from keyrank.storage.migrations import ASSETS_1, SIGNALS_1

LINES = (Path(__file__).parent / "texts.txt").read_text(encoding="utf-8").splitlines()[1:]
DOCUMENTS = [
    keyrank.LabelledDocument(str(row), re.sub(r"[][]", "", line).replace(" / ", "\n"), re.findall(r"\[(.*?)]", line))
    for row, line in enumerate(LINES)
]
DATA = Path(__file__).parents[1] / "data"


def f1(extractor):
    return 100 * keyrank.evaluate(DOCUMENTS, extractor.extract_many(each.text for each in DOCUMENTS)).micro.f1


@pytest.mark.parametrize(
    ("options", "floor"),
    [({}, 77), ({"style": "tags"}, 63), ({"method": "fusion-open"}, 77), ({"method": "neighborrank"}, 57)],
    ids=str,
)
def test_the_built_in_models_reach_their_floors(options, floor):
    assert f1(keyrank.Extractor(**options)) >= floor


def test_a_model_trained_with_version_1_scores_as_it_did(caplog, tmp_path):
    """The release that wrote the file gave it an F1 of 76.8 here. It was trained on `training/fusion/everyday.txt`."""
    extractor = keyrank.Extractor.load(DATA / "trained-v1.keyrank")
    assert f1(extractor) >= 76.8 - 1
    assert not caplog.records
    extractor.save(tmp_path / "again.keyrank")
    assert f1(keyrank.Extractor.load(tmp_path / "again.keyrank")) == f1(extractor)


def test_saved_models_still_have_their_signals_and_assets():
    """If this fails, saved models need a migration."""
    assert set(SIGNALS_1) <= set(NAMES)
    assert ASSETS_1.items() <= asset_digests(False).items()
