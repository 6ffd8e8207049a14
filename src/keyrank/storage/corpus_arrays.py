"""A corpus as named arrays, for its file, and back.

Compiled code does not check bounds, so whatever it will use as an index or a size is checked here.
"""

from itertools import pairwise

import numpy as np

from keyrank.compiled.sparse import Sparse
from keyrank.corpus.documents import KEPT_WORDS, LINKS, Documents
from keyrank.corpus.frequencies import Corpus
from keyrank.records import Array, decode
from keyrank.text.boilerplate.template import Template

LARGEST = 2**31 - 1
MOST_DOCUMENTS = 2**48
"""Up to here a word that is in every document still weighs more than 0."""


def to_arrays(corpus: Corpus) -> dict[str, Array]:
    arrays: dict[str, Array] = {
        "corpus.documents": np.array([corpus.documents], np.int64),
        "corpus.words": np.frombuffer(decode(corpus.words.chars).encode("utf-8", "surrogatepass"), np.uint8),
        "corpus.lengths": np.diff(corpus.words.offsets),
        "corpus.counts": corpus.counts[:-1],
    }
    if corpus.template:
        arrays["corpus.template"] = np.frombuffer("\n".join(sorted(corpus.template.lines)).encode(), np.uint8)
    if collection := corpus.index:
        arrays |= {f"documents.{name}": array for name, array in collection.documents._asdict().items()}
        if links := collection.known_links:
            arrays |= {"links.count": np.diff(links.offsets), "links.to": links.column, "links.cosine": links.weight}
    return arrays


def from_arrays(arrays: dict[str, Array]) -> Corpus | None:
    if "corpus.documents" not in arrays:
        return None
    documents = int(_checked(arrays, "corpus.documents", np.int64, 1, 1, MOST_DOCUMENTS)[0])
    text = arrays["corpus.words"].tobytes().decode("utf-8", "surrogatepass")
    lengths = _checked(arrays, "corpus.lengths", np.int32, None, 0, len(text))
    counts = _checked(arrays, "corpus.counts", np.int64, len(lengths), 0, documents)
    if lengths.sum() != len(text):
        raise ValueError("the words do not match their lengths")
    words = [text[start:end] for start, end in pairwise([0, *np.cumsum(lengths).tolist()])]
    frequencies = dict(zip(words, counts.tolist(), strict=True))
    corpus = Corpus(documents, frequencies)
    if "corpus.template" in arrays:
        corpus.template = Template(frozenset(arrays["corpus.template"].tobytes().decode().split("\n")))
    if "documents.length" in arrays:
        kept = _documents(arrays, len(frequencies))
        corpus.keep(kept, _links(arrays, len(kept.length)) if "links.count" in arrays else None)
    return corpus


def _documents(arrays: dict[str, Array], words: int) -> Documents:
    length = _checked(arrays, "documents.length", np.int32, None, 0, KEPT_WORDS)
    fingerprint = _checked(arrays, "documents.fingerprint", np.uint64, len(length), 0, 2**64 - 1)
    word = _checked(arrays, "documents.word", np.int32, length.sum(), 0, words - 1)
    position = _checked(arrays, "documents.position", np.int32, len(word), 0, LARGEST)
    if not len(length) or not np.isin(np.flatnonzero(np.diff(position) <= 0) + 1, np.cumsum(length)).all():
        raise ValueError("the documents are missing, or their words are out of order")
    return Documents(fingerprint, length, word, position)


def _links(arrays: dict[str, Array], documents: int) -> Sparse:
    count = _checked(arrays, "links.count", np.int32, documents, 0, LINKS)
    target = _checked(arrays, "links.to", np.int32, count.sum(), 0, documents - 1)
    cosine = _checked(arrays, "links.cosine", np.float32, len(target), 0, 2)
    return Sparse.of(documents, np.repeat(np.arange(documents), count), target, cosine)


def _checked(arrays: dict[str, Array], name: str, kind: type, size: int | None, least: int, most: int) -> Array:
    array = arrays[name]
    if array.dtype != kind or array.ndim != 1 or size not in (None, len(array)):
        raise ValueError(f"{name} has the wrong type or size")
    if len(array) and not least <= array.min() <= array.max() <= most:
        raise ValueError(f"{name} is out of range")
    return array
