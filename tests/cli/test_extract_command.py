import csv
import io
import json
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import keyrank
from keyrank.cli.settings import Settings
from keyrank.limits import MAX_CHARACTERS
from keyrank.rankers.registry import METHODS

TEXT = "Solar panels\n\nSolar panels turn sunlight into electricity. A home battery stores the electricity overnight."
REVIEWS = Path(__file__).parents[2] / "examples" / "reviews.csv"


@pytest.fixture
def cli(run_cli):
    Path("solar.txt").write_text(TEXT)
    return run_cli


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def as_json(keyphrases):
    return json.loads(json.dumps([phrase._asdict() for phrase in keyphrases]))


def test_the_command_gives_what_the_library_gives(cli):
    status, output, errors = cli("extract", "solar.txt", "--format", "jsonl", "--with-text", "--top-k", 3)
    assert (status, errors) == (0, "")
    assert records(output) == [{"id": "solar.txt", "keyphrases": as_json(keyrank.extract(TEXT, top_k=3)), "text": TEXT}]


def test_the_default_is_a_table_of_standard_input(cli):
    status, output, _ = cli("extract", stdin=TEXT)
    assert status == 0
    assert [line.split(None, 2)[2] for line in output.splitlines()[2:]] == [p.label for p in keyrank.extract(TEXT)]


@pytest.mark.parametrize(
    ("content", "flags"),
    [
        ('{"id": "a", "text": "Solar panels"}\n', []),
        ("id,words\na,Solar panels\n", ["--text-column", "words"]),
        ("id\ttext\na\tSolar panels\n", ["--input-format", "tsv"]),
    ],
)
def test_a_table_on_standard_input(cli, content, flags):
    (record,) = records(cli("extract", "-", "-f", "jsonl", "--with-text", *flags, stdin=content)[1])
    assert (record["id"], record["text"]) == ("a", "Solar panels")


def test_a_table_gains_one_column(cli):
    assert cli("extract", REVIEWS, "--keep-columns", "-o", "tagged.csv") == (
        0,
        "",
        f"keyrank: {REVIEWS}: the text is in column 'review'\n",
    )
    before = list(csv.DictReader(io.StringIO(REVIEWS.read_text())))
    expected = [row | {"keyphrases": "; ".join(p.label for p in keyrank.extract(row["review"]))} for row in before]
    assert list(csv.DictReader(io.StringIO(Path("tagged.csv").read_text()))) == expected


def test_a_choice_is_said_once_and_every_omission(cli):
    for name in "ab":
        Path(f"{name}.csv").write_text(f"Reviews of {name}\nid,review\n1,The lid is loose.\n")
    assert cli("extract", "?.csv")[2].splitlines() == [
        "keyrank: a.csv: left out line 1, above the table: 'Reviews of a'",
        "keyrank: a.csv: the text is in column 'review'",
        "keyrank: b.csv: left out line 1, above the table: 'Reviews of b'",
    ]
    assert cli("extract", REVIEWS, "--text-column", "review")[2] == ""


def test_many_rows_stay_in_order_on_two_workers(cli):
    texts = [f"The model{number} kettle has a folding handle." for number in range(3000)]
    Path("rows.csv").write_text("text\n" + "\n".join(texts))
    assert cli("extract", "rows.csv", "-o", "out.parquet", "--workers", 2)[0] == 0
    table = pq.read_table("out.parquet").to_pydict()
    assert table["id"] == [str(number) for number in range(1, 3001)]
    assert table["keyphrases"] == list(map(as_json, keyrank.Extractor().extract_many(texts)))


def test_failed_documents_keep_their_places(cli):
    Path("broken.pdf").write_text("no PDF")
    Path("long.txt").write_text("a" * (MAX_CHARACTERS + 1))
    Path("figures.csv").write_text("x,y\n1,2\n")
    status, output, errors = cli("extract", ".", "-f", "jsonl")
    results = records(output)
    assert status == 1
    assert [record["id"] for record in results] == ["./broken.pdf", "./figures.csv", "./long.txt", "./solar.txt"]
    assert [bool(record["keyphrases"]) for record in results] == [False, False, False, True]
    assert errors.splitlines() == [f"keyrank: {record['error']}" for record in results[:3]]


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["extrac"], "did you mean 'extract'"),
        (["extract", "soler.txt"], "did you mean 'solar.txt'"),
        (["extract", "solar.txt", "--method", "textrnk"], "did you mean 'textrank'"),
        (["extract", "solar.txt", "--topk", "3"], "--top-k"),
        (["extract", "solar.txt", "--top-k", "many"], "--top-k"),
        (["extract", "solar.txt", "--top-k", "-1"], "top_k"),
        (["extract", "solar.txt", "--workers", "0"], "--workers"),
        (["extract", "solar.txt", "--format", "json"], "did you mean 'jsonl'"),
        (["extract", "solar.txt", "--input-format", "cvs"], "did you mean 'csv'"),
        (["extract", "solar.txt", "-o", "out.xls"], "cannot write .xls"),
        (["extract", "solar.txt", "-o", "missing/out.csv"], "missing/out.csv: No such file"),
        (["extract", "solar.txt", "--vocabulary", "terms.txt"], "terms.txt"),
        (["extract", "solar.txt", "--model", "solar.txt"], "solar.txt"),
        (["extract", REVIEWS, "--text-column", "reveiw", "-f", "csv"], "did you mean 'review'"),
        (["extract", REVIEWS, "--seed-column", "prodct", "-o", "out.csv"], "did you mean 'product'"),
    ],
)
def test_a_mistake_gets_one_line_and_no_output(cli, arguments, hint):
    status, output, errors = cli(*arguments)
    assert (status, output) == (2, "")
    assert errors.count("\n") == 1
    assert hint in errors
    assert [path.name for path in Path().iterdir()] == ["solar.txt"]


@pytest.mark.parametrize("arguments", [["solar.txt"], ["."], ["link.txt"], ["-", "--exclude-file", "solar.txt"]])
def test_the_output_never_replaces_an_input(cli, arguments):
    Path("link.txt").symlink_to("solar.txt")
    status, _, errors = cli("extract", *arguments, "-o", "./solar.txt")
    assert status == 2
    assert "would overwrite the input" in errors
    assert Path("solar.txt").read_text() == TEXT


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--coreference", {"coreference": True}),
        ("--coreference solar.txt", {"coreference": True}),
        ("--coreference contextual", {"coreference": "contextual"}),
        ("--coreference=contextual", {"coreference": "contextual"}),
        ("--coreference --resolver contextual", {"coreference": "contextual"}),
        ("--no-merge-acronyms --keep-nested", {"merge_acronyms": False, "drop_nested": False}),
        ("--no-drop-nested --diversity 0 --min-words 2", {"drop_nested": False, "diversity": 0, "min_words": 2}),
        ("--seeds a --seed b --stop-words c --stop-word d", {"seeds": ["a", "b"], "stop_words": ["c", "d"]}),
        ("--exclude a --exclude-file terms", {"exclude": ["a", "solar power, PV"]}),
    ],
)
def test_only_the_flags_given_become_options(cli, monkeypatch, flags, options):
    seen = []
    monkeypatch.setattr(Settings, "extractor", lambda self: seen.append(self.options()) or keyrank.Extractor())
    Path("terms").write_text("solar power, PV\n")
    assert cli("extract", *flags.split())[0] == 0
    assert seen == [options]


def test_a_saved_extractor_keeps_what_no_flag_overrides(cli):
    keyrank.Extractor(method="textrank", top_k=1).save("saved")
    (record,) = records(cli("extract", "solar.txt", "--model", "saved", "-k", 2, "-f", "jsonl")[1])
    assert record["keyphrases"] == as_json(keyrank.extract(TEXT, method="textrank", top_k=2))


def test_each_row_has_its_own_seeds(cli):
    rows = [{"text": TEXT, "topic": "home battery; storage"}, {"text": TEXT, "topic": None}]
    output = cli("extract", "--seed-column", "Topic", "-f", "jsonl", stdin="\n".join(map(json.dumps, rows)))[1]
    expected = keyrank.Extractor().extract_many([TEXT, TEXT], seeds=[["home battery", "storage"], []])
    assert [record["keyphrases"] for record in records(output)] == list(map(as_json, expected))


def test_a_method_without_its_corpus_is_fitted_on_the_inputs(cli, monkeypatch):
    monkeypatch.setattr(keyrank.Extractor, "needs_fit", True)
    _, output, errors = cli("extract", REVIEWS, "-m", "tfidf", "-f", "jsonl")
    texts = keyrank.read(REVIEWS)
    expected = keyrank.Extractor(method="tfidf").fit(texts).extract_many(texts)
    assert "fitted on the 7 input documents" in errors
    assert [record["keyphrases"] for record in records(output)] == list(map(as_json, expected))


def test_methods_lists_every_method(cli):
    status, output, _ = cli("methods")
    assert (status, [line.split()[0] for line in output.splitlines()]) == (0, list(METHODS))
