import pytest

import keyrank
from keyrank.pipeline.labels import merged_by_label
from keyrank.records import TAGS
from keyrank.text.labels import labeller
from keyrank.text.labels.labeller import Labeller, labeller_for


@pytest.mark.parametrize(
    ("code", "text", "tags", "expected"),
    [
        ("ru", "глобального потепления", "ADJ NOUN", "глобальное потепление"),
        ("ru", "нейронных сетей", "ADJ NOUN", "нейронная сеть"),
        ("ru", "мировом рынке нефти", "ADJ NOUN NOUN", "мировой рынок нефти"),
        ("ru", "окружающей среды", "ADJ NOUN", "окружающая среда"),
        ("ru", "внешней политикой", "ADJ NOUN", "внешняя политика"),
        ("ru", "больших данных", "ADJ NOUN", "большие данные"),
        ("ru", "источников солнечной энергии", "NOUN ADJ NOUN", "источник солнечной энергии"),
        ("ru", "Российской Федерации", "ADJ PROPN", "Российская Федерация"),
        ("ru", "Антона Чехова", "PROPN PROPN", "Антон Чехов"),
        ("ru", "Анны Ахматовой", "PROPN PROPN", "Анна Ахматова"),
        ("ru", "Кириллом Серебренниковым", "PROPN PROPN", "Кирилл Серебренников"),
        ("uk", "штучного інтелекту", "ADJ NOUN", "штучний інтелект"),
        ("uk", "вищої освіти", "ADJ NOUN", "вища освіта"),
        ("pl", "energii słonecznej", "NOUN ADJ", "energia słoneczna"),
        ("pl", "globalnego ocieplenia", "ADJ NOUN", "globalne ocieplenie"),
        ("de", "künstlichen Intelligenz", "ADJ NOUN", "künstliche Intelligenz"),
        ("de", "neuronalen Netzen", "ADJ NOUN", "neuronales Netz"),
        ("de", "weißen Blutkörperchen", "PROPN PROPN", "weißes Blutkörperchen"),
        ("de", "Berliner Mauer", "ADJ NOUN", "Berliner Mauer"),
        ("tr", "iklim değişikliğinin", "NOUN NOUN", "iklim değişikliği"),
        ("tr", "küresel ısınmanın", "ADJ NOUN", "küresel ısınma"),
        ("tr", "oyuncuların", "NOUN", "oyuncu"),
        ("tr", "Askeri Lisesini", "ADJ NOUN", "Askeri Lisesi"),
        ("tr", "kitabın", "NOUN", "kitap"),
        ("fi", "uusissa tehtaissa", "ADJ NOUN", "uusi tehdas"),
        ("cs", "elektrárnami", "NOUN", "elektrárna"),
    ],
)
def test_dictionary_forms(code, text, tags, expected):
    own = bytes(map(TAGS.index, tags.split()))
    assert labeller_for(code).label(text, own, False, text, [(0, len(text))]) == expected


def test_without_the_dictionary_the_shortest_mention_serves(monkeypatch):
    monkeypatch.setattr(labeller, "lemmatizer", lambda *_: None)
    text = "Immunsystems Immunsystem"
    assert Labeller("de").label(text[:12], bytes([1]), False, text, [(0, 12), (13, 24)]) == "Immunsystem"


def test_the_text_stays_as_written():
    (found,) = keyrank.extract("Мы говорили о глобальном потеплении.", language="ru", top_k=1)
    assert (found.text, found.label) == ("глобальном потеплении", "глобальное потепление")


def test_forms_with_one_label_are_one_result():
    first = keyrank.Keyphrase("tehtaassa", "tehdas", 0.9, "tehta", ((20, 29),))
    other = keyrank.Keyphrase("kone", "kone", 0.5, "kone", ((30, 34),))
    second = keyrank.Keyphrase("Tehdas", "Tehdas", 0.4, "tehdas", ((0, 6),))
    assert merged_by_label([first, other, second], 5) == [first._replace(spans=((0, 6), (20, 29))), other]


@pytest.mark.parametrize(
    ("text", "wanted", "never"),
    [
        ("Rząd podniósł ceny energii. Wysokie ceny energii niszczą małe firmy.", "cena energii", "niszcz"),
        ("Уряд підвищив ціни на газ. Нові ціни турбують людей, бо ціна зростає.", "ціна", "турбу"),
        ("Hükümet asgari ücreti artırdı. Sendikalar asgari ücretin yetmediğini söylüyor.", "asgari ücret", "yetme"),
        ("تدعم الحكومة الطاقة الشمسية والطاقة النووية. ويزداد الطلب على الطاقة الشمسية.", "الطاقة النووية", "يزداد"),
        ("Bộ trưởng nói rằng bảo hiểm y tế giúp người nghèo. Bảo hiểm y tế là cần thiết.", "bảo hiểm y tế", "giúp"),
        ("목걸이가 정말 예뻐요. 목걸이를 선물로 샀는데 배송이 빨랐습니다.", "목걸이", "정말"),
        ("公司面临资金短缺的问题。由于资金短缺，公司面临裁员。", "资金短缺", "面临"),
        ("本文提出基于深度学习的算法。", "深度学习", "提出"),
        ("รัฐบาลส่งเสริมพลังงานแสงอาทิตย์ หลายครอบครัวติดตั้งแผงโซลาร์", "พลังงานแสงอาทิตย์", "ติดตั้ง"),
        ("政府能否解决问题？专家浅谈自适应控制。", "自适应控制", "浅谈"),
        ("정부는 배터리 산업을 적극적으로 지원한다.", "배터리 산업", "적극"),
        ("Президент встретился с Кириллом Серебренниковым в Москве.", "Серебренников", "встрет"),
        ("实验结果表明，图像分割的精度很高。", "图像分割", "表明"),
        ("Nehmen Sie Tabletten?", "Tablette", "Nehmen"),
    ],
)
@pytest.mark.parametrize("style", ["phrases", "tags"])
def test_boundaries(text, wanted, never, style):
    found = [each.label for each in keyrank.extract(text, style=style)]
    assert any(wanted in label for label in found)
    assert not any(never in label for label in found)


@pytest.mark.parametrize(
    ("code", "text", "seed", "expected"),
    [
        ("ru", "Собака, автомобиль, музыка.", "машина", "автомобиль"),
        ("tr", "Köpek, otomobil, müzik.", "şarkı", "müzik"),
        ("ja", "犬、自動車、音楽。", "歌", "音楽"),
        ("hi", "कुत्ता, गाड़ी, संगीत।", "गीत", "संगीत"),
    ],
)
def test_seeds_in_languages_without_a_lexicon(code, text, seed, expected):
    assert keyrank.extract(text, language=code, seeds=[seed], diversity=0.1)[0].label == expected
