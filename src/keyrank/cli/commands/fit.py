"""`keyrank fit`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from keyrank.cli.inputs import Failures, Inputs
from keyrank.cli.messages import say, with_progress
from keyrank.cli.settings import Settings, check_model_file
from keyrank.io import Document


def fit(
    inputs: Inputs,
    settings: Settings,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to give to --model.")],
) -> None:
    """Learn a collection's statistics, and save them with the options."""
    check_model_file(output, settings.files)
    documents, failures = inputs.documents(output), Failures()
    extractor = settings.extractor()
    extractor.fit(with_progress(_texts(documents, failures), "read"), workers=settings.worker_count)
    extractor.save(output)
    say(f"fitted on {extractor.corpus and extractor.corpus.documents:,} documents, and saved as {output}")
    failures.exit_if_any()


def _texts(documents: Iterable[Document], failures: Failures) -> Iterator[str]:
    from keyrank.text.inputs import checked_text

    for document in failures.readable(documents):
        try:
            yield checked_text(document.text)
        except ValueError as error:
            failures.report(str(document.failed(str(error)).error))
