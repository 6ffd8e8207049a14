"""`keyrank train`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from keyrank.cli.messages import say
from keyrank.cli.settings import Settings, check_model_file
from keyrank.io.sources import expand_wildcards


def train(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH", help="Tables with keyphrases, or folders with docsutf8/ and keys/.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to give to --model.")],
    settings: Settings,
    gold_column: Annotated[str, typer.Option(metavar="NAME", help="The column of keyphrases.")] = "keyphrases",
    text_column: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A table's text. Repeat it to join several columns.")
    ] = None,
    vocabulary_from_gold: Annotated[
        bool, typer.Option("--vocabulary-from-gold", help="Assign only the tags that these documents have.")
    ] = False,
) -> None:
    """Learn your own way of tagging from documents with their keyphrases."""
    from keyrank import training
    from keyrank.evaluation import read_labelled
    from keyrank.vocabulary.concepts import URI

    if vocabulary_from_gold and settings.vocabulary:
        raise ValueError("--vocabulary and --vocabulary-from-gold each give a vocabulary; pass one")
    paths = [Path(path) for path in expand_wildcards(map(str, paths))]
    check_model_file(output, [*paths, *settings.files])
    columns = text_column or ()
    documents = [each for path in paths for each in read_labelled(path, gold_column=gold_column, text_columns=columns)]
    start = settings.extractor()
    options = {name: value for name, value in start.options.items() if name != "style" or settings.style is not None}
    if vocabulary_from_gold:
        tags = Counter(tag for each in documents for tag in each.keyphrases)
        if uri := next(filter(URI.fullmatch, tags), None):
            raise ValueError(f"a tag such as {uri!r} has no label; pass the vocabulary's file as --vocabulary")
        options["vocabulary"] = [tag for tag, _ in tags.most_common()]
    extractor = training.train([each.text for each in documents], [each.keyphrases for each in documents], **options)
    extractor.corpus = start.corpus
    extractor.save(output)
    say(f"trained on {sum(bool(each.keyphrases) for each in documents):,} documents, and saved as {output}")
