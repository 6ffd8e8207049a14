"""Parsing XML without loading anything that it points to, and taking the paragraphs of an XML or HTML tree."""

import html
import posixpath
from collections.abc import Callable, Iterator
from typing import IO, Any
from urllib.parse import unquote

from keyrank._util.errors import require
from keyrank.io.readers.paragraphs import single_spaced

etree = require("lxml.etree", "files")

_SAFE = {"resolve_entities": False, "load_dtd": False, "no_network": True, "remove_comments": True, "remove_pis": True}


def parse_xml(data: bytes) -> Any:
    """Give the root element. lxml decodes the bytes as they declare."""
    return etree.fromstring(data, etree.XMLParser(**_SAFE))


def iterparse(stream: IO[bytes], *tags: str) -> Iterator[Any]:
    """Stream the elements with these tags, freeing each once the next is asked for."""
    for _, element in etree.iterparse(stream, tag=tags, **_SAFE):
        yield element
        element.clear()
        while element.getprevious() is not None and element.getparent() is not None:
            del element.getparent()[0]


def part_name(base: str, target: str) -> str:
    """Give the name, within a package, of the file that the file `base` refers to as `target`."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(target))).lstrip("/")


def local_name(element: Any) -> str:
    """Give an element's tag without its namespace."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def tree_blocks(
    root: Any, is_block: Callable[[Any], bool], is_skipped: Callable[[Any], bool] = lambda element: False
) -> Iterator[tuple[Any, str]]:
    """Give each run of text between the starts and ends of blocks, with the innermost block that holds it."""
    blocks, pieces = [root], []
    stack = [(root, False)]
    while stack:
        element, is_end = stack.pop()
        if not isinstance(element.tag, str):  # an entity such as `&alpha;`, whose DTD is not loaded
            pieces += [html.unescape(element.text) if element.tag is etree.Entity else "", element.tail or ""]
            continue
        is_edge = element is root or is_block(element)
        if is_edge:
            if text := single_spaced("".join(pieces)):
                yield blocks[-1], text
            pieces = []
        if is_end:
            del blocks[len(blocks) - is_edge :]
            pieces.append(element.tail or "")
            continue
        blocks += [element] * is_edge
        stack.append((element, True))
        if not is_skipped(element):
            pieces.append(element.text or "")
            stack += [(child, False) for child in reversed(element)]


def tree_paragraphs(
    root: Any, is_block: Callable[[Any], bool], is_skipped: Callable[[Any], bool] = lambda element: False
) -> list[str]:
    """Give the texts of `tree_blocks`."""
    return [text for _, text in tree_blocks(root, is_block, is_skipped)]


def inline_text(element: Any) -> str:
    """Give all the text in an element as one line, or nothing for None."""
    return "" if element is None else " ".join(tree_paragraphs(element, lambda inner: False))
