"""`keyrank evaluate`."""

import dataclasses
import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from keyrank._util.errors import unknown
from keyrank.cli.messages import say, with_progress
from keyrank.cli.settings import Settings
from keyrank.io.terminal import one_line

if TYPE_CHECKING:
    from keyrank.evaluation import Evaluation, LabelledDocument

FORMATS = ("table", "jsonl")
USUAL_K = 10


def evaluate(
    labelled: Annotated[Path, typer.Argument(metavar="GOLD", help="A table, or a folder with docsutf8/ and keys/.")],
    settings: Settings,
    predictions: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Score these rows of id and keyphrases. Repeatable.")
    ] = None,
    against: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Score this method too, with the same flags. Repeatable.")
    ] = None,
    stemmer: Annotated[str, typer.Option(metavar="NAME", help="Any Snowball stemmer, such as french.")] = "porter",
    exact: Annotated[bool, typer.Option("--exact", help="Match words as they are, without a stemmer.")] = False,
    present_only: Annotated[bool, typer.Option("--present-only", help="Only the gold that is in the text.")] = False,
    precision_by: Annotated[str, typer.Option(metavar="NAME", help="Divide by k, or by the number returned.")] = "k",
    measure: Annotated[str, typer.Option(metavar="NAME", help="To compare by: macro.recall, map...")] = "micro.f1",
    fit: Annotated[bool, typer.Option("--fit", help="Fit each method on the set's texts first.")] = False,
    gold_column: Annotated[str, typer.Option(metavar="NAME", help="The column of keyphrases.")] = "keyphrases",
    text_column: Annotated[list[str] | None, typer.Option(metavar="NAME", help="The text. Repeatable.")] = None,
    id_column: Annotated[str | None, typer.Option(metavar="NAME", help="The column that names each row.")] = None,
    output_format: Annotated[str, typer.Option("--format", "-f", metavar="NAME", help="table or jsonl.")] = "table",
) -> None:
    """Score methods, or anyone's predictions, against gold keyphrases."""
    from keyrank import evaluation
    from keyrank.evaluation.bootstrap import MEASURES

    if measure not in MEASURES:
        raise ValueError(unknown("measure", measure, MEASURES))
    if output_format.lower() not in FORMATS:
        raise ValueError(unknown("format", output_format, FORMATS))
    columns: dict[str, Any] = {"gold_column": gold_column, "text_columns": text_column or (), "id_column": id_column}
    documents = evaluation.read_labelled(labelled, **columns)
    k = USUAL_K if settings.top_k is None else settings.top_k
    protocol: dict[str, Any] = {"k": k, "stemmer": None if exact else stemmer, "precision_by": precision_by}

    runs = [dataclasses.replace(settings, top_k=k)] if settings.method or settings.model or not predictions else []
    runs += [dataclasses.replace(settings, top_k=k, method=method, model=None) for method in against or ()]
    given = [(str(path), _read(path, documents)) for path in predictions or ()]
    scored = [
        (name, evaluation.evaluate(documents, found, present_only=present_only, **protocol))
        for name, found in [*given, *(_extract(run, documents, fit) for run in runs)]
    ]
    rows = [_row(name, k, each) for name, each in scored]
    for row, (_, each) in zip(rows[1:], scored[1:], strict=True):
        row["difference"] = {"measure": measure, **evaluation.compare(each, scored[0][1], measure=measure)._asdict()}
    print(*(map(json.dumps, rows) if output_format.lower() == "jsonl" else _table(rows)), sep="\n")


def _read(path: Path, documents: list["LabelledDocument"]) -> dict[str, list[str]]:
    from keyrank.evaluation import read_predictions
    from keyrank.evaluation.datasets import has_uris

    found = read_predictions(path, has_uris(documents))
    if missing := [document.id for document in documents if document.id not in found]:
        say(f"{path} has no row for {len(missing):,} of {len(documents):,} documents, such as {missing[0]!r}")
    return found


def _extract(settings: Settings, documents: list["LabelledDocument"], fit: bool) -> tuple[str, Any]:
    extractor, texts = settings.extractor(), [document.text for document in documents]
    name = str(settings.method or settings.model or extractor.method)
    if fit or extractor.needs_fit:
        say(f"{name} is fitted on the {len(texts):,} documents of the set")
        extractor.fit(texts, workers=settings.worker_count)
    return name, with_progress(extractor.extract_many(texts, workers=settings.worker_count))


def _row(name: str, k: int, scored: "Evaluation") -> dict[str, Any]:
    figures = {"micro": scored.micro._asdict(), "macro": scored.macro._asdict(), "map": scored.map}
    return {"name": name, "documents": len(scored.ids), "k": k, **figures}


def _table(rows: list[dict[str, Any]]) -> Iterator[str]:
    names = [one_line(row["name"]) for row in rows]
    width = max(map(len, names))
    yield f"{rows[0]['documents']:,} documents, at k = {rows[0]['k']}, in per cent"
    yield " " * width + "".join(f"{head:>9}" for head in ("micro P", "R", "F1", "macro P", "R", "F1", "MAP"))
    for name, row in zip(names, rows, strict=True):
        figures = (*row["micro"].values(), *row["macro"].values(), row["map"])
        yield name.ljust(width) + "".join(f"{100 * figure:9.1f}" for figure in figures)
    for name, row in zip(names[1:], rows[1:], strict=True):
        measure, value, low, high = row["difference"].values()
        yield f"{name} less {names[0]}, {measure}: {100 * value:+.1f} (95%: {100 * low:+.1f} to {100 * high:+.1f})"
