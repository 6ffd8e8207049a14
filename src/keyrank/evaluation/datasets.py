"""Read documents with their gold keyphrases, and files of predictions."""

import ast
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from keyrank._util.nulls import is_missing
from keyrank.io import Document, notices, read, read_documents
from keyrank.io.columns import find_column
from keyrank.io.document import fold_name
from keyrank.vocabulary.concepts import URI

GOLD_COLUMN = "keyphrases"
OTHER_GOLD_COLUMNS = ("keywords", "author keywords", "subjects")
"""What literature exports and catalogues call it."""
_SEMICOLON = re.compile(r"[;；\n]")
_OTHER_SEPARATORS = (re.compile(r"[|\t·•]"), re.compile(r"(?<!\d),|,(?!\d{3})|[，、]"))  # not the comma in 1,000


class LabelledDocument(NamedTuple):
    id: str
    text: str
    keyphrases: Sequence[str]
    stems: Sequence[str] | None = None
    """The keyphrases with Porter stems for words, if the set gives them so."""


def read_labelled(
    path: str | os.PathLike[str],
    *,
    gold_column: str = GOLD_COLUMN,
    text_columns: Sequence[str] = (),
    id_column: str | None = None,
) -> list[LabelledDocument]:
    """Read a table, such as JSON Lines, or a folder that holds `docsutf8/NAME.txt` and `keys/NAME.key`.

    A row's gold is a list, or one string with semicolons, bars or commas. A table without `keyphrases` may have
    `keywords`. A row with `"stemmed": true` has Porter stems for gold, and may have the phrases as written in
    `keyphrases_unstemmed`.
    """
    if Path(path, "docsutf8").is_dir():
        documents = list(_from_folders(Path(path)))
    else:
        needed = [] if gold_column == GOLD_COLUMN else [gold_column]
        rows = list(_rows(path, text_columns=text_columns, id_column=id_column, other_columns=needed))
        column = _gold_column(rows, gold_column) if rows else gold_column
        documents = _from_rows(rows, column)
        if fold_name(column) != fold_name(gold_column):
            documents = _with_keywords(documents, os.fspath(path), column)
    if not documents:
        raise ValueError(f"{path} holds no documents")
    return documents


def has_uris(documents: Iterable[LabelledDocument]) -> bool:
    """Whether most of the gold is URIs."""
    is_uri = [bool(URI.fullmatch(str(phrase))) for each in documents for phrase in each.keyphrases or ()]
    return 2 * sum(is_uri) > len(is_uri)


def read_predictions(path: str | os.PathLike[str], by_uri: bool = False) -> dict[str, list[str]]:
    """Read rows with an `id` and `keyphrases`, best first, as strings or as `keyrank extract` writes them."""
    predictions: dict[str, list[str]] = {}
    rows = list(_rows(path, text_columns=["id"], id_column="id", other_columns=[GOLD_COLUMN]))
    column = "uris" if by_uri and rows and rows[0].cell("uris") is not None else GOLD_COLUMN
    for row, phrases in zip(rows, _phrase_lists(rows, column, by_uri), strict=True):
        if str(row.id) in predictions:
            raise ValueError(row.failed(f"a second row has the id {row.id!r}").error)
        predictions[str(row.id)] = phrases
    return predictions


def _from_folders(folder: Path) -> Iterator[LabelledDocument]:
    texts = sorted(Path(folder, "docsutf8").glob("[!.]*"))
    keys = [read(folder / "keys" / f"{text.stem}.key", format="txt")[0].strip() for text in texts]
    separator = _usual_separator(keys)
    for text, gold in zip(texts, keys, strict=True):
        phrases = gold.split("\n") if "\n" in gold else _split(gold, separator)
        yield LabelledDocument(text.stem, read(text, format="txt")[0], _stripped(phrases))


def _rows(path: str | os.PathLike[str], **options: Any) -> Iterator[Document]:
    for row in read_documents(path, **options):
        if row.error or row.columns is None:
            raise ValueError(row.error or f"{row.source} is neither a table nor a folder with docsutf8/ and keys/")
        yield row


def _gold_column(rows: list[Document], wanted: str) -> str:
    """Give the table's own name for its gold."""
    columns = list(dict.fromkeys(name for row in rows for name in row.columns or ()))
    present = set(map(fold_name, columns))
    names = (wanted, *OTHER_GOLD_COLUMNS) if wanted == GOLD_COLUMN else (wanted,)
    return find_column(next((name for name in names if fold_name(name) in present), wanted), columns)


def _with_keywords(documents: list[LabelledDocument], path: str, column: str) -> list[LabelledDocument]:
    """Leave out an export's records that have no keywords: they are unlabelled, and no phrase could be right."""
    kept = [document for document in documents if document.keyphrases]
    if not kept:
        raise ValueError(f"no record of {path} has {column!r}; export it again with keywords")
    if len(kept) < len(documents):
        notices.warn(path, f"left out {len(documents) - len(kept):,} of {len(documents):,} records with no {column!r}")
    return kept


def _from_rows(rows: list[Document], gold_column: str) -> list[LabelledDocument]:
    documents = []
    golds, unstemmed = _phrase_lists(rows, gold_column), _phrase_lists(rows, f"{GOLD_COLUMN}_unstemmed")
    for row, gold, written in zip(rows, golds, unstemmed, strict=True):
        if fold_name(gold_column) == GOLD_COLUMN and str(row.cell("stemmed")).lower() == "true":
            documents.append(LabelledDocument(str(row.id), row.text, written or gold, gold))
        else:
            documents.append(LabelledDocument(str(row.id), row.text, gold))
    return documents


def _phrase_lists(rows: list[Document], name: str, by_uri: bool = False) -> list[list[str]]:
    """Give each row's phrases in a column."""
    values = [row.cell(name) for row in rows]
    separator = _usual_separator([value for value in values if isinstance(value, str)])
    lists = []
    for row, value in zip(rows, values, strict=True):
        items = _split(value, separator) if isinstance(value, str) else [] if is_missing(value) else value
        if isinstance(items, list):
            items = [_name_of(item, by_uri) if isinstance(item, Mapping) else item for item in items]
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise ValueError(row.failed(f"{name!r} must hold a list of phrases").error)
        lists.append(_stripped(items))
    return lists


def _name_of(result: Mapping[str, Any], by_uri: bool) -> Any:
    return (by_uri and result.get("uri")) or result.get("label") or result.get("text")


def _usual_separator(cells: list[str]) -> re.Pattern[str]:
    """Give what parts the phrases in the cells that have no semicolon.

    That is a bar or a comma only if more cells have it than have semicolons, since a phrase may hold a comma.
    """
    counts = Counter(
        next((each for each in (_SEMICOLON, *_OTHER_SEPARATORS) if each.search(cell)), None) for cell in cells
    )
    return max((_SEMICOLON, *_OTHER_SEPARATORS), key=lambda separator: counts[separator])


def _split(cell: str, separator: re.Pattern[str]) -> list[Any]:
    if len(parts := cell.split()) > 1 and all(URI.fullmatch(part) and part[-1] not in ";,|" for part in parts):
        return parts  # as Annif writes them
    if cell.startswith("[") and cell.endswith("]"):  # a list, as pandas or JSON writes one into a cell
        with suppress(ValueError, SyntaxError, MemoryError, RecursionError):
            return list(ast.literal_eval(cell))
    return (_SEMICOLON if _SEMICOLON.search(cell) else separator).split(cell)


def _stripped(phrases: list[str]) -> list[str]:
    return [phrase.strip() for phrase in phrases if phrase.strip()]
