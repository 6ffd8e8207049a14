"""`keyrank resolve`."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from keyrank._util.errors import unknown
from keyrank.cli.inputs import Failures, Inputs
from keyrank.cli.messages import with_progress
from keyrank.io import Document
from keyrank.io.sources import suffix
from keyrank.io.terminal import one_line
from keyrank.io.writing import open_output

if TYPE_CHECKING:
    from keyrank.coreference.resolution import Resolution

Resolved = tuple[Document, "Resolution | None"]
SUFFIXES = {"": "text", "txt": "text", "jsonl": "jsonl", "ndjson": "jsonl"}


def resolve(
    inputs: Inputs,
    model: Annotated[
        str,
        typer.Option("--model", "--resolver", metavar="NAME", help="fast, contextual, or the latter's model folder."),
    ] = "fast",
    language: Annotated[str, typer.Option(metavar="CODE", help="Such as en. Only English is resolved.")] = "auto",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Its name sets the format.")
    ] = None,
    output_format: Annotated[
        str | None, typer.Option("--format", "-f", metavar="NAME", help="text, clusters or jsonl (text).")
    ] = None,
    with_text: Annotated[
        bool, typer.Option("--with-text", help="In jsonl, add the text that the spans index.")
    ] = False,
) -> None:
    """Replace pronouns and shortened names by what they refer to."""
    output = None if output == Path("-") else output
    output_format = _chosen_format(output_format, output)
    documents = inputs.documents(output)
    from keyrank.coreference.resolution import resolving

    failures = Failures()
    results: Iterable[Resolved] = _resolved(documents, resolving(model, language), failures)
    if output is not None or not sys.stdout.isatty():
        results = with_progress(results)
    with open_output(output) as stream:
        for index, (document, resolution) in enumerate(results):
            if output_format == "jsonl":
                shown = json.dumps(_record(document, resolution, with_text), ensure_ascii=False, default=str)
            else:
                shown = "\n" * (index > 0) + (_text if output_format == "text" else _clusters)(document, resolution)
            # A lone surrogate becomes the escape that JSON has for it.
            stream.write(f"{shown}\n".encode(errors="backslashreplace"))
    failures.exit_if_any()


def _chosen_format(name: str | None, output: Path | None) -> str:
    formats, ending = ("text", "clusters", "jsonl"), suffix(str(output or ""))
    if name is None and ending not in SUFFIXES:
        raise ValueError(f"cannot write .{ending} files; end the output's name in .txt or .jsonl, or pass --format")
    if name is not None and name.lower() not in formats:
        raise ValueError(unknown("format", name, formats))
    return SUFFIXES[ending] if name is None else name.lower()


def _resolved(
    documents: Iterable[Document], resolve_one: Callable[[str], "Resolution"], failures: Failures
) -> Iterator[Resolved]:
    """A document that fails is reported, and keeps its place."""
    for document in documents:
        resolution = None
        try:
            resolution = None if document.error else resolve_one(document.text)
        except (ValueError, ImportError) as error:
            document = document.failed(str(error))
        if document.error:
            failures.report(document.error)
        yield document, resolution


def _text(document: Document, resolution: "Resolution | None") -> str:
    """A document that could not be resolved is passed on as it is."""
    return (resolution or document).text.removesuffix("\n")


def _clusters(document: Document, resolution: "Resolution | None") -> str:
    lines, text = [one_line(str(document.id))], document.text
    if resolution is not None:
        for main, cluster in zip(resolution.main_mentions, resolution.clusters, strict=True):
            mentions = ", ".join(f"{text[start:end]} [{start}:{end}]" for start, end in cluster)
            lines.append("  " + one_line(f"{text[slice(*main)]}: {mentions}"))
    return "\n".join(lines)


def _record(document: Document, resolution: "Resolution | None", with_text: bool) -> dict[str, Any]:
    fields = resolution._asdict() if resolution else {"text": document.text, "clusters": [], "main_mentions": []}
    record = {"id": document.id, **fields}
    if with_text:
        record["original"] = document.text
    if document.error:
        record["error"] = document.error
    return record
