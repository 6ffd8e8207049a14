import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from language_samples import SAMPLES

import keyrank
from keyrank.text.detection import markers
from keyrank.text.detection.alphabets import ALPHABETS, language_by_alphabet
from keyrank.text.detection.routing import route
from keyrank.text.languages.names import codes, language_code

ENGLISH = "Heat pumps move heat from the air into the house, and they use far less power than a boiler does. "


def detected(texts):
    found = {index: language.code for language, indices in route(texts, "auto") for index in indices}
    return [found[index] for index in range(len(texts))]


@pytest.mark.parametrize("code", SAMPLES)
def test_two_sentences_give_a_language_away(code):
    assert detected([SAMPLES[code][0]]) == [code]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("bomba de calor", "es"),
        ("énergie solaire", "fr"),
        ("Der Hund bellt laut.", "de"),
        ("LA BOMBA DE CALOR CONSUME POCA ELECTRICIDAD", "es"),
        ("Энергия", "ru"),
        ("使用Python和TensorFlow训练模型", "zh"),
        ("Установите Docker Compose и Kubernetes на сервер", "ru"),
        ("A enerxía eólica é unha das fontes máis importantes de Galicia e non para de medrar", "gl"),
        ("พลังงานแสงอาทิตย์ราคาถูก", "th"),
    ],
)
def test_a_few_foreign_words_are_enough(text, code):
    assert detected([text]) == [code]


@pytest.mark.parametrize(
    "text",
    [
        *("", "123", "😀", "α β γ", "Lighthouse", "Los Angeles Lakers", "Rio de Janeiro", "El Niño"),
        *(
            "Chili con carne recipe",
            "de novo in vitro synthesis",
            "Tokyo (東京) travel guide",
            "The pancakes are to die for.",
        ),
        "iPhone 15 Pro, Galaxy S24, Xiaomi Redmi",
        "kubectl etcd grpc nginx istio traefik argocd kustomize fluentd",
        "atorvastatin metformin lisinopril amlodipine omeprazole simvastatin losartan",
        "Angela Merkel, Olaf Scholz, Friedrich Merz, Jürgen Müller",
        "Escherichia coli, Staphylococcus aureus, Pseudomonas aeruginosa",
        "https://www.lemonde.fr/les-decodeurs/article/la-crise-de-l-energie",
    ],
)
def test_short_english_stays_english(text):
    assert detected([text]) == ["en"]


def test_a_long_document_goes_by_its_body_and_not_its_head():
    french = (SAMPLES["fr"][0] + " ") * 40
    assert detected([ENGLISH * 2 + french, french[:200] + ENGLISH * 40]) == ["fr", "en"]
    code = "if (result == null) return false; " * 10
    with_code = ENGLISH * 3 + french[:900] + code + french[:900] + code + french[:900]
    assert detected([with_code]) == ["fr"]


@pytest.mark.parametrize("code", markers.built_in())
def test_marker_words_name_a_built_in_language_rightly_or_not_at_all(code):
    decision = markers.classify([SAMPLES[code][0] * 3])[0]
    assert decision == markers.UNSURE or markers.built_in()[decision - markers.BUILT_IN] == code


def test_results_do_not_depend_on_the_batch_or_the_workers():
    texts = [ENGLISH, *(text for text, _ in SAMPLES.values()), "", ENGLISH]
    extractor = keyrank.Extractor(method="tfidf")
    alone = [extractor.extract(text) for text in texts]
    assert list(extractor.extract_many(texts[::-1]))[::-1] == alone
    assert list(extractor.extract_many(texts * 40, workers=3)) == alone * 40


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.text(st.characters(max_codepoint=0xFFFF), max_size=30), max_size=4))
def test_any_text_gets_the_same_language_alone_and_in_a_batch(texts):
    assert detected(texts) == [detected([text])[0] for text in texts]


@pytest.mark.parametrize(
    ("name", "code"),
    [("auto", "auto"), ("French", "fr"), (" DE ", "de"), ("pt-BR", "pt"), ("en_GB", "en"), ("rus", "ru"), ("nb", "no")],
)
def test_codes_and_names(name, code):
    assert language_code(name) == code


def test_a_misspelled_language_gets_a_suggestion():
    with pytest.raises(ValueError, match="unknown language 'Frensh'; did you mean 'french'"):
        keyrank.Extractor(language="Frensh")


def test_every_label_of_the_library_has_a_name():
    from py3langid import rank

    assert {label for label, _ in rank("text")} - codes().keys() == {"zxx"}


def test_english_loads_no_other_language_and_no_detector():
    program = (
        "import sys, keyrank; from keyrank.text.languages.loading import load_language;"
        f"keyrank.extract({ENGLISH!r}, method='tfidf'); keyrank.extract('Lighthouse', method='tfidf');"
        "print(load_language.cache_info().currsize, 'py3langid' in sys.modules, 'Stemmer' in sys.modules)"
    )
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert output.split() == ["1", "False", "False"]


@pytest.mark.parametrize("code", [code for code in ALPHABETS if code in SAMPLES])
def test_letters_and_stop_words_name_a_language_rightly_or_not_at_all(code):
    assert language_by_alphabet((SAMPLES[code][0] + " ") * 5) in (code, None)


def test_letters_and_stop_words_settle_prose_but_not_a_neighbour_s():
    russian = "Мы думали, что это был только первый шаг, но они уже всё решили без нас, как и раньше. " * 3
    belarusian = "Мы думалі, што гэта быў толькі першы крок, але яны ўжо ўсё вырашылі без нас, как и раньше. " * 3
    english = "They went to Łódź by train, and we met the mayor of Wrocław, who said that it was fine. " * 3
    assert list(map(language_by_alphabet, (russian, belarusian, english))) == ["ru", None, None]
