import numpy as np
import pytest

from keyrank import assets
from keyrank.records import ADJ, NOUN, PROPN, Strings
from keyrank.text.languages.loading import load_language

# Model-labelled: N is a noun, A an adjective.
SENTENCES = [
    ("The old gardener prunes the roses in spring.", "-AN--N-N-"),
    ("Wind turbines supply remote villages.", "NN-AN-"),
    ("The security checks take an hour.", "-NN--N-"),
    ("A sensor monitors engine temperature.", "-N-NN-"),
    ("The frobnicator needs a zorbular gasket.", "-N--AN-"),
    ("They sell well-known brands.", "--AN-"),
]


def coarse(text):
    tags = load_language("en").analyze([text]).tokens.tag
    return "".join("N" if tag in (NOUN, PROPN) else "A" if tag == ADJ else "-" for tag in tags)


@pytest.mark.parametrize("casing", [str, str.lower, str.upper, str.title])
@pytest.mark.parametrize(("text", "expected"), SENTENCES)
def test_nouns_and_adjectives_in_any_casing(text, expected, casing):
    assert coarse(casing(text)) == expected


def test_capitals_make_a_name_of_a_function_word_only_where_they_stand_out():
    assert coarse("Ask the WHO who won.")[2:4] == "N-"
    assert coarse("ASK WHO WON IT.") == "-----"


def test_a_long_document_is_tagged_throughout():
    text, expected = SENTENCES[0]
    assert coarse(f"{text} " * 100) == expected * 100


def test_the_compiled_network_agrees_with_plain_numpy():
    language, weights = load_language("en"), assets.load("en/tagger")
    tokens, words = language.read(Strings.of(["dogs chase red cars and cats watch small birds all day long"]))
    language.tagger.tag(tokens, words)

    shapes = [0b1_0001_0001 | (index == 0) << 7 for index in range(len(tokens.word))]  # caseless, small, letter
    rows = weights["codes"][(1 << 14) + words.entry[tokens.word]] + weights["shapes"][shapes]
    rows = np.vstack([weights["shapes"][[-1, -1]], rows, weights["shapes"][[-1, -1]]])

    def windows(matrix):
        return np.hstack([matrix[:-2], matrix[1:-1], matrix[2:]])

    def memory(values, gates):
        states = [np.zeros(16)]
        for value, gate in zip(values[:-1], gates[:-1], strict=True):
            states.append(states[-1] * (1 - gate) + value * gate)
        return np.array(states)

    read = np.maximum(windows(rows) @ weights["reading"] + weights["bias"][0], 0)
    gates = np.clip(read @ weights["gating"] + weights["bias"][1], 0, 1)
    before, after = memory(read[:, :16], gates[:, :16]), memory(read[::-1, 16:], gates[::-1, 16:])[::-1]
    mixed = np.maximum(np.hstack([read, before, after]) @ weights["mixing"] + weights["bias"][2], 0)
    assert tokens.tag.tolist() == (windows(mixed) @ weights["tagging"] + weights["bias"][3, :16]).argmax(1).tolist()


def test_a_documents_own_compounds_overrule_the_tagger():
    text = "Heat pumps outsold gas boilers. We like heat pumps. They sell a heat pump."
    assert coarse(text).startswith("NN")
    assert coarse("The pump house is old. The pump house is wet. The heart pumps blood.").endswith("-N-N-")
