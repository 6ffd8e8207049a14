"""The input formats: their readers, their endings, and how to recognise them by their first bytes."""

import importlib
import re
from collections.abc import Callable
from typing import Any

from keyrank.io.document import ReadOptions
from keyrank.io.sources import Source, suffix

ARCHIVE = "zip"
# A format's reader, as `module.function` under `readers`. It takes a `Source`, and gives a string or a `PagedText`
# for a file of prose, and else its `TextTable`s. A module is imported when a file needs it.
READERS = {
    "txt": "markdown.read_plain",
    "md": "markdown.read_markdown",
    "html": "webpage.read_html",
    "pdf": "pdf.read_pdf",
    "docx": "word.read_docx",
    "odt": "opendocument.read_odt",
    "rtf": "rtf.read_rtf",
    "epub": "epub.read_epub",
    "pptx": "slides.read_pptx",
    "srt": "subtitles.read_srt",
    "vtt": "subtitles.read_vtt",
    "csv": "delimited.read_csv",
    "tsv": "delimited.read_tsv",
    "xlsx": "workbook.read_workbook",
    "xls": "workbook.read_workbook",
    "ods": "workbook.read_workbook",
    "parquet": "parquet.read_parquet",
    "json": "json_files.read_json",
    "jsonl": "json_files.read_json_lines",
    "eml": "mail.read_eml",
    "mbox": "mail.read_mbox",
    "ris": "citations.read_ris",
    "nbib": "citations.read_nbib",
    "wos": "citations.read_web_of_science",
    "bib": "bibtex.read_bibtex",
    "xml": "articles.read_xml",
}
FORMATS = (*READERS, ARCHIVE)
SUFFIXES = {name: name for name in FORMATS} | {
    "text": "txt",
    "markdown": "md",
    "htm": "html",
    "xhtml": "html",
    "tab": "tsv",
    "xlsm": "xlsx",
    "pq": "parquet",
    "ndjson": "jsonl",
    "mbx": "mbox",
    "ciw": "wos",
    "bibtex": "bib",
    "nxml": "xml",
}
# Formats that are not read, and the format to save them in.
UNSUPPORTED = {"doc": "docx", "pages": "docx", "ppt": "pptx", "odp": "pptx", "numbers": "xlsx", "msg": "eml"}
# The exports that literature databases save as `.txt`.
EXPORT_SIGNATURES = {
    "wos": rb"FN .*[\r\n]+VR \d|PT\t[A-Z][A-Z\d]\t",
    "nbib": rb"PMID- \d",
    "ris": rb"TY  - [A-Z]",
}
SIGNATURES = EXPORT_SIGNATURES | {
    "pdf": rb"%PDF-",
    "parquet": rb"PAR1\x15",
    "rtf": rb"\{\\rtf",
    "html": rb"(?i)(<\?xml[^>]*>\s*)?<(!doctype html|html)",
    "xml": rb"(<\?xml[^>]*>\s*)?<(!DOCTYPE )?(PubmedArticleSet|pmc-articleset|article PUBLIC)",
    "json": rb'(\[\s*)?\{\s*"[^"\n]*"\s*:',
    "vtt": rb"WEBVTT\s",
    "srt": rb"\d+\s+\d\d:\d\d:\d\d,\d+ --> ",
    "mbox": rb"From \S+ +\w{3} \w{3} +\d+ \d+:\d\d",
}


def detect_format(source: Source) -> str:
    """Give the format that the user named, else the one that the file's ending or its first bytes imply."""
    options = source.options
    if options.format is not None:
        return SUFFIXES[options.format.lower()]
    ending = suffix(source.name)
    if ending in UNSUPPORTED:
        raise ValueError(f"keyrank does not read .{ending} files; save it as .{UNSUPPORTED[ending]}")
    if ending in SUFFIXES and ending != "txt":
        return SUFFIXES[ending]
    is_plain = ending == "txt" and not options.text_columns
    start = source.peek().replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").lstrip()  # as ASCII, even from UTF-16
    for name, signature in (EXPORT_SIGNATURES if is_plain else SIGNATURES).items():
        if re.match(signature, start):
            return name
    if start.startswith(b"PK\x03\x04"):
        raise ValueError("the file is an archive or an Office document, not text; name its format with --input-format")
    return "csv" if options.named_columns and not is_plain else "txt"


def may_have_pages(path: str, options: ReadOptions) -> bool:
    """Tell from a file's name whether it is, or may hold, a PDF file or slides."""
    return (options.format or suffix(path)).lower() in ("pdf", "pptx", ARCHIVE)


def load_reader(name: str) -> Callable[[Source], Any]:
    """Import the reader of a format."""
    module, function = READERS[name].split(".")
    return getattr(importlib.import_module(f"keyrank.io.readers.{module}"), function)  # type: ignore[no-any-return]
