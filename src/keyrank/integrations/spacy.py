"""The spaCy component `keyrank`. spaCy imports this module for every pipeline, so the engine is imported later."""

import contextlib
import tempfile
from collections.abc import Iterable, Iterator
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy.language import Language
from spacy.tokens import Doc

from keyrank.integrations import extractor_or_default
from keyrank.keyphrase import Keyphrase

if TYPE_CHECKING:
    from keyrank.extractor import Extractor

NAME = "keyphrases"
_STORED = "keyrank.keyphrases"


class KeyphraseComponent:
    """Sets `doc._.keyphrases`, and their mentions as `doc.spans["keyphrases"]`. It uses the `Doc`'s tags, if any."""

    def __init__(self, extractor: "Extractor") -> None:
        self.extractor = extractor

    @property
    def extractor(self) -> "Extractor":
        """Replace it to use a fitted or trained one. It is saved with the pipeline."""
        return self._extractor

    @extractor.setter
    def extractor(self, extractor: "Extractor") -> None:
        from keyrank.text.spacy_analyzer import DocAnalyzer

        self._extractor = given = extractor_or_default(extractor)
        self._reader = type(given)(**given.options | {"analyzer": DocAnalyzer()})

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        """keyrank cuts its own batches, by their length."""
        from keyrank.text.spacy_analyzer import ParsedText

        self._reader.corpus = self._extractor.corpus
        kept, read = tee(docs)
        for doc, found in zip(kept, self._reader.extract_many(map(ParsedText.of, read)), strict=True):
            doc.user_data[_STORED] = [tuple(phrase) for phrase in found]  # Plain tuples pass between processes.
            mentions = [
                doc.char_span(start, end, phrase.label, phrase.key, alignment_mode="expand")
                for phrase in found
                for start, end in phrase.spans
            ]
            doc.spans[NAME] = [span for span in mentions if span is not None]
            yield doc

    def to_disk(self, path: str | Path, exclude: object = ()) -> None:
        self.extractor.save(path)

    def from_disk(self, path: str | Path, exclude: object = ()) -> Self:
        self.extractor = self.extractor.load(path)
        return self

    def to_bytes(self, exclude: object = ()) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            self.to_disk(Path(folder, NAME))
            return Path(folder, NAME).read_bytes()

    def from_bytes(self, content: bytes, exclude: object = ()) -> Self:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, NAME).write_bytes(content)
            return self.from_disk(Path(folder, NAME))


@Language.factory("keyrank", default_config={"method": None, "top_k": None, "options": {}}, assigns=["doc.spans"])
def make_component(
    nlp: Language, name: str, method: str | None, top_k: int | None, options: dict[str, Any]
) -> KeyphraseComponent:
    """`options` holds any other option of `Extractor`. The language is the pipeline's, if keyrank knows it."""
    from keyrank.extractor import Extractor
    from keyrank.text.languages.names import language_code

    chosen = {key: value for key, value in {"method": method, "top_k": top_k}.items() if value is not None}
    with contextlib.suppress(ValueError):
        chosen["language"] = language_code(str(nlp.lang))
    return KeyphraseComponent(Extractor(**chosen | options))


def _keyphrases(doc: Doc) -> list[Keyphrase] | None:
    if _STORED not in doc.user_data:
        return None
    rows = doc.user_data[_STORED]
    return [Keyphrase(text, label, score, key, tuple(map(tuple, spans))) for text, label, score, key, spans in rows]


Doc.set_extension(NAME, getter=_keyphrases, force=True)
