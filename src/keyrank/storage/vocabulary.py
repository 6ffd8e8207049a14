"""A vocabulary and its assigner in a saved file."""

from typing import Any

import msgspec
import numpy as np

from keyrank.compiled.lanes import LANES
from keyrank.compiled.sparse import Sparse
from keyrank.learning.network import weight_count
from keyrank.records import Array
from keyrank.text.languages.loading import load_language
from keyrank.text.languages.names import language_code
from keyrank.vocabulary.assignment.index import HISTORY, Index
from keyrank.vocabulary.assignment.model import SIZES, Assigner
from keyrank.vocabulary.assignment.shortlist import SIGNALS
from keyrank.vocabulary.concepts import Concept, Vocabulary

MATRICES = ("weights", "postings", "gold")
TYPES = {"digests": "u8", "meanings": "i1", "centroids": "i1", "centroid_row": "i4", "offsets": "i4", "column": "i4"}
"""Any other array is of float32."""


def encode_vocabulary(vocabulary: Vocabulary, arrays: dict[str, Array]) -> dict[str, Any]:
    """The assigner's arrays are added to `arrays`."""
    if (assigner := vocabulary.assigner) is None:
        return {"concepts": vocabulary.concepts}
    own: dict[str, Any] = assigner.index._asdict() | {"network": assigner.weights}
    for name in MATRICES:
        own |= {f"{name}.{field}": array for field, array in own.pop(name)._asdict().items()}
    arrays |= {f"assigner.{name}": array for name, array in own.items()}
    return {"concepts": vocabulary.concepts, "language": assigner.language, "signals": SIGNALS}


def decode_vocabulary(encoded: dict[str, Any], arrays: dict[str, Array]) -> Vocabulary:
    concepts = msgspec.convert(encoded["concepts"], list[Concept])
    links = [other for concept in concepts for other in (*concept.broader, *concept.related)]
    if not all(concept.labels for concept in concepts) or not all(0 <= other < len(concepts) for other in links):
        raise ValueError("a concept has no label, or a link to none")
    if "language" not in encoded:
        return Vocabulary(concepts)
    if tuple(encoded["signals"]) != SIGNALS:
        raise ValueError("its vocabulary was trained on other signals")
    own = {name.removeprefix("assigner."): array for name, array in arrays.items() if name.startswith("assigner.")}
    language = load_language(language_code(encoded["language"]))
    _check(own, len(concepts))
    if len(own["mean"]) not in (0, language.meaning_width):
        raise ValueError("its vocabulary was trained with other word vectors")
    matrices = {name: Sparse(*(own[f"{name}.{field}"] for field in Sparse._fields)) for name in MATRICES}
    index = Index(**{name: (matrices if name in matrices else own)[name] for name in Index._fields})  # type: ignore[arg-type]
    return Vocabulary(concepts, Assigner(language.code, index, own["network"]))


def _check(arrays: dict[str, Array], concepts: int) -> None:
    """Compiled code reads these without checking its bounds."""
    terms, documents, width = len(arrays["digests"]), len(arrays["meanings"]), len(arrays["mean"])
    shapes = {
        **dict.fromkeys(("digests", "idf"), (terms,)),
        **dict.fromkeys(("bias", "centroid_row"), (concepts,)),
        "affinity": arrays["weights.column"].shape,
        "history": (concepts, len(HISTORY)),
        "mean": (width - width % LANES,),
        "meanings": (documents, width),
        "centroids": (len(arrays["centroids"]), width),
        "network": (weight_count(SIZES),),
    }
    limits = {"centroid_row": len(arrays["centroids"])}
    for name, rows, columns in zip(MATRICES, (terms, terms, documents), (concepts, documents, concepts), strict=True):
        offsets, limits[f"{name}.column"] = arrays[f"{name}.offsets"], columns
        shapes |= {f"{name}.offsets": (rows + 1,), f"{name}.column": (offsets[-1],), f"{name}.weight": (offsets[-1],)}
        if offsets[0] != 0 or (offsets[1:] < offsets[:-1]).any():
            raise ValueError(f"the rows of {name} are out of order")
    for name, shape in shapes.items():
        array = arrays[name]
        if (
            array.shape != shape
            or array.dtype != TYPES.get(name.rpartition(".")[2], "f4")
            or not np.isfinite(array).all()
        ):
            raise ValueError(f"{name} has the wrong type or size")
        if name in limits and ((array < 0) | (array >= limits[name])).any():
            raise ValueError(f"{name} points past the end")
