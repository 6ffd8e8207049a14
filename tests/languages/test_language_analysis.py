import sys
import unicodedata

import pytest
import Stemmer
from hypothesis import given, settings
from hypothesis import strategies as st
from language_samples import SAMPLES

import keyrank
from keyrank import assets
from keyrank.records import TAGS
from keyrank.text.keys.singulars import composed
from keyrank.text.languages.generic import Generic
from keyrank.text.languages.loading import load_language

BUILT_IN = ["fr", "es", "pt", "de", "nl", "it"]
CODES = sorted(path.parent.name for path in assets.FOLDER.glob("*/language.toml") if path.parent.name != "generic")


def found(text, code="auto", **options):
    return keyrank.extract(text, **{"method": "tfidf", "language": code, **options})


def phrases(text, code="auto", **options):
    return [phrase.text for phrase in found(text, code, **options)]


def key(text, code):
    analysis = load_language(code).analyze([text])
    keys = analysis.keys.text.tolist()
    return composed("".join(keys[word] for word in analysis.tokens.word).strip())


def tagged(text, code):
    tokens = load_language(code).analyze([text]).tokens
    return [(text[start:end], TAGS[tag]) for start, end, tag in zip(tokens.start, tokens.end, tokens.tag, strict=True)]


@pytest.mark.parametrize("code", SAMPLES)
def test_a_text_gives_the_phrase_that_it_is_about(code):
    text, expected = SAMPLES[code]
    assert expected.casefold() in [phrase.casefold() for phrase in phrases(text, drop_nested=False)]


@pytest.mark.parametrize("code", ["fr", "ru", "vi", "el", "hi"])
def test_decomposed_accents_give_the_same_keys(code):
    text = SAMPLES[code][0]
    assert [p.key for p in found(unicodedata.normalize("NFD", text))] == [p.key for p in found(text)]


@pytest.mark.parametrize(
    ("code", "variants"),
    [
        ("fr", "panneau solaire|Panneaux solaires"),
        ("fr", "réseau neuronal|réseaux neuronaux"),
        ("fr", "lemmatiseur|lemmatiseurs"),
        ("es", "red neuronal|redes neuronales"),
        ("es", "luz|luces"),
        ("es", "paralelización|paralelizaciones"),
        ("es", "optimización genética|optimizacion genetica|optimizaciones geneticas"),
        ("es", "GPU|GPUs"),
        ("fr", "État|Etat|états"),
        ("ru", "система|систем|системами"),
        ("ru", "Лавров|Лаврова|Лаврову"),
        ("ru", "рынок|рынка"),
        ("pl", "stopa|stóp"),
        ("pt", "eleição municipal|eleições municipais"),
        ("pt", "imagem|imagens"),
        ("it", "pannello solare|pannelli solari"),
        ("it", "banca|banche"),
        ("it", "termovalorizzatore|termovalorizzatori"),
        ("de", "Wärmepumpe|Wärmepumpen"),
        ("de", "erneuerbare Energie|erneuerbaren Energien|erneuerbarer Energien"),
        ("de", "Haus|Häuser|Hauses"),
        ("de", "Pumpspeicherwerk|Pumpspeicherwerke|Pumpspeicherwerken|Pumpspeicherwerks"),
        ("nl", "zonnepaneel|zonnepanelen"),
        ("nl", "auto|auto's"),
        ("nl", "warmtepomp|warmtepompen"),
        ("ru", "солнечная энергия|солнечной энергии|Солнечную энергию"),
        ("ru", "учёный|ученый"),
        ("zh", "機器學習|机器学习"),
        ("tr", "Türkiye|Türkiye'nin"),
        ("ar", "الطاقة|الطَّاقَة|طاقة"),
    ],
)
def test_variants_share_a_key(code, variants):
    assert len({key(variant, code) for variant in variants.split("|")}) == 1


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("fr", "université univers cours cour"),
        ("es", "casa caso país año ano"),
        ("it", "casa caso"),
        ("de", "Spiel Spieler"),
    ],
)
def test_different_words_keep_their_keys(code, words):
    assert len({key(word, code) for word in words.split()}) == len(words.split())


@pytest.mark.parametrize(("code", "stemmer", "word"), [("ru", "russian", "книгами"), ("fi", "finnish", "taloissa")])
def test_generic_keys_are_snowball_stems(code, stemmer, word):
    assert key(word, code) == Stemmer.Stemmer(stemmer).stemWord(word) != word


def test_an_elided_article_is_a_token_of_its_own_and_a_link_stays_inside():
    assert [token for token, _ in tagged("L’eau d'aujourd'hui", "fr")] == ["L’", "eau", "d'", "aujourd'hui"]
    assert "taux d'intérêt" in phrases("Le taux d'intérêt a baissé. La banque a relevé son taux d'intérêt.")
    assert tagged("la instal·lació", "ca")[1][0] == "instal·lació"


def test_sentences_end_at_each_script_s_own_stop():
    for code, text in [("hi", "सौर ऊर्जा। पवन ऊर्जा।"), ("ur", "شمسی توانائی۔ پن بجلی۔"), ("zh", "风能。水能。")]:
        assert load_language(code).analyze([text]).tokens.sentence[-1] == 1


def test_a_heading_in_a_script_without_capitals_ends_at_its_line():
    text = "जलवायु में परिवर्तन\nखेती पर इसका असर हर साल बढ़ रहा है और किसान इससे बहुत परेशान हैं।"
    assert phrases(text) and not any("परिवर्तन खेती" in phrase for phrase in phrases(text))


def test_repeated_parts_of_runs_are_candidates():
    text = "Pampu joto hupasha nyumba. Pampu joto huokoa pesa."
    language = load_language("sw")
    analysis = language.analyze([text])
    mentions, tokens = language.chunks(analysis, 5, False), analysis.tokens
    spans = zip(tokens.start[mentions.start], tokens.end[mentions.end - 1], strict=True)
    expected = ["Pampu joto", "Pampu joto hupasha nyumba", "Pampu joto", "Pampu joto huokoa pesa"]
    assert [text[start:end] for start, end in spans] == expected


@pytest.mark.parametrize("code", ["zh", "ja"])
def test_chinese_and_japanese_gain_no_spaces(code):
    text = SAMPLES[code][0]
    for phrase in found(text) + found(text[:3] + "\n" + text[3:]):
        assert " " not in phrase.text + phrase.key


def test_a_segmenter_leaves_addresses_and_latin_terms_whole():
    text = "😀我们用C++写编译器，见 https://example.com/a 。"
    assert {"C++", "编译器", "https://example.com/a"} <= {token for token, _ in tagged(text, "zh")}
    assert not any("example" in phrase for phrase in phrases(text, "zh"))


def test_one_ideograph_is_a_word():
    assert phrases("猫が好きです。猫はかわいい。") == ["猫"]


def test_japanese_without_a_break_may_be_long():
    assert phrases("風力発電の" * 5000, "ja") == ["風力発電"]


def test_korean_particles_come_off():
    assert tagged("AI는 정부의 민주주의", "ko") == [
        *(("AI", "PROPN"), ("는", "OTHER"), ("정부", "NOUN"), ("의", "OTHER"), ("민주주의", "NOUN"))
    ]


@pytest.mark.parametrize(("code", "module"), [("zh", "rjieba"), ("ja", "sudachipy"), ("ja", "sudachidict_small")])
def test_a_missing_segmenter_names_its_extra(monkeypatch, code, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=f"'{code}' extra"):
        Generic(code).analyze([SAMPLES[code][0]])


def test_a_language_without_support_is_not_read_as_english():
    language = load_language("sw")
    assert (language.name, language.vectors) == ("Swahili", None)
    assert key("vitabus", "sw") == "vitabus"


@pytest.mark.parametrize(
    ("code", "text", "seed", "expected"),
    [
        ("fr", "Le médecin aime la guitare. La voiture est dans le jardin.", "musique", "guitare"),
        ("de", "Der Arzt mag die Gitarre. Das Auto steht im Garten.", "Fahrzeug", "Auto"),
        ("es", "La guitarra está en el coche. El jardín es del médico.", "hospital", "médico"),
    ],
)
def test_seeds_work_by_meaning(code, text, seed, expected):
    assert phrases(text, code, seeds=[seed])[0] == expected


def test_seeds_without_vectors_are_refused():
    with pytest.raises(ValueError, match="no word vectors for Estonian"):
        found("Päikesepaneelid toodavad elektrit.", language="et", seeds=["päike"])


def test_the_user_s_terms_match_in_any_form():
    assert not any("энерги" in phrase for phrase in phrases(SAMPLES["ru"][0], stop_words=["энергия"]))
    assert phrases(SAMPLES["ja"][0], vocabulary=["電気自動車"]) == ["電気自動車"]


@pytest.mark.parametrize("code", CODES)
def test_every_language_loads_and_takes_empty_texts(code):
    assert list(keyrank.Extractor(method="tfidf", language=code).extract_many(["", " .", "\ud800"])) == [[], [], []]


@settings(max_examples=120, deadline=None, derandomize=True)
@given(
    st.sampled_from([*BUILT_IN, "ru", "tr", "ko", "zh", "ja", "sw"]),
    st.text("aáeßsx'- \n.1я한는猫のアー㍿😀", max_size=40),
)
def test_tokens_are_in_order_and_results_come_from_the_text(code, text):
    tokens = load_language(code).analyze([text]).tokens
    edges = [edge for span in zip(tokens.start.tolist(), tokens.end.tolist(), strict=True) for edge in span]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
    for phrase in found(text, code):
        assert "".join(phrase.text.split()).replace("-", "") in "".join(text.split()).replace("-", "")
