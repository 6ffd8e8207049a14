"""Calls of keyrank that between them reach every kernel. A wheel carries the kernels that these calls compile.

Methods and languages are found by themselves. For a new option or function that calls a new kernel, add a line to
`OPTIONS` or `use_everything`. Nothing here may need an extra or the network.
"""

import tempfile
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np

import keyrank
from keyrank import assets
from keyrank.coreference.resolvers import contextual
from keyrank.coreference.resolvers.encoder import ATTENTION, STATES, Encoded
from keyrank.graph.consensus import margins
from keyrank.rankers.registry import METHODS
from keyrank.vocabulary.concepts import Concept, Vocabulary

TEXTS = [
    "Heat pumps\n\nMarta Okafor installs heat pumps in old houses. She says that an air-source heat pump (ASHP) needs "
    "little power. The ASHP replaces a gas boiler, and it lasts for years. Okafor trusts her new heat pumps.",
    "The gas boiler in the old house is loud. Gas prices are high, so the owner wants a heat pump.",
    "Solar panels turn sunlight into power. A solar panel can drive a heat pump.",
]
FOREIGN_TEXTS = [
    "Les pompes à chaleur consomment peu, et la pompe à chaleur dure des années dans une maison.",
    "Тепловой насос потребляет мало энергии. Новый тепловой насос служит много лет.",
    "열 펌프는 전력을 적게 사용합니다. 열 펌프는 오래 갑니다.",  # Read by a segmenter, as Chinese and Japanese are.
]
REVIEWS = ["The staff was rude, and there was no hot water.", "I can't log in.", "Too slow"]
LABELS = ["boiler", "power (physics)", "power (politics)"]
OPTIONS: list[dict[str, Any]] = [
    {},
    {"style": "tags"},
    {"coreference": True},
    {"coreference": True, "min_words": 2, "max_words": 3},
    {"exclude": ["heat pump"], "stop_words": ["old"]},
    {"vocabulary": {"Heat pump": ["ASHP"], "Gas boiler": []}},
    {"seeds": ["energy"], "diversity": 0.5},
]
RANKERS = [keyrank.TextRank(top_third=True), keyrank.NeighborRank(t1=None, t2=None)]
"""Those whose parameters reach kernels that the named method does not."""


def use_everything() -> None:
    for options in OPTIONS:
        use(TEXTS, **options)
    for method in [*METHODS, *RANKERS]:
        use(TEXTS, method=method)
    use(TEXTS, method="neighborrank", preset="paper")
    use(FOREIGN_TEXTS)
    use(["Tepelné čerpadlo šetří peníze."], language="cs")  # Endings without a tagger.
    for folder in assets.FOLDER.glob("*/tagger.safetensors"):
        use(TEXTS, language=folder.parent.name)

    use(REVIEWS)
    use(REVIEWS, style="opinions")
    use(REVIEWS, style="opinions", exclude=["staff"], stop_words=["hot"], max_words=4)
    for texts in (TEXTS + REVIEWS, FOREIGN_TEXTS[:1], FOREIGN_TEXTS[1:]):
        keyrank.Extractor().topics(texts).assign(texts)

    margins(np.zeros((1, 2), np.int32), np.zeros(1, np.int32))  # Only a ranking that is hard to agree on gets here.
    keyrank.resolve(TEXTS[0])
    keyrank.key("Wi-Fi")
    with mock.patch.object(contextual, "load_encoder", return_value=BlankEncoder()):
        use(TEXTS, coreference="contextual")
    keyrank.train(TEXTS, [["heat pump"]] * len(TEXTS)).extract(TEXTS[0])
    terms = Vocabulary([Concept(f"urn:{n}", {"": label}, {}, (0,)) for n, label in enumerate(LABELS)])
    trained = keyrank.train(TEXTS * 30, [["boiler"]] * 30 * len(TEXTS), vocabulary=terms, exclude=["pump"])
    list(trained.extract_many(TEXTS + FOREIGN_TEXTS))
    use(TEXTS, vocabulary=terms, language="th")  # A script without spaces.
    keyrank.Extractor().summarize(TEXTS, by=[1, 1, 2])
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        keyrank.write_report(scratch / "report.html", TEXTS)
        keyrank.Extractor(method="expandrank").fit(TEXTS).save(scratch / "saved")
        keyrank.Extractor.load(scratch / "saved").extract(TEXTS[0])
        (scratch / "vectors.txt").write_text("heat 1 0\npump 0 1\n")
        for method in METHODS:
            use(FOREIGN_TEXTS, method=method, vectors=scratch / "vectors.txt", seeds=["heat"], diversity=0.5)


def use(texts: list[str], **options: Any) -> None:
    extractor = keyrank.Extractor(**options)
    if not extractor.needs_fit:
        list(extractor.extract_many(texts))
    list(extractor.fit(texts).extract_many(texts))
    extractor.explain(texts[0])


class BlankEncoder:
    """Gives zeros in the shapes of all-MiniLM-L6-v2, which the contextual resolver would download."""

    HEADS, WIDTH = 12, 384

    def pieces(self, words: Any) -> np.ndarray:
        return np.zeros((len(words.entry), 1), np.int64)

    def encode(self, pieces: np.ndarray) -> Encoded:
        size = len(pieces) + 2
        attention = [np.zeros((self.HEADS, size, size), np.float32)] * len(ATTENTION)
        return Encoded(attention, np.zeros((size, len(STATES) * self.WIDTH), np.float32))
