import pytest

import keyrank
from keyrank.pipeline.labels import merged_by_label
from keyrank.records import TAGS
from keyrank.text.labels import dictionary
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
        ("ru", "Лужниках", "PROPN", "Лужники"),
        ("ru", "Набережных Челнах", "ADJ PROPN", "Набережные Челны"),
        ("ru", "Владимиру Путину", "PROPN PROPN", "Владимир Путин"),
        ("ru", "Фёдора Смолова", "PROPN PROPN", "Фёдор Смолов"),
        ("ru", "Эльвиры Набиуллиной", "PROPN PROPN", "Эльвира Набиуллина"),
        ("ru", "Гарри Поттера", "PROPN PROPN", "Гарри Поттер"),
        ("ru", "Александра Македонского", "PROPN PROPN", "Александр Македонский"),
        ("pl", "Ewanem McGregorem", "PROPN PROPN", "Ewan McGregor"),
        ("uk", "Олександра Георгійовича", "PROPN PROPN", "Олександр Георгійович"),
        ("ru", "Бейонсе", "PROPN", "Бейонсе"),
        ("ru", "Трампа", "PROPN", "Трамп"),
        ("ru", "Банка России", "PROPN PROPN", "Банк России"),
        ("ru", "сборная России", "ADJ PROPN", "сборная России"),
        ("ru", "деньгами", "NOUN", "деньги"),
        ("ru", "правах человека", "NOUN NOUN", "права человека"),
        ("uk", "Володимиру Зеленському", "PROPN PROPN", "Володимир Зеленський"),
        ("pl", "Donaldowi Tuskowi", "PROPN PROPN", "Donald Tusk"),
        ("pl", "Unii Europejskiej", "PROPN ADJ", "Unia Europejska"),
        ("de", "Gebäudesektors", "NOUN", "Gebäudesektor"),
        ("de", "Vereinigten Staaten", "ADJ PROPN", "Vereinigte Staaten"),
        ("tr", "kredi kartı borcumu", "NOUN NOUN NOUN", "kredi kartı borcu"),
        ("tr", "şifremi", "NOUN", "şifre"),
        ("cs", "důchodovou reformu", "ADJ NOUN", "důchodová reforma"),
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
    monkeypatch.setattr(dictionary, "lemmatizer", lambda *_: None)
    text = "Immunsystems Immunsystem"
    assert Labeller("de").label(text[:12], bytes([1]), False, text, [(0, 12), (13, 24)]) == "Immunsystem"


def test_the_text_stays_as_written():
    (found,) = keyrank.extract("Мы говорили о глобальном потеплении.", language="ru", top_k=1)
    assert (found.text, found.label) == ("глобальном потеплении", "глобальное потепление")


def test_russian_and_polish_labels_need_no_extra(monkeypatch):
    monkeypatch.setattr(dictionary, "lemmatizer", lambda *_: None)
    assert Labeller("ru").label("сетей", bytes([1]), False, "сетей", [(0, 5)]) == "сеть"
    assert Labeller("pl").label("energią", bytes([1]), False, "energią", [(0, 7)]) == "energia"


def test_the_text_is_the_dictionary_form_if_the_document_has_it():
    text = "Мы говорили о ключевой ставке. Вчера ключевая ставка выросла."
    (found,) = keyrank.extract(text, top_k=1)
    assert (found.text, found.label, len(found.spans)) == ("ключевая ставка", "ключевая ставка", 2)


@pytest.mark.parametrize(("other", "expected"), [("Смоловым", "Смолов"), ("Смоловой", "Смолова")])
def test_other_mentions_tell_a_man_s_surname_from_a_woman_s(other, expected):
    text, spans = f"Смолова {other}", [(0, 7), (8, 16)]
    assert labeller_for("ru").label("Смолова", bytes([TAGS.index("PROPN")]), False, text, spans) == expected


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
        ("Kupiłem ten odkurzacz miesiąc temu. Szczotka się zapycha.", "szczotka", "Kupi"),
        ("После матча болельщики поехали домой. Болельщики ждали матча.", "болельщик", "матч болельщики"),
        ("Вчера президент России Владимир Путин посетил завод.", "Владимир Путин", "России Владимир"),
        ("Hallitus leikkaa tukea. Ilmastonmuutos tuo vaikutuksia metsien hiilinieluihin.", "hiilinielu", "vaikutuksia"),
        ("وأضاف أن أسعار الفائدة ستنخفض عندما يستقر سعر الصرف.", "أسعار الفائدة", "ستنخفض"),
        ("ينتج المرض عن نقص الأنسولين الذي يفرزه البنكرياس.", "البنكرياس", "يفرز"),
        ("سجل الفريق هدفا وأهدر ليونيل ميسي ركلة جزاء.", "ميسي", "أهدر"),
        ("Ô nhiễm không khí tại Hà Nội đang tăng. Người dân lo ngại ô nhiễm không khí.", "ô nhiễm không khí", "tăng"),
        ("Nhân viên chăm sóc khách hàng không trả lời tin nhắn của tôi.", "tin nhắn", "hàng không"),
        ("在公开数据集上的实验表明，图像分割方法的精度很高。", "图像分割", "方法"),
        ("该模型在公开数据集上取得了很好的效果。", "数据", "集上"),
        ("本研究では、医用画像の領域分割手法を提案する。", "領域分割", "本研究"),
        ("Vláda ve středu schválila důchodovou reformu, která zvyšuje věk odchodu.", "důchodová reforma", "schvál"),
        ("Riksbanken höjde styrräntan, och ekonomer varnar för fallande bostadspriser.", "styrräntan", "höjde"),
        ("Pemerintah menaikkan harga bahan bakar, dan mahasiswa menolak kenaikan harga itu.", "harga", "menaikkan"),
        ("Η κυβέρνηση ανακοίνωσε αύξηση του μισθού. Ο πληθωρισμός μειώνει την αγοραστική δύναμη.", "δύναμη", "μειώνει"),
        ("Kritik kam von der Europäischen Union und den Vereinigten Staaten.", "Europäische Union", "Europäisch "),
        ("La sclérose en plaques est une maladie. On traite la sclérose en plaques.", "sclérose en plaques", "traite"),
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
