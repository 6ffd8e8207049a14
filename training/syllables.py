"""List the Vietnamese words of several syllables: python -m training.syllables DATA"""

import re
import sys
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np

from keyrank.records import ADJ, NOUN, TAGS, VERB
from keyrank.text.tags.boundaries import LONGEST_WORD, NO_WORD
from keyrank.text.tokens.characters import fold
from training import treebanks
from training.settings import settings
from training.store import packed, save
from training.treebanks import Sentence

NOUN_SHARE = 0.25
"""A word that is a noun so often is always read as one."""
MOVABLE_TONE = re.compile("([ou])([\u0300\u0301\u0303\u0309\u0323])([aey])(?= |$)")
"""Both "hòa" and "hoà" are written."""


def compounds(sentences: list[Sentence]) -> dict[str, np.ndarray]:
    """The treebank's words and the listed ones with their tags, and the neighbours that are mostly two words."""
    uses: dict[str, Counter[int]] = defaultdict(Counter)
    for sentence in sentences:
        spelled = [(" ".join(map(fold, word.form.split())), word.upos) for word in sentence.words]
        for word, upos in spelled:
            if upos != "PROPN" and 0 < word.count(" ") < LONGEST_WORD:
                uses[word][{"NOUN": NOUN, "ADJ": ADJ}.get(upos, VERB)] += 1
        for (left, _), (right, _) in pairwise(spelled):
            if left[-1:].isalpha() and right[:1].isalpha():
                uses[f"{left.rpartition(' ')[2]} {right.partition(' ')[0]}"][NO_WORD] += 1
    tags = {word: _usual(own) for word, own in uses.items() if own != {NO_WORD: 1}}
    for name, listed in settings("vietnamese_words").items():
        words = [" ".join(map(fold, word.split("_"))) for word in listed.split()]
        tags |= dict.fromkeys([*words, *(MOVABLE_TONE.sub(r"\1\3\2", word) for word in words)], TAGS.index(name))
    return packed(sorted(tags)) | {"tag": np.array([tags[word] for word in sorted(tags)], np.uint8)}


def _usual(uses: Counter[int]) -> int:
    ((tag, _),) = uses.most_common(1)
    return NOUN if tag != NO_WORD and uses[NOUN] >= NOUN_SHARE * uses.total() else tag


def main() -> None:
    config = settings("tagged")["languages"]["vi"]
    sentences = treebanks.read(Path(sys.argv[1]), {"archive": config["archives"][0], "files": r"\.conllu$"})
    sources = f"{config['sources']}, and model-written words"
    save("vi/compounds", compounds(sentences), recipe="training/syllables.py", sources=sources, licence="CC-BY-SA-4.0")


if __name__ == "__main__":
    main()
