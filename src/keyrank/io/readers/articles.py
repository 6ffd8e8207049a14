"""XML files: PubMed's records, articles in JATS, and the text of any other XML."""

import re
from collections.abc import Iterator
from typing import Any

from keyrank.io import limits
from keyrank.io.columns import TextColumns
from keyrank.io.readers.literature import COLUMNS, reference, reference_table
from keyrank.io.readers.paragraphs import join_paragraphs
from keyrank.io.readers.webpage import read_html
from keyrank.io.readers.xml_trees import inline_text, iterparse, local_name, parse_xml, tree_paragraphs
from keyrank.io.sources import Source
from keyrank.io.tables import Row, TextTable

JATS_BLOCKS = frozenset(
    {"p", "title", "sec", "td", "th", "caption", "list-item", "term", "def", "disp-quote", "break", "verse-line"}
)
JATS_NOT_READ = frozenset(
    {"ref-list", "label", "object-id", "disp-formula", "tex-math", "annotation", "code", "alt-text", "fn", "graphic"}
)
_PUBMED = re.compile(rb"<Pubmed(?:Book)?Article(?:Set)?[\s>]")
_JATS = re.compile(rb"<pmc-articleset[\s>]|<!DOCTYPE article PUBLIC \"-//NLM|<(?:\w+:)?(?:front|article-meta)[\s/>]")
_HTML = re.compile(rb"(?:<\?xml[^>]*>)?\s*<(?:!DOCTYPE )?html\b")


def read_xml(source: Source) -> list[TextTable] | str:
    """Stream a row for each PubMed record or JATS article. Other XML is one document: the text of its elements."""
    start = source.peek().replace(b"\0", b"")
    if _PUBMED.search(start):
        records = iterparse(source.stream, "PubmedArticle", "PubmedBookArticle")
        return reference_table(((each.sourceline, _pubmed_cells(each), None) for each in records), source)
    if _JATS.search(start) and b"article" in start:
        text = TextColumns("abstract", "title", ["body"])
        return reference_table(_jats_rows(source), source, (*COLUMNS, "body"), text)
    if _HTML.match(start):
        return read_html(source)
    data = source.stream.read(limits.MAX_TEXT_SIZE + 1)
    limits.check_text_size("the file", len(data))
    root = parse_xml(data)
    # The children of an element that has text of its own are inline, as `<b>` is in a paragraph.
    mixed = {each for each in root.iter() if (each.text or "").strip() or any((c.tail or "").strip() for c in each)}
    return join_paragraphs(tree_paragraphs(root, lambda element: element.getparent() not in mixed))


def _first_text(element: Any, *paths: str) -> str:
    return next(filter(None, (inline_text(element.find(path)) for path in paths)), "")


def _all_texts(element: Any, path: str) -> list[str]:
    return list(map(inline_text, element.iterfind(path)))


def _person(element: Any, *parts: str) -> str:
    return ", ".join(filter(None, (_first_text(element, part) for part in parts)))


def _pubmed_cells(record: Any) -> dict[str, Any]:
    abstract = _all_texts(record, ".//Abstract/AbstractText") or _all_texts(record, ".//OtherAbstract/AbstractText")
    authors = record.iterfind(".//AuthorList/Author")
    return reference(
        id=_first_text(record, "*/PMID"),
        title=_first_text(record, ".//ArticleTitle", ".//BookTitle", ".//VernacularTitle"),
        abstract=join_paragraphs(abstract),
        authors=[_person(author, "LastName", "ForeName", "CollectiveName") for author in authors],
        date=_first_text(record, ".//PubDate/Year", ".//PubDate/MedlineDate", ".//ArticleDate/Year"),
        journal=_first_text(record, ".//Journal/Title"),
        doi=_first_text(record, "*/ArticleIdList/ArticleId[@IdType='doi']", ".//ELocationID[@EIdType='doi']"),
        keywords=_all_texts(record, ".//KeywordList/Keyword") or _all_texts(record, ".//MeshHeading/DescriptorName"),
    )


def _jats_rows(source: Source) -> Iterator[Row]:
    for article in iterparse(source.stream, "{*}article"):
        front = article.find("{*}front")
        if front is None:
            yield article.sourceline, None, "the article has no <front>"
            continue
        authors = front.iterfind(".//{*}contrib//{*}name")
        title = [_first_text(front, f".//{{*}}title-group/{{*}}{tag}") for tag in ("article-title", "subtitle")]
        cells = reference(
            id="",
            title=": ".join(filter(None, title)),
            abstract=_jats_text(front.findall(".//{*}abstract")),
            authors=[_person(name, "{*}surname", "{*}given-names") for name in authors],
            date=_first_text(front, ".//{*}pub-date/{*}year", ".//{*}year"),
            journal=_first_text(front, ".//{*}journal-title"),
            doi=_first_text(front, ".//{*}article-id[@pub-id-type='doi']"),
            keywords=_all_texts(front, ".//{*}kwd"),
        )
        parts = [*article.findall("{*}body"), *article.findall("{*}floats-group"), *article.findall("{*}back//{*}app")]
        yield article.sourceline, cells | {"body": _jats_text(parts)}, None


def _jats_text(parts: list[Any]) -> str:
    return join_paragraphs(text for part in parts for text in tree_paragraphs(part, _is_jats_block, _is_jats_skipped))


def _is_jats_block(element: Any) -> bool:
    return local_name(element) in JATS_BLOCKS


def _is_jats_skipped(element: Any) -> bool:
    """True for formulas, labels, citations and the heading "Abstract"."""
    name = local_name(element)
    is_abstract_heading = name == "title" and local_name(element.getparent()) == "abstract"
    return name in JATS_NOT_READ or is_abstract_heading or (name == "xref" and element.get("ref-type") == "bibr")
