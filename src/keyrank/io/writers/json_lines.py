"""JSON Lines: an object for each document."""

import json
from collections.abc import Iterable
from itertools import starmap
from typing import Any, BinaryIO

import msgspec

from keyrank.io.document import Document
from keyrank.io.writers import Result, WriteOptions, leading_cells
from keyrank.keyphrase import Keyphrase, as_record

# Encodes as an object, where the named tuple would encode as an array.
_Phrase = msgspec.defstruct("Phrase", Keyphrase._fields, gc=False)
_PagedPhrase = msgspec.defstruct("PagedPhrase", [*Keyphrase._fields, "pages"], gc=False)


def write(results: Iterable[Result], stream: BinaryIO, options: WriteOptions) -> None:
    """Write each result as soon as it comes."""
    encoder = msgspec.json.Encoder(enc_hook=str)
    for document, keyphrases in results:
        record = leading_cells(document, options)
        if options.with_keyphrases:
            record["keyphrases"] = _records(document, keyphrases, options)
        if options.with_text:
            record["text"] = document.text
        if document.error:
            record["error"] = document.error
        try:
            stream.write(encoder.encode(record) + b"\n")
        except UnicodeEncodeError:
            stream.write(_escaped(record) + b"\n")


def _records(document: Document, keyphrases: list[Keyphrase], options: WriteOptions) -> list[Any]:
    if options.has_opinions:
        pages = [{} if document.page_starts is None else {"pages": document.pages(s.spans)} for s in keyphrases]
        return [as_record(each) | own for each, own in zip(keyphrases, pages, strict=True)]
    if document.page_starts is None:
        return list(starmap(_Phrase, keyphrases))
    return [_PagedPhrase(*phrase, document.pages(phrase.spans)) for phrase in keyphrases]


def _escaped(record: dict[str, Any]) -> bytes:
    """Encode a record that holds a lone surrogate, which JSON can only spell as an escape."""
    lenient = json.dumps(msgspec.to_builtins(record, enc_hook=str))
    return json.dumps(json.loads(lenient, parse_constant=lambda _: None), separators=(",", ":")).encode()
