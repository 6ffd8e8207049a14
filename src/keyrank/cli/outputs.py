"""The options that say where results go."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from keyrank.io.writing import FORMATS, choose_format


@dataclass(frozen=True)
class Output:
    """The file to write, and its format."""

    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Its name sets the format.")] = (
        None
    )
    output_format: Annotated[
        str | None, typer.Option("--format", "-f", metavar="NAME", help=f"{', '.join(FORMATS)} (table).")
    ] = None

    @property
    def path(self) -> Path | None:
        """None for standard output."""
        return None if self.output == Path("-") else self.output

    def checked_format(self) -> str:
        return choose_format(self.output_format, self.path)
