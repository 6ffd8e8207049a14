"""The report as one HTML file that holds its data, style and script, and may load nothing else.

Users' text is in the page as JSON only, and the script puts it on the screen as text nodes.
"""

import base64
import hashlib
import html
import json
import re
from importlib import resources
from string import Template
from typing import Any

from keyrank.io.cells import encodable

STYLES = ("vendor/uPlot.min.css", "page.css")
SCRIPTS = (
    *("vendor/uPlot.iife.min.js", "elements.js", "address.js", "data.js", "search.js", "text.js", "download.js"),
    *("timeline.js", "graph.js", "document.js", "lists.js", "views.js", "results.js", "filters.js", "start.js"),
)
"""Modules, each after those that it imports. Joined in one script, they need no `import` or `export`."""
_MODULE_SYNTAX = re.compile(r"^import [^;]*;\n|^export ", re.MULTILINE)


def render(data: dict[str, Any]) -> bytes:
    style, script = "\n".join(map(_asset, STYLES)), _MODULE_SYNTAX.sub("", "\n".join(map(_asset, SCRIPTS)))
    page = Template(_asset("page.html")).substitute(
        title=html.escape(data["title"]),
        policy=f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'",
        style=style,
        script=script,
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )
    return encodable(page).encode()


def _asset(name: str) -> str:
    return (resources.files("keyrank.report") / f"web/{name}").read_text(encoding="utf-8")


def _digest(content: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()}"
