import os
import sys

import pytest

import keyrank
from keyrank.coreference.resolution import resolve
from keyrank.coreference.resolvers import encoder
from keyrank.coreference.resolvers.registry import resolver_for

STORY = "Marta Okafor runs the bakery. She opens early. Tom helps her, and he likes the work."


@pytest.fixture(scope="module")
def model():
    try:
        resolver_for("contextual")
    except (ImportError, OSError) as error:
        pytest.skip(str(error))


@pytest.fixture
def unloaded(monkeypatch):
    """Load the encoder afresh, from a hub that the test provides."""
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
    pytest.importorskip("onnxruntime")
    monkeypatch.setattr(encoder, "_cached_encoder", encoder.Encoder)
    return pytest.importorskip("huggingface_hub")


def test_rewriting(model):
    assert resolve(STORY, "contextual").text == (
        "Marta Okafor runs the bakery. Marta Okafor opens early. Tom helps Marta Okafor, and Tom likes the work."
    )


@pytest.mark.parametrize("name", ["fast", "contextual"])
def test_a_likely_gender_outweighs_the_subject(model, name):
    text = "Priya Raman joined the firm with Luis Ortega. {} leads sales, and {} leads research."
    assert resolve(text.format("He", "she"), name).text == text.format("Luis Ortega", "Priya Raman")


def test_a_long_document_is_read_whole(model):
    text = "Marta Okafor runs the bakery. " + "She bakes rye bread for the market. " * 100
    text += "Prices rose. " * 200 + "Tom Lind came. He bought bread."
    assert [len(cluster) for cluster in resolve(text, "contextual").clusters] == [101, 2]


def test_batches_and_threads_change_nothing(model):
    texts = [STORY, "", "it " * 600, "She \0 \ud800 " + "x" * 90 + " her", "No pronoun here.", STORY]
    extractor = keyrank.Extractor(coreference="contextual", language="en")
    assert list(extractor.extract_many(texts, workers=2)) == [extractor.extract(text) for text in texts]


def test_a_named_folder(model, tmp_path):
    for path in encoder._downloaded():
        (tmp_path / path.name).symlink_to(path)
    assert resolve(STORY, tmp_path) == resolve(STORY, "contextual")


def test_a_folder_without_the_model(unloaded, tmp_path):
    with pytest.raises(FileNotFoundError, match=r"must hold onnx/model\.onnx"):
        keyrank.Extractor(coreference=tmp_path)
    for name in ("model.onnx", "tokenizer.json"):
        (tmp_path / name).write_text("something else")
    with pytest.raises(ValueError, match="does not hold Xenova"):
        keyrank.Extractor(coreference=tmp_path)


def test_a_failed_download_is_an_error(unloaded, monkeypatch):
    def refuse(*_, **__):
        raise ConnectionError("no network\nand more detail")

    monkeypatch.setattr(unloaded, "try_to_load_from_cache", lambda *_, **__: None)
    monkeypatch.setattr(unloaded, "hf_hub_download", refuse)
    with pytest.raises(OSError, match=r"could not download .* \(no network\)"):
        keyrank.Extractor(coreference="contextual")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(encoder, "_cached_encoder", encoder.Encoder)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(ImportError, match="'contextual' extra"):
        keyrank.Extractor(coreference="contextual")


def test_telemetry_is_switched_off_before_the_runtime_loads(monkeypatch, tmp_path):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(ImportError):
        encoder.Encoder(tmp_path)
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
