"""Train a language's tagger: python -m training.tagger DATA LANGUAGE [--test]

In training a word's code comes from its affixes, its identity, and a network over its encoder vector and the
frequencies of its relatives. Each is dropped at times, so that the others learn to stand in. Only the sum is shipped.
"""

import argparse
from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from keyrank.compiled import kernel
from keyrank.records import TAGS, Strings
from keyrank.text.keys.singulars import composed
from keyrank.text.languages.language import Language
from keyrank.text.languages.loading import load_language
from keyrank.text.tags import tagger as shipped
from keyrank.text.tags.tagger import AFFIXES, BUCKETS, CODE, EDGE, HALF, HIDDEN, MARGIN, SHAPES, describe, shape_of
from keyrank.text.tokens.characters import fold
from training import romance, treebanks
from training.clauses import english_clauses
from training.encoder import lexicon_vectors
from training.lexicon import all_frequencies
from training.relatives import family_features, paradigm_features
from training.settings import settings
from training.store import save
from training.tags import CASINGS, COARSE, UNSCORED, accuracy, labelled
from training.treebanks import Sentence

CASING_SHARES = [0.7, 0.14, 0.08, 0.08]
STEPS = 9000
ROWS, LENGTH = 40, 56
MADE_SHARE = 0.35
FOLDS = 3


def folded(words: str) -> list[str]:
    return [fold(word) for word in words.split()]


@kernel
def describe_all(words: Strings, table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    buckets = np.empty((len(words.offsets) - 1, AFFIXES), np.int32)
    heads = np.empty(len(buckets), np.int64)
    for word in range(len(buckets)):
        heads[word] = describe(words.chars[words.offsets[word] : words.offsets[word + 1]], table, buckets[word])
    return buckets, heads


@kernel
def shapes_of(flags: np.ndarray) -> np.ndarray:
    return np.array([shape_of(flag) for flag in flags])


def with_neighbours(rows: torch.Tensor) -> torch.Tensor:
    return torch.cat([rows[:, :-2], rows[:, 1:-1], rows[:, 2:]], 2)


def mirrored(rows: torch.Tensor) -> torch.Tensor:
    """The second half of each state in reverse order of tokens, so that one pass runs both memories."""
    return torch.cat([rows[..., :HALF], rows[..., HALF:].flip(1)], 2)


class Network(nn.Module):
    def __init__(self, vectors: np.ndarray, family: np.ndarray, buckets: np.ndarray, counts: np.ndarray) -> None:
        """Each argument has a row for each lexicon entry. `counts` are its occurrences in the training data."""
        super().__init__()
        self.dimensions, features = vectors.shape[1], np.hstack([(vectors - vectors.mean(0)) * 10, family])
        self.features, self.buckets, self.counts = map(torch.as_tensor, (features, buckets, counts))
        self.seen = torch.as_tensor(np.cumsum(counts > 0) * (counts > 0))
        self.identity = nn.Embedding(int(self.seen.max()) + 1, CODE, padding_idx=0)
        self.affixes = nn.EmbeddingBag(BUCKETS, CODE, mode="sum")
        self.meaning = nn.Sequential(nn.Linear(features.shape[1], 128), nn.GELU(), nn.Linear(128, CODE))
        self.shape = nn.Sequential(nn.Linear(10, 32), nn.GELU(), nn.Linear(32, CODE))
        self.reading = nn.Linear(3 * CODE, HIDDEN)
        self.gating = nn.Linear(HIDDEN, HIDDEN)
        self.mixing = nn.Linear(2 * HIDDEN, HIDDEN)
        self.tagging = nn.Linear(3 * HIDDEN, len(TAGS))
        nn.init.uniform_(self.gating.bias, 0.1, 0.8)
        nn.init.normal_(self.gating.weight, std=0.02)
        nn.init.zeros_(self.identity.weight)
        nn.init.zeros_(self.affixes.weight)

    def entry_codes(self, entries: torch.Tensor) -> torch.Tensor:
        features = self.features[entries]
        if self.training:
            features[:, : self.dimensions] *= (torch.rand(len(entries), self.dimensions) > 0.4) / 0.6
        identity, meaning = self.identity(self.seen[entries]), self.meaning(features)
        if self.training:
            rarity, draw = 1 / (1 + self.counts[entries, None] / 4), torch.rand(len(entries), 1)
            identity, meaning = identity * (draw > rarity), meaning * (draw > rarity / 8)
        return self.affixes(self.buckets[entries]) + identity + meaning

    def shape_codes(self) -> torch.Tensor:
        return self.shape((torch.arange(SHAPES + 1)[:, None] >> torch.arange(10) & 1).float())

    def forward(self, codes: torch.Tensor, shapes: torch.Tensor) -> torch.Tensor:
        """Scores for all tokens of each row but `MARGIN` at either end, from noisy inputs."""
        inputs = codes * (shapes != EDGE)[..., None] + functional.embedding(shapes, self.shape_codes())
        window = with_neighbours(inputs * (0.6 + 0.8 * torch.rand_like(inputs)))
        read = self.reading(window + torch.rand_like(window) - 0.5).relu()
        gates = self.gating(read)
        gates = gates.clamp(0, 1) + 0.05 * (gates - gates.detach())  # A gate that is stuck can still learn.
        memories, state = [], torch.zeros(len(read), HIDDEN)
        for value, gate in zip(mirrored(read).unbind(1), mirrored(gates).unbind(1), strict=True):
            memories.append(state)
            state = torch.lerp(state, value, gate)
        mixed = self.mixing(torch.cat([read, mirrored(torch.stack(memories, 1))], 2)).relu()
        return self.tagging(with_neighbours(mixed))

    def arrays(self) -> dict[str, np.ndarray]:
        """The weights as the library reads them, with codes in int8."""
        with torch.no_grad():
            codes = torch.cat([self.affixes.weight, self.eval().entry_codes(torch.arange(len(self.seen)))])
            step = codes.abs().max() / 127
            arrays = {
                "codes": (codes / step).round().to(torch.int8),
                "shapes": self.shape_codes() / step,
                "reading": self.reading.weight.T * step,
                "gating": self.gating.weight.T,
                "mixing": self.mixing.weight.T,
                "tagging": self.tagging.weight.T,
                "bias": torch.stack(
                    [self.reading.bias, self.gating.bias, self.mixing.bias, self.tagging.bias.repeat(2)]
                ),
            }
        return {name: array.detach().numpy() for name, array in arrays.items()}


class Examples:
    """The training sentences in every casing, as rows of (word, shape, gold tag)."""

    def __init__(
        self, language: Language, real: list[Sentence], made: list[Sentence], label: Callable, made_share: float
    ) -> None:
        """`label` gives the tokens, the words and the gold tags of a language's sentences in a casing."""
        self.real, self.made_share, sentences = len(real), made_share, real + made
        self.casings, index = [], {}
        for casing in CASINGS:
            tokens, words, gold = label(language, sentences, casing)
            ids = np.array([index.setdefault(word, len(index)) for word in words.text.tolist()])
            rows = np.column_stack([ids[tokens.word], shapes_of(tokens.flags), gold])
            self.casings.append(np.split(rows, tokens.offsets[1:-1]))
        self.buckets, heads = describe_all(Strings.of(list(index)), language.lexicon.table)
        self.entries = language.lexicon.entries(list(index))
        self.heads = np.where(self.entries >= 0, self.entries, heads)

    def counts(self, size: int) -> np.ndarray:
        entries = self.entries[np.concatenate(self.casings[0][: self.real])[:, 0]]
        return np.bincount(entries[entries >= 0], minlength=size)

    def batch(self, random: Random) -> np.ndarray:
        """Random sentences end to end, a third of them between blanks as at a document's ends, cut into rows."""
        blank = np.tile([0, EDGE, UNSCORED], (MARGIN, 1))
        parts, size = [], 0
        while size < ROWS * LENGTH:
            sentences = random.choices(self.casings, CASING_SHARES)[0]
            is_made = len(sentences) > self.real and random.random() < self.made_share
            sentence = sentences[
                random.randrange(self.real, len(sentences)) if is_made else random.randrange(self.real)
            ]
            parts += [sentence, blank] if random.random() < 1 / 3 else [sentence]
            size += len(sentence)
        return np.concatenate(parts)[: ROWS * LENGTH].reshape(ROWS, LENGTH, 3)


def loss_of(network: Network, examples: Examples, rows: np.ndarray, classes: np.ndarray) -> torch.Tensor:
    words, places = np.unique(rows[..., 0], return_inverse=True)
    heads, is_unknown = torch.as_tensor(examples.heads[words]), torch.as_tensor(examples.entries[words] < 0)
    codes = network.entry_codes(heads.clamp(min=0)) * (heads >= 0)[:, None]
    codes = codes + network.affixes(torch.as_tensor(examples.buckets[words])) * is_unknown[:, None]
    scores = network(functional.embedding(torch.as_tensor(places), codes), torch.as_tensor(rows[..., 1]))
    gold, coarse = torch.as_tensor(rows[:, MARGIN:-MARGIN, 2]), torch.as_tensor(classes)
    chances, gold = scores[gold != UNSCORED].log_softmax(1), gold[gold != UNSCORED]
    in_class = chances.masked_fill(coarse[None, :] != coarse[gold][:, None], -1e9).logsumexp(1)
    return functional.cross_entropy(chances, gold, label_smoothing=0.02) / 2 - in_class.mean()


def train(language: Language, sentences: list[Sentence], config: dict, steps: int) -> dict[str, np.ndarray]:
    made, links = english_clauses(sentences, language) if language.code == "en" else [], folded(config["links"])
    if "bare_links" in config:
        sentences = [romance.with_links(each, config) for each in sentences]
        made = romance.variations(sentences, [*map(composed, language.words.tolist())], config)
    examples = Examples(
        language, sentences, made, lambda own, some, casing: labelled(own, some, links, casing), MADE_SHARE
    )
    vectors, endings = lexicon_vectors(language, config), folded(config["family"])
    if language.code == "en":
        family = family_features(language, endings)
    else:
        family = paradigm_features(language, all_frequencies(config["wordfreq"]), endings)
    return fit(language, examples, vectors, family, COARSE, steps)


def fit(
    language: Language,
    examples: Examples,
    vectors: np.ndarray,
    family: np.ndarray,
    classes: np.ndarray,
    steps: int,
    largest_gradient: float = np.inf,
) -> dict[str, np.ndarray]:
    """`classes` says of each tag whether it is a noun, an adjective or other, which matters most."""
    torch.manual_seed(0)
    random = Random(0)
    buckets, _ = describe_all(language.words, language.lexicon.table)
    network = Network(vectors, family, buckets, examples.counts(len(family)))
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.3, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 1e-2, total_steps=steps, pct_start=0.1, anneal_strategy="linear"
    )
    for _ in range(steps):
        optimizer.zero_grad()
        loss_of(network, examples, examples.batch(random), classes).backward()
        nn.utils.clip_grad_norm_(network.parameters(), largest_gradient)
        optimizer.step()
        schedule.step()
    return network.arrays()


def cross_validate(language: Language, sentences: list[Sentence], config: dict) -> None:
    """Train without each of `FOLDS` unbroken parts of the sentences in turn, and measure on that part."""
    tags, golds = [], []
    for part in range(FOLDS):
        start, end = len(sentences) * part // FOLDS, len(sentences) * (part + 1) // FOLDS
        arrays = train(language, sentences[:start] + sentences[end:], config, config.get("steps", STEPS))
        tokens, words, gold = labelled(language, sentences[start:end], folded(config["links"]))
        shipped.Tagger.of(language.lexicon.table, arrays).tag(tokens, words)
        tags.append(tokens.tag)
        golds.append(gold)
    print(f"{FOLDS}-fold cross-validation: as written {accuracy(np.concatenate(tags), np.concatenate(golds)):.2f}")


def report(language: Language, data: Path, sources: list[dict], links: list[str]) -> None:
    for source in sources:
        sentences, figures = treebanks.read(data, source), []
        for casing in CASINGS:
            tokens, words, gold = labelled(language, sentences, links, casing)
            language.tagger.tag(tokens, words)
            figures.append(f"{casing} {accuracy(tokens.tag, gold):.2f}")
        print(f"{source['archive']} {source['files']}: {', '.join(figures)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("language")
    parser.add_argument("--test", action="store_true", help="measure on the test files, or cross-validate, instead")
    args = parser.parse_args()
    torch.set_num_threads(1)
    language, config = load_language(args.language), settings(args.language)
    sources = config["treebanks"]
    sentences = [sentence for source in sources["train"] for sentence in treebanks.read(args.data, source)]
    if args.test and "test" not in sources:
        cross_validate(language, sentences, config)
    elif not args.test:
        save(
            f"{args.language}/tagger",
            train(language, sentences, config, config.get("steps", STEPS)),
            recipe="training/tagger.py",
            sources=f"{sources['sources']}; word vectors from {config['encoder']} (Apache-2.0)",
            licence="CC-BY-SA-4.0",
        )
    report(language, args.data, sources.get("test" if args.test else "validation", []), folded(config["links"]))


if __name__ == "__main__":
    main()
