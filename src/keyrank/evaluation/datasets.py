"""Read documents with their gold keyphrases, and files of predictions."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from keyrank.io import Document, read, read_documents

GOLD_COLUMN = "keyphrases"
_BETWEEN_PHRASES = re.compile(r"[;\n]")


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

    A row's gold is a list, or one string with semicolons. Unless `text_columns` are named, its text is its title if it
    has one, a blank line, and its text column. A row with `"stemmed": true` has Porter stems for gold, and may have the
    phrases as written in `keyphrases_unstemmed`.
    """
    if Path(path, "docsutf8").is_dir():
        documents = list(_from_folders(Path(path)))
    else:
        rows = _rows(path, text_columns=text_columns, id_column=id_column, other_columns=[gold_column])
        documents = [_from_row(row, gold_column, add_title=not text_columns) for row in rows]
    if not documents:
        raise ValueError(f"{path} holds no documents")
    return documents


def read_predictions(path: str | os.PathLike[str]) -> dict[str, list[str]]:
    """Read rows with an `id` and `keyphrases`, best first, as strings or as `keyrank extract` writes them."""
    predictions: dict[str, list[str]] = {}
    for row in _rows(path, text_columns=["id"], id_column="id", other_columns=[GOLD_COLUMN]):
        if str(row.id) in predictions:
            raise ValueError(row.failed(f"a second row has the id {row.id!r}").error)
        predictions[str(row.id)] = _phrases(row, GOLD_COLUMN)
    return predictions


def _from_folders(folder: Path) -> Iterator[LabelledDocument]:
    for text in sorted(Path(folder, "docsutf8").glob("[!.]*")):
        keys = folder / "keys" / f"{text.stem}.key"
        phrases = read(keys, format="txt")[0].split("\n")
        yield LabelledDocument(text.stem, read(text, format="txt")[0], _tidy(phrases))


def _rows(path: str | os.PathLike[str], **options: Any) -> Iterator[Document]:
    for row in read_documents(path, **options):
        if row.error or row.columns is None:
            raise ValueError(row.error or f"{row.source} is neither a table nor a folder with docsutf8/ and keys/")
        yield row


def _from_row(row: Document, gold_column: str, add_title: bool) -> LabelledDocument:
    title = row.cell("title") if add_title else None
    text = f"{title}\n\n{row.text}" if isinstance(title, str) and title and title != row.text else row.text
    gold = _phrases(row, gold_column)
    if gold_column != GOLD_COLUMN or str(row.cell("stemmed")).lower() != "true":
        return LabelledDocument(str(row.id), text, gold)
    return LabelledDocument(str(row.id), text, _phrases(row, f"{GOLD_COLUMN}_unstemmed") or gold, gold)


def _phrases(row: Document, column: str) -> list[str]:
    value = row.cell(column) or []
    items = _BETWEEN_PHRASES.split(value) if isinstance(value, str) else value
    if isinstance(items, list):
        phrases: list[Any] = [item.get("text") if isinstance(item, Mapping) else item for item in items]
        if all(isinstance(phrase, str) for phrase in phrases):
            return _tidy(phrases)
    raise ValueError(row.failed(f"{column!r} must hold a list of phrases").error)


def _tidy(phrases: list[str]) -> list[str]:
    return [phrase.strip() for phrase in phrases if phrase.strip()]
