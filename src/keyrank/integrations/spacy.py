"""The spaCy component `keyrank`. spaCy imports this module for every pipeline, so the engine is imported later."""

import contextlib
import json
import tempfile
from collections.abc import Callable, Iterable, Iterator
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import raise_error

from keyrank.integrations import extractor_or_default
from keyrank.keyphrase import Keyphrase, Opinion, Statement

if TYPE_CHECKING:
    from keyrank.extractor import Extractor

NAME = "keyphrases"
EXTRACTOR, CONFIG = "extractor", "config.json"
_STORED = "keyrank.keyphrases"


class KeyphraseComponent:
    """Sets `doc._.keyphrases`, and their mentions as `doc.spans["keyphrases"]`. It uses the `Doc`'s tags, if any."""

    def __init__(self, extractor: "Extractor", name: str, config: dict[str, Any]) -> None:
        """`config` holds the options that the pipeline's configuration sets."""
        self.extractor, self.name, self.config = extractor, name, config
        self._error_handler: Callable[..., Any] = raise_error

    def set_error_handler(self, error_handler: Callable[..., Any]) -> None:
        self._error_handler = error_handler

    def get_error_handler(self) -> Callable[..., Any]:
        return self._error_handler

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
        """It raises, and the pipeline then calls its error handler."""
        ((_, found),) = self._results([doc])
        if isinstance(found, Exception):
            raise found
        return _annotated(doc, found)

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        """keyrank cuts its own batches, by their length. A `Doc` that fails goes to the error handler, alone."""
        for doc, found in self._results(docs):
            try:
                if isinstance(found, Exception):
                    raise found
            except (TypeError, ValueError, ImportError) as error:
                self._error_handler(self.name, self, [doc], error)
            else:
                yield _annotated(doc, found)

    def _results(self, docs: Iterable[Doc]) -> Iterator[tuple[Doc, Any]]:
        from keyrank.text.spacy_analyzer import ParsedText

        self._reader.corpus = self._extractor.corpus
        kept, read = tee(docs)
        return zip(kept, self._reader.extract_many(map(ParsedText.of, read), on_error=lambda error: error), strict=True)

    def to_disk(self, path: str | Path, exclude: object = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        self.extractor.save(Path(path, EXTRACTOR))
        Path(path, CONFIG).write_text(json.dumps(self.config), "utf-8")

    def from_disk(self, path: str | Path, exclude: object = ()) -> Self:
        """An option that the configuration has changed since it was saved replaces the saved extractor's."""
        if Path(path).is_dir():
            return self._load(Path(path, EXTRACTOR), json.loads(Path(path, CONFIG).read_text("utf-8")))
        return self._load(Path(path), None)

    def _load(self, file: Path, saved: dict[str, Any] | None) -> Self:
        """An extractor that was saved alone does not say what its configuration was."""
        now = json.loads(json.dumps(self.config))
        changed = {name: self.config[name] for name in now if saved is not None and saved.get(name) != now[name]}
        self.extractor = self.extractor.load(file, **changed)
        return self

    def to_bytes(self, exclude: object = ()) -> bytes:
        """The configuration as a line of JSON, and the extractor's file."""
        with tempfile.TemporaryDirectory() as folder:
            self.to_disk(folder)
            return Path(folder, CONFIG).read_bytes() + b"\n" + Path(folder, EXTRACTOR).read_bytes()

    def from_bytes(self, content: bytes, exclude: object = ()) -> Self:
        config, _, rest = content.partition(b"\n") if content.startswith(b"{") else (b"null", b"", content)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, EXTRACTOR).write_bytes(rest)
            return self._load(Path(folder, EXTRACTOR), json.loads(config))


def _annotated(doc: Doc, found: list[Keyphrase]) -> Doc:
    doc.user_data[_STORED] = list(map(_plain, found))  # Plain tuples pass between processes.
    mentions = [
        doc.char_span(start, end, phrase.label, phrase.key, alignment_mode="expand")
        for phrase in found
        for start, end in phrase.spans
    ]
    doc.spans[NAME] = [span for span in mentions if span is not None]
    return doc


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
    return KeyphraseComponent(Extractor(**chosen | options), name, chosen | options)


def _plain(value: Any) -> Any:
    """Nested lists and named tuples as tuples."""
    return tuple(map(_plain, value)) if isinstance(value, tuple | list) else value


def _keyphrases(doc: Doc) -> list[Keyphrase | Statement] | None:
    if _STORED not in doc.user_data:
        return None
    return [_result(*row) for row in _plain(doc.user_data[_STORED])]


def _result(*fields: Any) -> Keyphrase | Statement:
    if len(fields) <= len(Keyphrase._fields):
        return Keyphrase(*fields)
    return Statement._make((*fields[:-1], tuple(map(Opinion._make, fields[-1]))))


Doc.set_extension(NAME, getter=_keyphrases, force=True)
