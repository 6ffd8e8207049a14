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
    counts_only: Annotated[
        bool, typer.Option("--counts-only", help="For an HTML page that is to be shared: leave the texts out.")
    ] = False

    @property
    def path(self) -> Path | None:
        """None for standard output."""
        return None if self.output == Path("-") else self.output

    def checked_format(self, *more: str) -> str:
        """`more` are the formats that only this command has."""
        name = choose_format(self.output_format, self.path, (*FORMATS, *more))
        if self.counts_only and name != "html":
            raise ValueError("--counts-only is for an HTML page")
        return name
