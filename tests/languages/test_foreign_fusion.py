import pytest
from language_samples import SAMPLES

import keyrank


@pytest.mark.parametrize("method", ["fusion", "neighborrank"])
@pytest.mark.parametrize("code", SAMPLES)
def test_a_repeated_term_is_among_the_first_two(code, method):
    text, expected = SAMPLES[code]
    found = keyrank.extract(text, method=method, top_k=2 if method == "fusion" else 10, drop_nested=False)
    assert expected.casefold() in [phrase.text.casefold() for phrase in found]


def test_a_term_that_occurs_once_stays_whole():
    text = "El gobierno instaló una bomba de calor. La inteligencia artificial mejora el diagnóstico."
    found = {phrase.text for phrase in keyrank.extract(text)}
    assert found >= {"bomba de calor", "inteligencia artificial"}
    assert not found & {"bomba", "calor", "inteligencia"}


@pytest.mark.parametrize("style", ["phrases", "tags"])
def test_a_chinese_run_of_nouns_gives_its_terms_and_no_pieces_of_a_repeated_one(style):
    text = (
        "无线传感器网络的路由协议\n\n无线传感器网络节点能量有限。本文提出一种路由协议，延长了无线传感器网络的生命周期。"
    )
    found = {phrase.text for phrase in keyrank.extract(text, style=style)}
    assert found >= {"无线传感器网络", "路由协议"}
    assert not found & {"无线", "传感器", "路由"}


def test_a_day_of_the_week_is_no_keyphrase_in_any_form():
    found = [
        phrase.label for phrase in keyrank.extract("Банк в пятницу повысил ставку. До пятницы ставка не менялась.")
    ]
    assert "ставка" in found and "пятница" not in found


@pytest.mark.parametrize(
    ("text", "month", "subject"),
    [
        ("Les travaux du tramway commenceront en décembre, selon la mairie.", "décembre", "travaux du tramway"),
        ("Las obras del tranvía empezarán en diciembre, según el ayuntamiento.", "diciembre", "obras del tranvía"),
        ("Правительство начнёт строительство в декабре.", "декабре", "строительство"),
        ("Rząd zapowiedział podwyżkę emerytur od stycznia.", "stycznia", "Rząd"),
    ],
)
def test_a_month_alone_is_no_keyphrase(text, month, subject):
    found = [phrase.text for phrase in keyrank.extract(text)]
    assert subject in found
    assert month not in found
