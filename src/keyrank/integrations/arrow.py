"""Arrow in, Arrow out."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from keyrank._util import checks
from keyrank.integrations import ready_extractor
from keyrank.integrations.nullable import extract_nullable
from keyrank.io.arrow import keyphrase_array, label_array, pa, results_type

if TYPE_CHECKING:
    from keyrank.extractor import Extractor

ROWS = 256
"""How many texts are Python strings at a time, beyond a batch."""
RESULT_ROWS = 4096
"""How many documents' results become one chunk of the output."""
_TEXT_TYPES = (pa.string(), pa.large_string(), pa.string_view(), pa.null())


class ArrowExtractor:
    """A picklable function from an Arrow array of texts to one of their keyphrases. A null stays null.

    With `labels`, an element is a list of strings. With `skip_errors`, a text that cannot be processed gives a null.
    """

    def __init__(
        self, extractor: "Extractor | None" = None, *, labels: bool = False, workers: int = 1, skip_errors: bool = False
    ) -> None:
        self.extractor = ready_extractor(extractor)
        self.labels = checks.flag("labels", labels)
        self.workers = checks.whole("workers", workers, 1)
        self.skip_errors = checks.flag("skip_errors", skip_errors)

    @property
    def type(self) -> Any:
        """The Arrow type of the results."""
        return pa.list_(pa.string()) if self.labels else results_type(self.extractor.style == "opinions")

    def __call__(self, texts: Any) -> Any:
        """An `Array` gives an `Array`, and a `ChunkedArray`, which may be larger than 2 GB, a `ChunkedArray`."""
        results = extract_nullable(self.extractor, python_texts(texts), self.workers, self.skip_errors, defer=True)
        chunks = []
        while rows := list(islice(results, RESULT_ROWS)):
            found = keyphrase_array(rows, results_type(self.extractor.style == "opinions"))
            chunks.append(label_array(found) if self.labels else found)
        column = pa.chunked_array(chunks, self.type)
        return column if isinstance(texts, pa.ChunkedArray) else column.combine_chunks()


def python_texts(texts: Any) -> Iterator[str | None]:
    if not isinstance(texts, pa.Array | pa.ChunkedArray):
        raise TypeError(f"texts must be an Arrow array, such as one column of a table, not {checks.shown(texts)}")
    if (texts.type.value_type if pa.types.is_dictionary(texts.type) else texts.type) not in _TEXT_TYPES:
        raise TypeError(f"the column must hold strings, not {texts.type}")
    chunks = texts.chunks if isinstance(texts, pa.ChunkedArray) else [texts]
    parts = (chunk.slice(start, ROWS) for chunk in chunks for start in range(0, len(chunk), ROWS))
    return (text for part in parts for text in part.to_pylist())
