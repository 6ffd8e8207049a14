import dataclasses
import random

import numpy as np
import pytest
import threadpoolctl

import keyrank
from keyrank.fusion import model
from keyrank.fusion.built_in import built_in_weights
from keyrank.fusion.signals import finalists as finalist_signals
from keyrank.learning import optimizer
from keyrank.learning.network import layers_of, weight_count
from keyrank.training import Example, best_style

MINING = "Deep sea mining is disputed. Deep sea mining disturbs sediment. Critics oppose deep sea mining."
PLACES = ["Oslo", "Lima", "Cairo", "Dublin", "Nairobi", "Hanoi", "Quito", "Vienna", "Lisbon", "Prague", "Tunis", "Riga"]
THINGS = ["solar panel", "wind turbine", "water filter", "heat pump", "cargo bike", "fuel cell", "coffee grinder"]
FAULTS = ["oil leak", "short circuit", "software bug", "cracked frame", "power surge"]


def shown(text, **options):
    return [phrase.text.lower() for phrase in keyrank.extract(text, **options)]


def tickets(seed, count):
    """A team that tags only the place."""
    draw = random.Random(seed).choice
    rows = [(draw(THINGS), draw(FAULTS), draw(PLACES)) for _ in range(count)]
    texts = [
        f"The {thing} has a {fault}. We sent the {thing} to a workshop in {place}." for thing, fault, place in rows
    ]
    return texts, [[place] for *_, place in rows]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("The cost of living has risen. Families worry about the cost of living.", "cost of living"),
        ("She works at the University of Toronto.", "university of toronto"),
        ("Servers need load balancing, and load balancing is hard.", "load balancing"),
        ("We teach distributed systems. Distributed systems fail often.", "distributed systems"),
        ("She has type 2 diabetes. Type 2 diabetes is common.", "type 2 diabetes"),
        ("He has Crohn's disease. Crohn's disease is chronic.", "crohn's disease"),
    ],
)
def test_phrases_beyond_adjectives_and_nouns(text, wanted):
    assert wanted in shown(text, top_k=2)


def test_a_phrase_that_only_occurs_inside_a_better_one_is_dropped():
    assert not {"sea mining", "deep sea", "sea", "mining"} & set(shown(MINING))
    assert shown(MINING)[0] == "deep sea mining"
    assert "sea mining" in shown(MINING, drop_nested=False)


def test_scores_are_not_divided_by_the_best():
    assert keyrank.extract("It was a nice day at the office.")[0].score < 1


def test_a_long_document_ranks_more_phrases_than_its_finalists():
    text = " ".join(f"The {thing} in {place} has a {fault}{n}." for n, (thing, place, fault) in enumerate(
        (thing, place, fault) for thing in THINGS for place in PLACES for fault in FAULTS))  # fmt: skip
    found = keyrank.extract(text, top_k=200)
    assert len(found) == 200
    assert set(THINGS) <= {phrase.text for phrase in found}


def test_signals_of_a_small_text():
    text = "Solar panels\n\nWe clean the solar panels. Dust harms large solar panels."
    (signals,) = [each.signals for each in keyrank.Extractor().explain(text) if each.keyphrase.key == "solar panel"]
    expected = {"in_title": 1, "position": 0, "two_words": 1, "alone": np.log2(3), "plural_share": 1}
    expected |= {"alone_share": 2 / 3, "after_article": 1 / 3, "before_stop": 2 / 3, "sentence_weight": np.log2(11 / 6)}
    assert {name: signals[name] for name in expected} == pytest.approx(expected, abs=0.09)


def test_the_gradient_agrees_with_finite_differences(monkeypatch):
    monkeypatch.setattr(optimizer, "DROPOUT", 0.0)
    generator, sizes = np.random.default_rng(0), (3, 4, 3, 1)
    weights, rows, labels = generator.normal(size=weight_count(sizes)), generator.normal(size=(9, 3)), np.arange(9) % 2

    def loss(weights):
        first, second, last = layers_of(weights, sizes)
        hidden = np.maximum(np.maximum(rows @ first[:-1] + first[-1], 0) @ second[:-1] + second[-1], 0)
        odds = (hidden @ last[:-1] + last[-1])[:, 0]
        return np.mean(np.logaddexp(0, odds) - labels * odds)

    expected = [(loss(weights + step) - loss(weights - step)) / 2e-6 for step in 1e-6 * np.eye(len(weights))]
    assert np.allclose(optimizer.gradient_of(layers_of(weights, sizes), rows, labels, generator), expected, atol=1e-6)


def test_training_learns_a_style_repeats_and_is_saved(tmp_path):
    texts, answers = tickets(1, 20)

    def right(extractor):
        return sum(extractor.extract(text)[0].text == answer[0] for text, answer in zip(texts, answers, strict=True))

    trained = keyrank.train(*tickets(0, 40), top_k=3)
    assert right(keyrank.Extractor()) < 5
    assert right(trained) == 20
    assert np.array_equal(trained.method.weights.values, keyrank.train(*tickets(0, 40), top_k=3).method.weights.values)
    assert any(
        np.array_equal(trained.method.weights.values[1], built_in_weights(style, False).values[1])
        for style in ("phrases", "tags")
    )
    trained.save(tmp_path / "places.keyrank")
    assert keyrank.Extractor.load(tmp_path / "places.keyrank").extract(texts[0]) == trained.extract(texts[0])


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((["A heat pump."], []), {}, "1 texts but 0 lists"),
        ((["A heat pump."], [[]]), {}, "at least one text with keyphrases"),
        ((["A heat pump."], [["glacier"]]), {}, "none of the keyphrases occurs"),
        ((["A heat pump."], ["heat pump"]), {}, "must be a list"),
        ((["A heat pump."], [["heat pump"]]), {"method": "tfidf"}, "only the method 'fusion'"),
    ],
)
def test_training_refuses_what_it_cannot_learn_from(arguments, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        keyrank.train(*arguments, **options)


def test_training_keeps_to_one_blas_thread(monkeypatch):
    threads, gradient_of = set(), optimizer.gradient_of

    def recording(*arguments):
        if not threads:
            threads.update(
                each["num_threads"] for each in threadpoolctl.threadpool_info() if each["user_api"] == "blas"
            )
        return gradient_of(*arguments)

    monkeypatch.setattr(optimizer, "gradient_of", recording)
    with threadpoolctl.threadpool_limits(2, "blas"):
        keyrank.train(*tickets(0, 4))
    assert threads == {1}


def test_the_compiled_networks_agree_with_plain_numpy():
    pipeline, weights = keyrank.Extractor().pipeline, built_in_weights("phrases", False)
    ((_, batch),) = pipeline.batches(["Glaciers feed rivers. Farmers need rivers."], None)
    compiled = pipeline.ranker.model(batch.language, "phrases")
    phrases, rows = model.finalists(model.batch_inputs(batch, compiled.priors), compiled.first)

    def probability(weights, sizes, rows):
        *hidden, last = layers_of(weights, sizes)
        for layer in hidden:
            rows = np.maximum(rows @ layer[:-1] + layer[-1], 0)
        return 1 / (1 + np.exp(-(rows @ last[:-1] + last[-1])[:, 0]))

    first, second = np.split(weights.values[0, 0], [weight_count(weights.first)])
    early = probability(first, weights.first, rows[:, : finalist_signals.FIRST_WIDTH])
    assert np.allclose(np.log2(early), rows[:, finalist_signals.NAMES.index("first_round")], atol=0.09)
    assert np.allclose(probability(second, weights.second, rows), pipeline.ranker.score(batch)[phrases], atol=3e-3)


@pytest.mark.parametrize(
    "change",
    [
        lambda weights: {"values": weights.values[:, :, 1:]},
        lambda weights: {"values": weights.values * np.nan},
        lambda weights: {"first": (weights.first[0], 17, 16, 1)},
        lambda weights: {"signals": ("no_such_signal", *weights.signals[1:])},
        lambda weights: {"signals": weights.signals[::-1]},
    ],
)
def test_foreign_weights_are_refused(change):
    weights = built_in_weights("phrases", False)
    with pytest.raises(ValueError, match="weights "):
        dataclasses.replace(weights, **change(weights))


def test_weights_follow_their_signals_by_name():
    weights = built_in_weights("phrases", False)
    values = weights.values.copy()
    for row in values.reshape(-1, values.shape[2]):
        for part, sizes in zip(
            np.split(row, [weight_count(weights.first)]), (weights.first, weights.second), strict=True
        ):
            inputs = layers_of(part, sizes)[0]
            inputs[[0, 1]] = inputs[[1, 0]]
    swapped = dataclasses.replace(weights, values=values, signals=(*weights.signals[1::-1], *weights.signals[2:]))
    assert keyrank.extract(MINING, method=keyrank.Fusion(weights=swapped)) == keyrank.extract(MINING)


@pytest.mark.parametrize(
    ("gold", "style"), [(["rye sourdough starter", "cast iron pot"], "phrases"), (["sourdough", "rye"], "tags")]
)
def test_training_starts_from_the_style_that_fits(gold, style):
    text = "Sourdough bread\n\nMy rye sourdough starter is slow. I bake bread in a cast iron pot, and love sourdough."
    assert best_style([Example(text, gold)], {"top_k": 3}) == style


def test_seeds_with_nested_phrases_still_drop_words_that_say_nothing():
    found = keyrank.extract("The heat pump is a good thing.", seeds=["energy"], drop_nested=False, top_k=50)
    assert {phrase.text for phrase in found} == {"heat pump", "heat", "pump"}


def test_a_title_before_a_token_without_letters():
    assert [phrase.text for phrase in keyrank.extract("Pumps\n\n\0")] == ["Pumps"]
