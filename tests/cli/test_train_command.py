import json
from pathlib import Path

import pytest

PLACES = ["Oslo", "Lima", "Cairo", "Dublin", "Nairobi", "Hanoi"]
THINGS = ["solar panel", "wind turbine", "water filter", "heat pump"]


@pytest.fixture
def cli(run_cli):
    rows = [f"The {thing} broke. We sent the {thing} to {place}.,{place}" for thing in THINGS for place in PLACES]
    Path("tagged.csv").write_text("\n".join(["text,tags", *rows, "Nobody has tagged this pump yet.,"]))
    return run_cli


def test_a_trained_model_ranks_as_the_team_does_and_keeps_its_options(cli):
    status, _, messages = cli("train", "tagged.csv", "--gold-column", "tags", "--top-k", "1", "-o", "team.keyrank")
    assert (status, "trained on 24 documents" in messages) == (0, True)
    text = "The fuel cell broke. We sent the fuel cell to Vienna."
    _, output, _ = cli("extract", "--model", "team.keyrank", "--format", "jsonl", stdin=text)
    assert [phrase["text"] for phrase in json.loads(output)["keyphrases"]] == ["Vienna"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "team.keyrank"], "keyphrases"),
        (["--gold-column", "tags", "-o", "tagged.csv"], "tagged.csv"),
        (["--gold-column", "tags", "--method", "rake", "-o", "team.keyrank"], "only the method 'fusion'"),
    ],
)
def test_a_refusal_writes_nothing(cli, arguments, message):
    before = Path("tagged.csv").read_text()
    status, _, messages = cli("train", "tagged.csv", *arguments)
    assert (status, message in messages) == (2, True)
    assert (Path("tagged.csv").read_text(), Path("team.keyrank").exists()) == (before, False)
