import logging

import pytest
from file_samples import texts

POLISH = "Właściciel mieszkania obiecał, że zepsuty piec zostanie naprawiony jeszcze przed świętami, ale wciąż czekamy."
RUSSIAN = "Хозяин квартиры обещал починить старый котёл до праздников, но в комнатах по-прежнему холодно."
JAPANESE = "大家さんは年末までに古いボイラーを直すと約束しましたが、部屋はまだ寒いままです。"
SAMPLES = {
    "cp1250": POLISH,
    "cp1251": RUSSIAN,
    "koi8-r": RUSSIAN,
    "cp1253": "Ο ιδιοκτήτης υποσχέθηκε να επισκευάσει τον παλιό λέβητα πριν από τις γιορτές, αλλά ακόμα περιμένουμε.",
    "cp1254": "Ev sahibi bozuk kombiyi bayramdan önce değiştireceğini söyledi, ancak odalar hala çok soğuk ve ıslak.",
    "euc-kr": "집주인은 명절 전에 낡은 보일러를 고쳐 주겠다고 약속했지만 방은 아직도 춥습니다.",
    "big5": "房東答應在過年以前修好舊的熱水器，可是我們的房間到現在還是很冷，大家都覺得不方便。",
    "euc-jp": JAPANESE,
    "cp932": JAPANESE,
    "iso-2022-jp": JAPANESE,
}


@pytest.mark.parametrize("encoding", SAMPLES)
def test_an_old_encoding_is_detected(load, encoding):
    text = SAMPLES[encoding]
    assert texts(load("note.txt", text.encode(encoding))) == [text]
    assert texts(load("rows.csv", f"id;text\n1;{text}\n".encode(encoding))) == [text]


def test_the_detected_encoding_is_named(load, caplog):
    caplog.set_level(logging.INFO, "keyrank.io")
    load("note.txt", RUSSIAN.encode("cp1251"))
    assert "read as Windows-1251" in caplog.text


@pytest.mark.parametrize("filler", ["", "<script>" + "let a = 1;\n" * 10_000 + "</script>"], ids=["near", "far"])
@pytest.mark.parametrize(
    "declaration",
    [
        '<meta charset="iso-8859-5">',
        '<meta http-equiv="Content-Type" content="text/html; charset=ISO-8859-5">',
        '<?xml version="1.0" encoding="iso-8859-5"?>',
    ],
)
def test_a_page_is_decoded_as_it_declares(load, declaration, filler):
    assert texts(load("page.html", f"{declaration}{filler}<p>Flat ж</p>".encode("iso-8859-5"))) == ["Flat ж"]
