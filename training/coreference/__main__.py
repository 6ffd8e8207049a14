"""Rebuild the resolvers' models: python -m training.coreference DATA [profiles] [fast] [contextual].

They depend on the English lexicon, tagger and vectors, and the two rankers on the profiles.
"""

import argparse
from pathlib import Path

import torch

from training import store
from training.coreference import corpora, examples, profiles, ranker

STEPS = ("profiles", "fast", "contextual")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("steps", nargs="*", default=STEPS, help=", ".join(STEPS))
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    for step in arguments.steps:
        if step == "profiles":
            profiles.build(arguments.data)
            continue
        training = [examples.read(arguments.data, name, "train", step == "contextual") for name in ranker.REPEATS]
        store.save(
            f"coreference/{step}",
            ranker.train(training, ranker.SETTINGS[step]),
            recipe=f"python -m training.coreference DATA {step}",
            sources=f"{corpora.SOURCES}, all-MiniLM-L6-v2 (Apache-2.0), and generated stories",
            licence="CC-BY-SA-4.0",
        )


if __name__ == "__main__":
    main()
