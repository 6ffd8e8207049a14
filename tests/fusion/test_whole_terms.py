"""What a reader expects of the default method's results. The expected values are model-labelled."""

import random
import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import keyrank


def shown(text, **options):
    return [phrase.text for phrase in keyrank.extract(text, **{"top_k": 20} | options)]


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("He was treated for type 1 diabetes as a child.", "type 1 diabetes"),
        ("The scan shows stage IV melanoma.", "stage IV melanoma"),
        ("She has left upper lobe pneumonia.", "left upper lobe pneumonia"),
        ("Travellers need the hepatitis A vaccine.", "hepatitis A vaccine"),
        ("The startup closed its Series B funding.", "Series B funding"),
        ("Smith & Wesson reported a loss.", "Smith & Wesson"),
        ("A report by the Institute for Fiscal Studies was leaked.", "Institute for Fiscal Studies"),
        ("She wrote to the Department of Work and Pensions.", "Department of Work and Pensions"),
        ("The Securities and Exchange Commission fined the bank.", "Securities and Exchange Commission"),
        ("It is covered by the Landlord and Tenant Act.", "Landlord and Tenant Act"),
        ("We all read War and Peace at school.", "War and Peace"),
        ("He watched Lord of the Flies.", "Lord of the Flies"),
        ("I saw Hall and Oates in Leeds, and Hall and Oates were superb.", "Hall and Oates"),
        ("Read the terms and conditions before you sign.", "terms and conditions"),
        ("Her son holds a power of attorney.", "power of attorney"),
        ("Every service runs with least privilege.", "least privilege"),
        ("The recipe calls for whole milk.", "whole milk"),
        ("They solve the Navier–Stokes equations.", "Navier–Stokes equations"),
        ("The charger has a Micro-A plug.", "Micro-A plug"),
        ("Teachers can pay into a 403(b).", "403(b)"),
        ("Our charity is a 501(c)(3).", "501(c)(3)"),
        ("The blender has a 2 year warranty.", "2 year warranty"),
        ("They offer a three month subscription.", "three month subscription"),
        ("She opened a 529 plan.", "529 plan"),
        ("Salmon is rich in omega-3 fatty acids.", "omega-3 fatty acids"),
        ("We wrote to the Office for Budget Responsibility.", "Office for Budget Responsibility"),
        ("The shop is busy on Black Friday.", "Black Friday"),
        ("My iPhone 13 Pro is cracked.", "iPhone 13 Pro"),
        ("The folding handle snapped.", "folding handle"),
        ("The door lock failed.", "door lock"),
        ("I paid for the next day delivery.", "next day delivery"),
        ("Same day pickup is free.", "Same day pickup"),
        ("We had last minute changes.", "last minute changes"),
    ],
)
def test_a_term_is_returned_whole_and_none_of_its_pieces(text, term):
    found = shown(text)
    assert term in found
    assert not [phrase for phrase in found if phrase != term and phrase in term]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("The job needs Spark and Hive.", ["Spark", "Hive"]),
        ("Trade between France and Germany grew.", ["France", "Germany"]),
        ("We watched the film Casablanca.", ["Casablanca"]),
        ("She left Paris for Berlin.", ["Paris", "Berlin"]),
        ("The next day police searched the flat.", ["police", "flat"]),
        ("These filters help remove dust.", ["filters", "dust"]),
        ("The train was late–and the driver was rude.", ["train", "driver"]),
    ],
)
def test_separate_things_stay_apart(text, names):
    assert set(names) <= set(shown(text))


@pytest.mark.parametrize("style", ["phrases", "tags"])
@pytest.mark.parametrize(
    ("text", "adjective", "noun"),
    [
        ("This isn't a trustworthy car dealer.", "trustworthy", "dealer"),
        ("We never had a truly quiet room.", "quiet", "room"),
        ("It is far from a user-friendly interface.", "user-friendly", "interface"),
        ("The flat has no clean towels or soft pillows.", "soft", "pillows"),
        ("The survey is not a source of accurate statistics.", "accurate", "statistics"),
        ("The app fails to give precise directions.", "precise", "directions"),
        ("They sent a less spacious car.", "spacious", "car"),
        ("I wouldn't call it a sturdy ladder.", "sturdy", "ladder"),
    ],
)
def test_a_negation_is_not_reversed(text, adjective, noun, style):
    found = " | ".join(shown(text, style=style))
    assert adjective not in found
    assert noun in found


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("The system does not use neural networks.", "neural networks"),
        ("It is not a phone but a rugged tablet.", "rugged tablet"),
        ("The laptop has no hard drive.", "hard drive"),
        ("I can't find the dark mode.", "dark mode"),
        ("It is not only a rugged tablet.", "rugged tablet"),
    ],
)
def test_an_adjective_that_is_not_denied_or_does_not_judge_stays(text, phrase):
    assert phrase in shown(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The lease ends on 3 March 2021, and on Friday we change the locks.", {"lease", "locks"}),
        ("After three weeks Siri forgot the alarm.", {"Siri", "alarm"}),
        ("Last year Toyota recalled the sedan.", {"Toyota", "sedan"}),
        ("Stir in 2 tbsp maple syrup.", {"maple syrup"}),
        ("Theresa May joined the night shift.", {"Theresa May", "night shift"}),
    ],
)
def test_dates_and_measures_are_left_out(text, expected):
    assert set(shown(text)) == expected


def test_a_common_word_is_a_topic_where_the_text_makes_it_one():
    assert "order" in shown("My order has not come.")
    assert "paper" in shown("The paper jams. I dried the paper, but the paper still curls in the printer.")
    assert shown("It was a good thing, and a lot of stuff about glaciers.") == ["glaciers"]


WORDS = ["solar", "panel", "heat", "pump", "wind", "farm", "of", "the", "big", "is", "Oslo", "Bank", ".", ",", "and"]


@pytest.mark.parametrize("style", ["phrases", "tags"])
@given(st.lists(st.sampled_from(WORDS), max_size=80).map(" ".join))
def test_no_result_lies_mostly_inside_the_others(style, text):
    assume(not re.search(r"\b(\w+(?: \w+)*) \1\b", text))  # Of a phrase that overlaps itself, not all spans are given.
    found = keyrank.extract(text, style=style, language="en")
    for phrase in found:
        others = [span for other in found if other is not phrase for span in other.spans]
        inside = sum(any(a <= start and end <= b for a, b in others) for start, end in phrase.spans)
        assert 2 * inside <= len(phrase.spans)
    assert keyrank.extract(text, style=style, language="en", top_k=3) == found[:3]


SUBJECTS = [
    ["glacier", "ice sheet", "meltwater", "moraine", "crevasse", "snowfall"],
    ["violin", "orchestra", "concerto", "conductor", "melody", "rehearsal"],
    ["mortgage", "interest rate", "lender", "borrower", "repayment", "credit score"],
    ["vaccine", "antibody", "immune response", "booster", "pathogen", "clinical trial"],
    ["compiler", "source code", "parser", "syntax tree", "optimizer", "linker"],
]
FRAMES = ["The {} affects the {}.", "Without the {}, a {} would change.", "We compared each {} with its {}."]


def chapter(terms, draw):
    return " ".join(draw.choice(FRAMES).format(*draw.sample(terms, 2)) for _ in range(60))


def test_every_chapter_has_its_share():
    draw = random.Random(0)
    found = shown("\n\n".join(chapter(terms, draw) for terms in SUBJECTS), top_k=15)
    counts = [len(set(terms) & set(found)) for terms in SUBJECTS]
    assert min(counts) >= 1
    assert counts[0] <= 6


def test_a_name_that_only_the_title_has_counts():
    body = " ".join(chapter(terms, random.Random(0)) for terms in SUBJECTS[2:])
    assert "Quillon" in shown(f"Quillon: A Ledger for Lenders\n\n{body}", top_k=10)


def test_tags_are_shorter_than_phrases():
    text = (
        "Sourdough starter\n\nMy rye sourdough starter smells of acetone. Can I still bake rye bread with the starter?"
    )
    words = {
        style: sum(len(each.split()) for each in shown(text, style=style, top_k=3)) for style in ("tags", "phrases")
    }
    assert words["tags"] < words["phrases"]


@pytest.mark.parametrize("options", [{"style": "tag"}, {"style": "tags", "method": "tfidf"}])
def test_a_style_that_cannot_apply_is_refused(options):
    with pytest.raises(ValueError, match="style"):
        keyrank.Extractor(**options)


def test_what_every_document_has_sinks_after_fit():
    parts = ["battery", "screen", "speaker", "charger", "keyboard", "camera", "hinge", "fan"]
    texts = [f"The Zentro is fine. I like the Zentro, but the {part} of the Zentro broke." for part in parts] * 4
    before, after = (
        {p.text: p.score for p in e.extract(texts[0])} for e in (keyrank.Extractor(), keyrank.Extractor().fit(texts))
    )
    assert after["Zentro"] < before["Zentro"] / 10
    assert after["battery"] == pytest.approx(before["battery"])


def test_a_seed_finds_a_phrase_that_the_ranker_would_drop():
    text = "Solar panels\n\nSolar panels feed the inverter, and the inverter feeds the grid. The case was near a door."
    assert shown(text, seeds=["entrance"], top_k=1) == ["door"]


def test_a_vocabulary_finds_a_term_inside_a_fixed_one():
    assert shown("It is only wear and tear.", vocabulary=["tear"]) == ["tear"]


def test_a_person_is_listed_once_by_the_full_name():
    found = shown("Imani Kowalczyk won the final. Kowalczyk led from the start, and the crowd cheered Kowalczyk.")
    assert [phrase for phrase in found if "Kowalczyk" in phrase] == ["Imani Kowalczyk"]


def test_a_surname_after_an_honorific_is_the_same_person():
    found = shown("Tomas Okonjo opened the bridge. Mr Okonjo praised the builders, and Mr Okonjo cut the ribbon.")
    assert [phrase for phrase in found if "Okonjo" in phrase] == ["Tomas Okonjo"]


def test_a_relative_who_is_named_later_is_another_person():
    found = shown("Mr Okonjo opened the bridge. Mr Okonjo thanked his daughter, Ada Okonjo. Ada Okonjo designed it.")
    assert {"Mr Okonjo", "Ada Okonjo"} <= set(found)
