"""The report: one HTML file that holds its data, style and script, and may load nothing else.

Users' text is in the page as JSON only, and the script puts it on the screen as text nodes.
"""

import base64
import hashlib
import html
import json
import logging
from collections.abc import Callable, Hashable, Sequence
from importlib import resources
from pathlib import PurePath
from string import Template
from typing import Any, BinaryIO

from keyrank.collection.records import Summary
from keyrank.collection.summary import USUAL_SIZE
from keyrank.collection.tally import Tally
from keyrank.io import Document
from keyrank.io.cells import as_text, encodable
from keyrank.io.summaries import group_name
from keyrank.keyphrase import Keyphrase
from keyrank.report.graph import phrase_graph
from keyrank.report.highlighting import Piece, pieces

MAX_DOCUMENTS = 50_000
"""Those after it are counted in the chart, but not listed."""
MAX_CHARACTERS = 30_000_000
"""Of all texts together. Past it, the longest texts are cut."""
MAX_SHOWN = 1_000_000
"""Characters of one text."""
MAX_CELL = 200
GRAPHS = 200
"""How many documents, from the first, get a phrase graph."""
SCRIPTS = ("elements.js", "graph.js", "document.js", "collection.js", "start.js")


class Page:
    """Gathers documents one at a time, in bounded memory but for the tally."""

    def __init__(
        self, explain: Callable[[str], Sequence[Any]] | None, *, by: str | None = None, with_columns: bool = False
    ) -> None:
        self.explain, self.by, self.with_columns = explain, by, with_columns
        self.tally = Tally()
        self.documents: list[dict[str, Any]] = []
        self.failed = 0
        self.sources: dict[str, None] = {}
        self.keys: dict[str, int] = {}
        """A number for each phrase, which is shorter than its key."""
        self.longest, self.characters = MAX_SHOWN, 0

    def add(self, document: Document, keyphrases: list[Keyphrase], group: Hashable = None) -> None:
        if document.error:
            self.failed += 1
        else:
            self.tally.add(None, document.text, keyphrases, group)
        if len(self.documents) < MAX_DOCUMENTS:
            self.sources[document.source] = None
            self.documents.append(self._entry(document, keyphrases, group))
            self.characters += min(len(document.text), self.longest)
            while self.characters > MAX_CHARACTERS:
                self._shorten()

    def write(self, stream: BinaryIO, top_k: int = USUAL_SIZE) -> None:
        summary = self.tally.summary(top_k, with_groups=self.by is not None)
        if summary.documents + self.failed > len(self.documents):
            logging.getLogger("keyrank").warning(
                f"keyrank: the report counts every document, but lists only the first {len(self.documents):,}"
            )
        groups = [{"name": group_name(name)} | self._chart(group) for name, group in summary.groups.items()]
        numbers = {name: number for number, name in enumerate(summary.groups)}
        documents = [
            entry | {"group": None if "error" in entry else numbers.get(entry["group"])} for entry in self.documents
        ]
        data = {"title": self._title(), "by": self.by, "failed": self.failed, "graphs": GRAPHS}
        stream.write(_render(data | {"whole": self._chart(summary), "groups": groups, "documents": documents}))

    def _entry(self, document: Document, keyphrases: list[Keyphrase], group: Hashable) -> dict[str, Any]:
        entry = {
            "id": as_text(document.id),
            "group": group,
            "length": len(document.text),
            "pieces": _cut(list(pieces(document.text, keyphrases)), self.longest),
            "phrases": [(self._number(p.key), p.label, round(p.score, 3), len(p.spans)) for p in keyphrases],
        }
        if document.error:
            entry["error"] = document.error
        if self.with_columns and document.columns:
            cells = ((name, as_text(value)) for name, value in document.columns.items())
            entry["cells"] = [(name, text[:MAX_CELL]) for name, text in cells if text and text != document.text]
        if self.explain and keyphrases and len(self.documents) < GRAPHS:
            entry["graph"] = phrase_graph(keyphrases, self.explain(document.text))
        return entry

    def _number(self, key: str) -> int:
        return self.keys.setdefault(key, len(self.keys))

    def _shorten(self) -> None:
        self.longest = self.longest * 3 // 4
        for entry in self.documents:
            if entry["length"] > self.longest:
                entry["pieces"] = _cut(entry["pieces"], self.longest)
        self.characters = sum(min(entry["length"], self.longest) for entry in self.documents)

    def _chart(self, summary: Summary) -> dict[str, Any]:
        bars = [(self._number(t.key), t.label, t.documents, t.share, t.share_elsewhere) for t in summary.phrases]
        return {"documents": summary.documents, "empty": summary.empty, "bars": bars}

    def _title(self) -> str:
        """The name of the one file, or of the folder that holds them all."""
        paths = [PurePath(source) for source in self.sources]
        names = {path.name if len(paths) == 1 else path.parent.name for path in paths} - {"-"}
        return (names.pop() if len(names) == 1 else "") or "Keyphrases"


def _cut(whole: list[Piece], length: int) -> list[Piece]:
    kept = []
    for text, ranks in whole:
        if length <= 0:
            break
        kept.append((text[:length], ranks))
        length -= len(text)
    return kept


def _render(data: dict[str, Any]) -> bytes:
    style, script = _asset("page.css"), "\n".join(map(_asset, SCRIPTS))
    page = Template(_asset("page.html")).substitute(
        title=html.escape(data["title"]),
        policy=f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'",
        style=style,
        script=script,
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )
    return encodable(page).encode()


def _asset(name: str) -> str:
    return (resources.files("keyrank.report") / "web" / name).read_text(encoding="utf-8")


def _digest(content: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()}"
