"""The training sets, how much each counts for each style, and the variations of their documents."""

import random
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import Stemmer

from keyrank.evaluation import LabelledDocument, read_labelled
from keyrank.training import Example
from training.fusion.restore import Restorer

FOLDS = 4
STEMMER = Stemmer.Stemmer("porter")


class Source(NamedTuple):
    splits: str
    """Its files in the data folder. The set without any is `everyday.txt`."""
    phrases: float
    """How much one of its documents counts for this style, as is `tags`."""
    tags: float
    other_phrases: float
    """The same in other languages, where fewer keyphrases are compounds of several words."""
    other_tags: float
    is_open: bool
    """Whether its terms allow commercial use."""
    group: int
    """Which sets are left out together."""

    @property
    def style(self) -> str:
        return "phrases" if self.phrases >= self.tags else "tags"

    def weight(self, style: str, is_english: bool) -> float:
        phrases, tags = (self.phrases, self.tags) if is_english else (self.other_phrases, self.other_tags)
        return tags if style == "tags" else phrases


SOURCES = {
    "inspec": Source("train validation", 0.7, 0, 0.5, 0, False, 0),
    "duc2001": Source("train", 6, 0, 4, 1, False, 1),
    "semeval2010": Source("train", 6, 0, 3, 4, False, 2),
    "sel_wikinews": Source("train", 1.5, 0.7, 1.5, 1.5, True, 2),
    "openstax": Source("train", 0.6, 0.2, 0.3, 0.2, True, 0),
    "skillspan_jobs": Source("train", 1.5, 0.3, 0, 0.3, True, 3),
    "gum": Source("train", 1.5, 1.5, 3, 1.5, True, 3),
    "everyday": Source("", 3, 0.5, 2, 0.5, True, 1),
    "marujo2012": Source("train", 0, 0, 2, 0, False, 0),
    "kp20k": Source("train validation", 0.6, 1, 0.6, 1, False, 3),
    "kpbiomed": Source("train", 0.15, 0.7, 0.2, 0.7, True, 1),
    "papyrus_en": Source("train", 0.25, 1, 0.5, 1, True, 0),
    "se_cooking": Source("train", 0.1, 0.7, 0.3, 0.7, True, 2),
    "se_travel": Source("train", 0.1, 0.7, 0.3, 0.7, True, 3),
    "stackexchange": Source("validation", 0, 0.25, 0.2, 0.25, True, 2),
    "citeulike180": Source("train", 0, 4, 0.5, 3, False, 1),
}
THESES = Source("train", 0, 0, 0.7, 2, True, 0)
"""Those in French and Spanish."""
Sets = dict[str, list[LabelledDocument]]


def read_sets(data: Path, open_data: bool) -> Sets:
    """The sets that come in lower case get their capitals and hyphens back in most documents.

    Otherwise the model would tell one set's keyphrases from another's by the spelling of the text.
    """
    folder = data / "keyphrases"
    sets = {
        name: [each for split in source.splits.split() for each in read_labelled(folder / f"{name}.{split}.jsonl.gz")]
        for name, source in SOURCES.items()
        if source.is_open or not open_data
    }
    sets["everyday"] = list(_everyday())
    for name, documents in sets.items():
        sets[name] = [document._replace(keyphrases=_with_variants(document)) for document in documents]
    models = [name for name in ("inspec", "semeval2010", "papyrus_en", "openstax") if name in sets]
    restore = Restorer(" ".join(document.text for name in models for document in sets[name]))
    for name, plain in (("kp20k", 5), ("kpbiomed", 2)):
        if name in sets:
            sets[name] = [d._replace(text=restore(d.text)) if i % plain else d for i, d in enumerate(sets[name])]
    return sets


def _everyday() -> Iterator[LabelledDocument]:
    for number, line in enumerate((Path(__file__).parent / "everyday.txt").read_text(encoding="utf-8").splitlines()):
        if line and not line.startswith("#"):
            text = re.sub(r"[][]", "", line).replace(" / ", "\n")
            yield LabelledDocument(str(number), text, re.findall(r"\[(.*?)]", line))


def _with_variants(document: LabelledDocument) -> list[str]:
    """Each keyphrase as the text most often writes it: "embedded system" for "embed system", which has its stems."""
    words = re.findall(r"\w+|[^\w\s-]", document.text.lower())
    stems, places = STEMMER.stemWords(words), defaultdict(list)
    for place, stem in enumerate(stems):
        places[stem].append(place)

    def written(phrase: str) -> str:
        own = re.findall(r"\w+", phrase.lower())
        wanted = STEMMER.stemWords(own)
        starts = [place for place in places.get("".join(wanted[:1]), ()) if stems[place : place + len(own)] == wanted]
        forms = Counter(" ".join(words[start : start + len(own)]) for start in starts)
        is_there = any(form.rstrip("s") == " ".join(own).rstrip("s") for form in forms)
        return phrase if is_there or not forms else forms.most_common(1)[0][0]

    return list(dict.fromkeys(map(written, document.keyphrases)))


def folds_of(name: str, documents: list[LabelledDocument]) -> np.ndarray:
    """By a hash of the text, except that DUC's stories on one subject, which share their keyphrases, stay together."""
    if name != "duc2001":
        return np.array([zlib.crc32(document.text.lower().encode()) % FOLDS for document in documents])
    from scipy.cluster.hierarchy import fcluster, linkage
    from sklearn.feature_extraction.text import TfidfVectorizer

    words = TfidfVectorizer(stop_words="english").fit_transform([d.text for d in documents]).toarray()
    subjects, folds = fcluster(linkage(words, "average", "cosine"), 15, "maxclust"), np.full(len(documents), -1)
    for subject in np.argsort(-np.bincount(subjects), kind="stable"):
        folds[subjects == subject] = np.argmin(np.bincount(folds[folds >= 0], minlength=FOLDS))
    return folds


def variations(name: str, documents: list[LabelledDocument], draw: random.Random) -> Iterator[Example]:
    """Documents without their titles, shorter cuts of long ones, and several end to end. Weights are relative."""
    if name in ("inspec", "kp20k", "duc2001", "sel_wikinews", "se_cooking", "se_travel"):
        yield from (Example(d.text.partition("\n\n")[2] or d.text, d.keyphrases, 0.6) for d in documents[::2])
    if name == "duc2001":
        yield from (Example(d.text[: len(d.text) // 2], d.keyphrases, 0.6) for d in documents)
    if name in ("semeval2010", "citeulike180"):
        yield from (Example(d.text[:9000], d.keyphrases, 0.4) for d in documents)
    if name == "semeval2010":
        for paper in documents:
            if abstract := re.search(r"abstract\s(.{300,2500}?)\n", paper.text, re.IGNORECASE | re.DOTALL):
                yield Example(paper.text.partition("\n")[0] + "\n\n" + abstract[1], paper.keyphrases, 0.2)
    if name == "everyday":
        return
    for _ in range(min(max(len(documents) // 8, 8), 30) if len(documents) >= 6 else 0):
        parts = draw.sample(documents, draw.randint(2, 6))
        text = "\n\n".join(part.text for part in parts)
        yield Example(text, [phrase for part in parts for phrase in part.keyphrases], 1.0)
