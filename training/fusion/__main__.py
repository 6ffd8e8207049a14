"""Train the built-in models of `fusion`: python -m training.fusion DATA [--open] [--other] [--check folds|sets]

`--open` keeps to the openly licensed sets. `--check folds` cross-validates in place of training, and `--check sets`
leaves whole sets out. Neither reads a test split. `--other` trains only the model for languages other than English.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import numpy as np

import keyrank
from keyrank import assets
from keyrank.evaluation import evaluate
from keyrank.fusion.built_in import asset_names
from keyrank.fusion.model import Model
from keyrank.fusion.signals.finalists import NAMES
from keyrank.fusion.weights import KINDS, Weights
from keyrank.text.languages.language import Language
from training.fusion import foreign
from training.fusion.fitting import FIRST, SECOND, Part, counted, fit_styles, parts_of, priors_of, with_priors
from training.fusion.sets import FOLDS, SOURCES, Sets, folds_of, read_sets
from training.store import save


def extractors(parts: list[Part]) -> dict[str, keyrank.Extractor]:
    """An English extractor of each style, trained on these parts."""
    priors = priors_of(counted(parts))

    def extractor(values: np.ndarray) -> keyrank.Extractor:
        model = Model.of(
            Weights(values=np.stack([values] * len(KINDS)), signals=NAMES, first=FIRST, second=SECOND), 0, priors
        )

        class Trained(keyrank.Fusion):
            def model(self, language: Language, style: str) -> Model:
                return model

        return keyrank.Extractor(method=Trained(), language="en")

    return {style: extractor(values) for style, values in fit_styles(with_priors(parts), True).items()}


def check(sets: Sets, parts: list[Part], group_of: Callable[[str, int], int]) -> None:
    """Print each set's F1@10 in its own style when held out. `group_of` says with which others a set's fold is."""
    predictions = {name: [[]] * len(documents) for name, documents in sets.items()}
    for group in range(FOLDS):
        trained = extractors([part for part in parts if group_of(part.name, part.fold) != group])
        for name, documents in sets.items():
            held = [index for index, fold in enumerate(folds_of(name, documents)) if group_of(name, fold) == group]
            found = trained[SOURCES[name].style].extract_many(documents[index].text for index in held)
            for index, phrases in zip(held, found, strict=True):
                predictions[name][index] = phrases
    print(
        ", ".join(
            f"{name} {100 * evaluate(sets[name], predictions[name], k=10).micro.f1:.1f}"
            for name in sets
            if name != "marujo2012"
        )
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--open", action="store_true")
    parser.add_argument("--other", action="store_true")
    parser.add_argument("--check", choices=["folds", "sets"])
    args = parser.parse_args()
    sets = read_sets(args.data, args.open)
    parts = parts_of(sets)
    if args.check:
        check(sets, parts, lambda name, fold: fold if args.check == "folds" else SOURCES[name].group)
        return
    names, french, spanish = asset_names(args.open), foreign.theses(args.data, "fr"), foreign.theses(args.data, "es")
    provenance = {
        "recipe": "training/fusion" + " --open" * args.open,
        "sources": f"Training and validation splits of {', '.join(sets)}, and {foreign.SOURCES}",
        "licence": "CC-BY-SA-4.0" if args.open else "LicenseRef-keyrank-fusion (see NOTICE)",
    }
    arrays = assets.load(names[0]) if args.other else {}
    if not args.other:
        save(names[1], counted(parts)._asdict(), **provenance)
        arrays |= {f"{style}.english": values for style, values in fit_styles(with_priors(parts), True).items()}
    batches = foreign.foreign_batches(parts, french, spanish)
    arrays |= {f"{style}.other": values for style, values in fit_styles(batches, False).items()}
    arrays |= {
        "signals": np.frombuffer(" ".join(NAMES).encode(), np.uint8),
        "first": np.array(FIRST),
        "second": np.array(SECOND),
    }
    save(names[0], arrays, **provenance)


if __name__ == "__main__":
    main()
