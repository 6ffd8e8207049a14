import csv
import io
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import load_file

import keyrank
from keyrank import assets
from keyrank.assets import stored_words
from keyrank.cli.app import run
from keyrank.compiled import kernel
from keyrank.opinions import network as net
from keyrank.text.languages.loading import load_language

OPINIONS = keyrank.Extractor(style="opinions")
SENTENCE = "the staff was not very rude , but great food . no hot water I can't log in é 😀 \n and slow never came"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("There was no hot water.", ("no hot water", "negative", "hot water")),
        ("Sadly, the battery drains fast.", ("battery drains fast", "negative", "battery")),
        ("I can't log in.", ("can't log in", "negative", None)),
        ("Easy to use and no ads.", ("Easy to use", "positive", None)),
        ("It has great sound.", ("great sound", "positive", "sound")),
        ("The rooms were not clean.", ("rooms were not clean", "negative", "room")),
    ],
)
def test_statements(text, expected):
    assert expected in [(each.text, each.polarity, each.aspect) for each in OPINIONS.extract(text)]


def test_word_order_and_tense_do_not_change_a_key_and_negation_does():
    def key(text):
        (statement,) = OPINIONS.extract(text)
        return statement.key

    assert key("Rude staff.") == key("The staff was rude.") == key("The staff is very rude.")
    assert key("The app crashed.") == key("The app crashes.")
    assert key("The staff was helpful.") != key("The staff was not helpful.")


def test_one_opinion_of_two_aspects():
    assert {each.aspect for each in OPINIONS.extract("The food and the service were excellent.")} == {"food", "service"}


def test_a_fact_is_no_opinion():
    assert OPINIONS.extract("We stayed for three nights in March. The hotel is on Main Street.") == []


@given(st.lists(st.lists(st.sampled_from(SENTENCE.split(" ")), max_size=150).map(" ".join), max_size=4))
def test_spans_hold_their_parts_and_a_batch_is_as_its_texts_alone(texts):
    english = OPINIONS.with_options(language="en")
    together = list(english.extract_many(texts))
    assert together == list(map(english.extract, texts))
    for statement in (each for found in together for each in found):
        for (start, end), parts in zip(statement.spans, statement.opinions, strict=True):
            assert all(start <= part[0] < part[1] <= end for part in parts if part)


@kernel
def outputs_of(tokens, words, network, vectors):
    space = net.new_workspace()
    net.read_stretches(tokens, tokens.offsets, net.word_rows(words, network, vectors), network, space)
    return space.outputs[: len(tokens.tag)]


def test_the_network_against_plain_numpy():
    arrays, english = load_file(assets.FOLDER / "en/opinions.safetensors"), load_language("en")
    analysis = english.analyze(["The staff was not very friendly, but the food is great"])
    tokens, known, words = analysis.tokens, stored_words(arrays).tolist(), analysis.words.text.tolist()
    states = arrays["rows"][[known.index(words[word]) for word in tokens.word]] * arrays["scale"]
    states = states + arrays["tags"][tokens.tag] + arrays["shapes"][tokens.flags % net.SHAPES]
    for block in range(net.BLOCKS):
        padded = np.pad(states, ((1, 1), (0, 0)))
        mixed = sum(padded[k : k + len(states)] * arrays["filters"][block, k] for k in range(3))
        hidden = (mixed @ arrays["widen"][block] + arrays["widen_bias"][block]).clip(0, net.CEILING)
        for columns, rows in zip(np.split(np.arange(net.STATE), 2), (hidden, hidden[::-1]), strict=True):
            state = 0
            for row in rows:
                row[columns] = state = state + row[columns] / net.CEILING * (row[columns + net.STATE] - state)
        states = states + hidden @ arrays["narrow"][block] + arrays["narrow_bias"][block]
    found = outputs_of(tokens, analysis.words, net.Network.of(arrays), english.vectors)
    assert found == pytest.approx(states @ arrays["heads"] + arrays["heads_bias"], abs=2e-3)


def test_another_language_is_named_and_not_guessed_at():
    french = "Le personnel était désagréable et la chambre était sale."
    with pytest.raises(ValueError, match="French"):
        OPINIONS.extract(french)
    with pytest.warns(UserWarning, match="French"):
        assert [len(found) for found in OPINIONS.extract_many([french, "Rude staff."])] == [0, 1]
    with pytest.warns(UserWarning, match="1 in French"):
        assert OPINIONS.summarize([french, "Rude staff."]).phrases[0].share == 1


@pytest.mark.parametrize("options", [{"language": "de"}, {"seeds": ["a"]}, {"method": "rake"}, {"vocabulary": ["a"]}])
def test_options_that_do_not_apply(options):
    with pytest.raises(ValueError, match="style"):
        keyrank.Extractor(style="opinions", **options)


def test_a_summary_counts_aspects():
    texts = ["Rude staff.", "The staff was rude.", "Friendly staff, great pool."]
    staff, pool = OPINIONS.summarize(texts).phrases
    assert (staff.key, staff.documents, staff.positive, staff.negative, pool.key) == ("staff", 3, 1, 2, "pool")
    assert [each.documents for each in staff.statements] == [2, 1]
    assert [(each.key, each.documents) for each in OPINIONS.summarize(texts, polarity="negative").phrases] == [
        ("staff", 2)
    ]


def test_statements_reach_files_and_frames(tmp_path, capsys):
    (source := tmp_path / "in.txt").write_text(text := "Rude staff, great pool.")
    assert run(["extract", str(source), "--style", "opinions", "-f", "jsonl"]) == 0
    written = json.loads(capsys.readouterr().out)["keyphrases"]
    assert {each["aspect"]: each["polarity"] for each in written} == {"staff": "negative", "pool": "positive"}
    assert {"aspect": [5, 10], "opinion": [0, 4]} in [each["opinions"][0] for each in written]
    assert run(["extract", str(source), "--style", "opinions", "-f", "csv"]) == 0
    (row,) = csv.DictReader(io.StringIO(capsys.readouterr().out))
    assert (row["negative"], row["positive"]) == ("Rude staff", "great pool")
    (cell,) = keyrank.extract_column(pd.Series([text]), OPINIONS)
    assert [each["key"] for each in cell] == [each["key"] for each in written]
