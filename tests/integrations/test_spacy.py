import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import keyrank
from keyrank import Extractor

spacy = pytest.importorskip("spacy")
from spacy.tokens import Doc  # noqa: E402

import keyrank.integrations.spacy  # noqa: E402
from keyrank.records import TAGS  # noqa: E402
from keyrank.text.languages.loading import load_language  # noqa: E402
from keyrank.text.spacy_analyzer import DocAnalyzer, ParsedText  # noqa: E402

TEXTS = ["😀 Solar panels feed the air-source heat pump.", "", "The gas boiler broke.\n\nGas boilers do."]


def keys(keyphrases):
    return {phrase.key for phrase in keyphrases}


def contrary_pipeline():
    """Calls "boiler" a verb, which the built-in tagger does not."""
    nlp = spacy.blank("en")
    nlp.add_pipe("attribute_ruler").add([[{"LOWER": {"IN": ["boiler", "boilers"]}}]], {"POS": "VERB"})
    return nlp


def test_a_pipelines_tags_replace_the_built_in_ones():
    extractor = pickle.loads(pickle.dumps(Extractor(method="tfidf", analyzer=contrary_pipeline())))
    results = list(extractor.extract_many([*TEXTS, "A \ud800 gas boiler."], workers=2))
    assert keys(Extractor(method="tfidf").extract(TEXTS[2])) == {"gas boiler"}
    assert [keys(found) for found in results[1:]] == [set(), {"gas"}, {"gas"}]
    assert results[0] == Extractor(method="tfidf").extract(TEXTS[0])


def test_tags_are_carried_over_by_position():
    words = ["Its", "well", "-", "built", "heat", "-", "pump", "of", "rising", "  ", "used", "cars"]
    pos = ["PRON", "ADV", "PUNCT", "VERB", "NOUN", "PUNCT", "NOUN", "ADP", "VERB", "SPACE", "VERB", "NOUN"]
    fine = ["PRP$", "RB", "HYPH", "VBN", "NN", "HYPH", "NN", "IN", "VBG", "_SP", "VBN", "NNS"]
    spaces = [word not in ("well", "-", "heat", "  ") for word in words]
    doc = Doc(spacy.blank("en").vocab, words, spaces, pos=pos, tags=fine)
    analysis = load_language("en").analyze([ParsedText.of(doc)], DocAnalyzer())
    assert [TAGS[tag] for tag in analysis.tokens.tag] == ["DET", "ADJ", "NOUN", "LINK", "GERUND", "PARTICIPLE", "NOUN"]


def test_a_doc_is_not_parsed_again():
    doc = contrary_pipeline()(TEXTS[2])
    assert keys(Extractor(method="tfidf", analyzer=doc).extract(doc.text)) == {"gas"}
    assert keys(Extractor(method="tfidf", analyzer=spacy.blank("en")).extract(ParsedText.of(doc))) == {"gas"}
    with pytest.raises(ValueError, match="not the text that was passed in"):
        Extractor(analyzer=doc).extract("Another text.")


@pytest.mark.parametrize("analyzer", ["en_core_web_sm", str.split, 3])
def test_what_is_no_pipeline_is_refused(analyzer):
    with pytest.raises(TypeError, match="must be a spaCy pipeline"):
        Extractor(analyzer=analyzer)


@pytest.mark.parametrize("processes", [1, 2])
def test_the_component_gives_what_the_extractor_gives(processes):
    nlp = contrary_pipeline()
    nlp.add_pipe("keyrank", config={"top_k": 3, "options": {"exclude": ["solar panels"]}})
    extractor = Extractor(top_k=3, exclude=["solar panels"], analyzer=contrary_pipeline(), language="en")
    expected = list(extractor.extract_many(TEXTS))
    docs = list(nlp.pipe(TEXTS * 2, n_process=processes, batch_size=2))
    assert [doc._.keyphrases for doc in docs] == expected * 2
    mentions = [(span.start_char, span.end_char, span.label_) for span in docs[2].spans["keyphrases"]]
    assert mentions == [(*span, phrase.label) for phrase in expected[2] for span in phrase.spans]
    assert nlp.make_doc("Not processed")._.keyphrases is None


def fitted_pipeline():
    nlp = spacy.blank("en")
    nlp.add_pipe("keyrank").extractor = Extractor(method="expandrank", top_k=1).fit(TEXTS)
    return nlp


def test_a_fitted_component_survives_bytes_and_pickling():
    nlp, fresh = fitted_pipeline(), spacy.blank("en")
    fresh.add_pipe("keyrank")
    for copy in (fresh.from_bytes(nlp.to_bytes()), pickle.loads(pickle.dumps(nlp))):
        assert copy.get_pipe("keyrank").extractor.corpus.documents == len(TEXTS)
        assert copy(TEXTS[0])._.keyphrases == nlp(TEXTS[0])._.keyphrases


def test_a_saved_pipeline_loads_through_the_entry_point(tmp_path):
    fitted_pipeline().to_disk(tmp_path / "saved")
    installed = tmp_path / "keyrank-0.dist-info"  # As an installer leaves it, in case the tests run from the source.
    installed.mkdir()
    (installed / "METADATA").write_text("Name: keyrank\nVersion: 0\n")
    (installed / "entry_points.txt").write_text(
        "[spacy_factories]\nkeyrank = keyrank.integrations.spacy:make_component"
    )
    script = "import spacy; print([phrase.key for phrase in spacy.load('saved')('The gas boiler broke.')._.keyphrases])"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True)
    assert output == "['gas boiler']\n"


def test_the_pipelines_error_handler_gets_the_document_that_fails():
    class Fussy:
        def score(self, batch):
            if "boiler" in batch.words.text.tolist():
                raise ValueError("no boilers")
            return batch.candidates.count

    nlp, failed = spacy.blank("en"), []
    nlp.add_pipe("keyrank").extractor = keyrank.Extractor(method=Fussy())
    texts = ["A heat pump.", "A boiler.", "A roof."]
    with pytest.raises(ValueError, match="no boilers"):
        list(nlp.pipe(texts))
    nlp.set_error_handler(lambda name, _, docs, error: failed.append((name, docs[0].text, str(error))))
    assert [doc.text for doc in nlp.pipe(texts)] == texts[::2]
    nlp(texts[1])
    assert failed == [("keyrank", texts[1], "no boilers")] * 2


def test_a_config_override_changes_that_option_of_the_saved_extractor(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("keyrank", config={"top_k": 5}).extractor = keyrank.Extractor(method="textrank", top_k=4)
    nlp.to_disk(tmp_path)
    for config, top_k in (({}, 4), ({"components.keyrank.top_k": 1}, 1)):
        extractor = spacy.load(tmp_path, config=config).get_pipe("keyrank").extractor
        assert (extractor.method, extractor.top_k) == ("textrank", top_k)


def test_a_component_that_version_1_saved_as_one_file(tmp_path):
    file, component = Path(__file__).parents[1] / "data" / "extractor-v1.keyrank", spacy.blank("en").add_pipe("keyrank")
    expected = keyrank.Extractor.load(file).options
    assert component.from_disk(file).extractor.options == expected
    assert component.from_bytes(file.read_bytes()).extractor.options == expected
