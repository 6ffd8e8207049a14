"""Gold keyphrases, however their cells are separated."""

import csv

import pytest
from file_samples import PROSE

from keyrank.evaluation import read_labelled

GOLD = [["old boiler", "radiators"], ["cracked window", "1,000 drops"], ["garden gate"]]


def gold_of(tmp_path, cells, name="keyphrases"):
    with (tmp_path / "gold.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("text", name), *zip(PROSE, cells, strict=True)])
    return [document.keyphrases for document in read_labelled(tmp_path / "gold.csv")]


@pytest.mark.parametrize("write", [*(separator.join for separator in ("; ", ", ", ",", " | ", "\n", "\t", "；")), str])
@pytest.mark.parametrize("name", ["keyphrases", "Author Keywords"])
def test_any_separator(tmp_path, write, name):
    assert gold_of(tmp_path, map(write, GOLD), name) == GOLD


def test_among_semicolons_a_comma_is_part_of_its_phrase(tmp_path):
    assert gold_of(tmp_path, ["boiler, gas; noise", "rain, heavy", "gate; wind"]) == [
        ["boiler, gas", "noise"],
        ["rain, heavy"],
        ["gate", "wind"],
    ]


def test_a_title_is_read_once_and_long_gold_is_not_the_text(save):
    path = save("gold.csv", f"title,verdict,keyphrases\nNoise,{PROSE[0]},{'old gas boiler;' * 30}\n")
    assert read_labelled(path)[0].text == f"Noise\n\n{PROSE[0]}"
