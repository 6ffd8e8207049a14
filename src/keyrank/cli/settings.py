"""The options that set up an extractor."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from keyrank.io.sources import check_exists
from keyrank.io.writing import refuse_to_replace

if TYPE_CHECKING:
    from keyrank.extractor import Extractor

RESOLVERS = ("fast", "contextual")
# The options that go to `Extractor` as they are.
_PLAIN = (
    *("method", "style", "top_k", "language", "diversity", "min_score", "min_words", "max_words"),
    *("merge_acronyms", "drop_nested", "skip_boilerplate", "vectors", "preset"),
)


def _option(*flags: str, metavar: str | None = None, help: str) -> Any:
    return typer.Option(*flags, metavar=metavar, help=help, show_default=False)


@dataclass(frozen=True)
class Settings:
    """An option that the user left out is None, so that the library's or a saved extractor's value holds."""

    method: Annotated[str | None, _option("--method", "-m", metavar="NAME", help="See `keyrank methods`.")] = None
    style: Annotated[str | None, _option(metavar="NAME", help="phrases, the more general tags, or opinions.")] = None
    top_k: Annotated[int | None, _option("--top-k", "-k", metavar="N", help="Keyphrases a document (10).")] = None
    language: Annotated[str | None, _option(metavar="CODE", help="Such as en or fr (auto).")] = None
    coreference: Annotated[
        bool | None, _option(help="Count pronouns as mentions. --coreference=contextual picks the slower resolver.")
    ] = None
    resolver: Annotated[str | None, _option(metavar="NAME", help="fast or contextual; implies --coreference.")] = None
    exclude: Annotated[list[str] | None, _option(metavar="PHRASE", help="Never return this. Repeatable.")] = None
    exclude_file: Annotated[Path | None, _option(metavar="FILE", help="Phrases to exclude, one a line.")] = None
    stop_words: Annotated[
        list[str] | None,
        _option("--stop-words", "--stop-word", metavar="WORD", help="Keep this out of every phrase. Repeatable."),
    ] = None
    stop_words_file: Annotated[Path | None, _option(metavar="FILE", help="Stop words, one a line.")] = None
    seeds: Annotated[
        list[str] | None, _option("--seeds", "--seed", metavar="PHRASE", help="Favour phrases near this. Repeatable.")
    ] = None
    seeds_file: Annotated[Path | None, _option(metavar="FILE", help="Seeds, one a line.")] = None
    vocabulary: Annotated[
        Path | None, _option(metavar="FILE", help="Return only its terms: SKOS, Annif's TSV or CSV, or a list.")
    ] = None
    diversity: Annotated[float | None, _option(metavar="X", help="From 0 to 1: avoid similar phrases (0).")] = None
    min_score: Annotated[float | None, _option(metavar="X", help="Drop phrases that score less (0).")] = None
    min_words: Annotated[int | None, _option(metavar="N", help="Fewest words in a phrase (1).")] = None
    max_words: Annotated[int | None, _option(metavar="N", help="Most words in a phrase (5).")] = None
    merge_acronyms: Annotated[bool | None, _option(help="Count an acronym with its long form (on).")] = None
    drop_nested: Annotated[
        bool | None,
        _option("--drop-nested/--keep-nested", " /--no-drop-nested", help="Drop phrases inside better ones (on)."),
    ] = None
    skip_boilerplate: Annotated[
        bool | None, _option(help="Leave out greetings, signatures, quoted replies and a template's lines (on).")
    ] = None
    vectors: Annotated[str | None, _option(metavar="PATH", help="Word vectors to use for the built-in ones.")] = None
    preset: Annotated[str | None, _option(metavar="NAME", help="`paper`: Liang and Zaki's candidates.")] = None
    model: Annotated[Path | None, _option(metavar="FILE", help="A saved extractor; other flags override it.")] = None
    workers: Annotated[
        int | None, typer.Option(min=1, metavar="N", show_default=False, help="Threads (the available cores).")
    ] = None

    @property
    def worker_count(self) -> int:
        """The number of threads to run."""
        available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return self.workers or available or 1

    @property
    def files(self) -> list[Path]:
        """The files that these options read, which no output may replace."""
        paths = [self.exclude_file, self.stop_words_file, self.seeds_file, self.vocabulary, self.vectors, self.model]
        return [Path(path) for path in paths if path]

    def options(self) -> dict[str, Any]:
        """Give the keyword arguments of `Extractor` that the user has set."""
        from keyrank.io.terms import read_terms
        from keyrank.io.vocabularies import read_vocabulary

        options = {name: getattr(self, name) for name in _PLAIN}
        options["coreference"] = self.coreference if self.coreference is False else self.resolver or self.coreference
        options["vocabulary"] = read_vocabulary(self.vocabulary) if self.vocabulary else None
        for name in ("exclude", "stop_words", "seeds"):
            terms, file = getattr(self, name), getattr(self, f"{name}_file")
            if terms or file:
                options[name] = [*(terms or []), *(read_terms(file) if file else [])]
        return {name: value for name, value in options.items() if value is not None}

    def extractor(self) -> "Extractor":
        """Build the extractor, or load the saved one."""
        options = self.options()
        from keyrank.extractor import Extractor

        if self.model is None:
            return Extractor(**options)
        check_exists(str(self.model))
        return Extractor.load(self.model, **options)


def check_model_file(output: Path, inputs: list[Path], flag: str = "--output") -> None:
    """Refuse, before any work, a path where a model cannot be saved."""
    if output == Path("-") or output.is_dir():
        raise ValueError(f"{flag} must name a file")
    check_exists(str(output.parent))
    refuse_to_replace(output, inputs)


def expand_coreference(arguments: Sequence[str]) -> list[str]:
    """Spell `--coreference NAME` as `--resolver NAME`, as Typer has no flag whose value may be left out."""
    expanded = list(arguments)
    for index, argument in enumerate(expanded):
        if argument == "--":
            break
        has_value = argument == "--coreference" and "".join(expanded[index + 1 : index + 2]) in RESOLVERS
        if has_value or argument.startswith("--coreference="):
            expanded[index] = argument.replace("--coreference", "--resolver", 1)
    return expanded
