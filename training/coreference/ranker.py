"""Train the mention ranker of `keyrank.coreference.antecedents`, with or without the encoder's features."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from keyrank.coreference.antecedents.features import MENTION_FEATURES
from keyrank.coreference.antecedents.network import NARROW, WIDE
from keyrank.coreference.mentions.word_classes import load_word_tables
from keyrank.text.vectors.built_in import SCALE
from training.coreference.examples import Examples
from training.coreference.labels import RIGHT, UNKNOWN

PROJECTED = 32
VECTOR_GAIN, ATTENTION_GAIN = 0.05, 4.0
"""How fast the head learns from each. The token vectors are many, and are soon learned by heart."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    epochs: int
    decay: float
    signal_dropout: float
    batch: int = 128
    rate: float = 3e-3
    vector_dropout: float = 0.5
    hidden_dropout: float = 0.2
    context_dropout: float = 0.2
    seed: int = 0


SETTINGS = {
    "fast": Settings(epochs=20, decay=1.5, signal_dropout=0.3),
    "contextual": Settings(epochs=16, decay=2.5, signal_dropout=0.4),
}
REPEATS = {"gap": 2, "gum": 2, "litbank": 0.4, "craft": 1, "stories": 0.5}
"""How often an epoch shows each pronoun of a corpus."""


def train(corpora: list[Examples], settings: Settings) -> dict[str, np.ndarray]:
    torch.manual_seed(settings.seed)
    random, table = np.random.default_rng(settings.seed), Table(corpora)
    model = Ranker(table, settings)
    draws = [table.draw([REPEATS[each.name] for each in corpora], random) for _ in range(settings.epochs)]
    batches = torch.from_numpy(np.concatenate(draws)).split(settings.batch)
    optimizer = torch.optim.AdamW(model.parameters(), settings.rate, weight_decay=settings.decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, settings.rate, total_steps=len(batches), pct_start=0.1)
    for pronouns in batches:
        optimizer.zero_grad()
        _loss(model, table, pronouns).backward()
        optimizer.step()
        schedule.step()
    return model.arrays()


class Table:
    """All corpora's labelled choices end to end, and for each pronoun the numbers of its own, padded with -1."""

    def __init__(self, corpora: list[Examples]) -> None:
        parts = [_columns(each) for each in corpora]
        self.columns = {name: torch.from_numpy(np.concatenate([part[name] for part in parts])) for name in parts[0]}
        sizes = np.concatenate([_sizes(each) for each in corpora])
        steps = np.arange(sizes.max())
        self.slots = torch.from_numpy(np.where(steps < sizes[:, None], (np.cumsum(sizes) - sizes)[:, None] + steps, -1))
        self.counts = [len(_sizes(each)) for each in corpora]

    def draw(self, repeats: list[float], random: np.random.Generator) -> np.ndarray:
        starts = np.cumsum([0, *self.counts])
        shown = [
            start + np.resize(random.permutation(count), int(times * count))
            for start, count, times in zip(starts, self.counts, repeats, strict=False)
        ]
        return random.permutation(np.concatenate(shown))


def _sizes(examples: Examples) -> np.ndarray:
    sizes = np.add.reduceat(examples.labels != UNKNOWN, examples.choices.offsets[:-1], dtype=int)
    return sizes[sizes > 0]


def _columns(examples: Examples) -> dict[str, np.ndarray]:
    choices, features, kept = examples.choices, examples.annotated.features, examples.labels != UNKNOWN
    pronoun, mention = np.repeat(choices.pronoun, np.diff(choices.offsets))[kept], choices.mention[kept]
    columns = {
        "signals": np.hstack([features.rows[pronoun], features.rows[mention], choices.rows[kept]]),
        "content": np.stack([features.content[pronoun], np.where(mention < 0, -1, features.content[mention])], 1),
        "is_mention": mention >= 0,
        "is_right": examples.labels[kept] == RIGHT,
    }
    if view := examples.view:
        columns["attention"] = view.attention[kept]
        columns["pronoun"], columns["mention"] = (
            view.vectors[row[kept]] for row in (view.pronoun_row, view.mention_row)
        )
    return columns


class Ranker(nn.Module):
    def __init__(self, table: Table, settings: Settings) -> None:
        super().__init__()
        self.settings, columns, vectors = settings, table.columns, load_word_tables().vectors
        # Each signal has a last row that no example picks, for values that the corpora never show.
        self.starts = torch.cat([torch.zeros(1, dtype=int), (columns["signals"].amax(0).long() + 2).cumsum(0)])
        self.vectors = torch.from_numpy(np.vstack([vectors, np.zeros_like(vectors[:1])]))
        self.rows = nn.Parameter(0.02 * torch.randn(int(self.starts[-1]), WIDE))
        self.meaning = nn.Parameter(0.02 * torch.randn(2, vectors.shape[1], WIDE))
        self.second, self.last = nn.Linear(WIDE, NARROW), nn.Linear(NARROW, 1, bias=False)
        self.head = nn.ParameterDict()
        if "attention" in columns:
            shapes = dict.fromkeys(("pronoun", "mention"), (columns["mention"].shape[1], PROJECTED))
            shapes |= {"attention": (columns["attention"].shape[1], WIDE), "mixing": (3 * PROJECTED, WIDE)}
            self.head.update({name: 0.02 * torch.randn(shape) for name, shape in shapes.items()})

    def forward(self, batch: dict[str, torch.Tensor], owner: torch.Tensor, firsts: torch.Tensor) -> torch.Tensor:
        """`owner` is each choice's pronoun, and `firsts` each pronoun's first choice."""
        settings, rows = self.settings, batch["signals"].long() + self.starts[:-1]
        weights = _kept(torch.ones(rows.shape), settings.signal_dropout)
        weights[:, MENTION_FEATURES : 2 * MENTION_FEATURES] *= batch["is_mention"][:, None]
        vectors = _kept(self.vectors[batch["content"].long()] / SCALE, settings.vector_dropout)
        own = (
            self._sum(rows[firsts, :MENTION_FEATURES], weights[firsts, :MENTION_FEATURES])
            + vectors[firsts, 0] @ self.meaning[0]
        )
        hidden = (
            own[owner]
            + self._sum(rows[:, MENTION_FEATURES:], weights[:, MENTION_FEATURES:])
            + vectors[:, 1] @ self.meaning[1]
        )
        if self.head:
            hidden = hidden + self._context(batch, owner, firsts)
        return self.last(self.second(_kept(hidden.relu(), settings.hidden_dropout)).relu())[:, 0]

    def _sum(self, rows: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
        return functional.embedding_bag(rows, self.rows, per_sample_weights=weights, mode="sum")

    def _context(self, batch: dict[str, torch.Tensor], owner: torch.Tensor, firsts: torch.Tensor) -> torch.Tensor:
        head, dropout = self.head, self.settings.context_dropout
        pronoun = _kept(batch["pronoun"][firsts].float() @ head["pronoun"] * VECTOR_GAIN, dropout)[owner]
        mention = _kept(batch["mention"].float() @ head["mention"] * VECTOR_GAIN, dropout)
        mixed = torch.cat([pronoun, mention, pronoun * mention], 1) @ head["mixing"]
        return mixed + batch["attention"].float() @ head["attention"] * ATTENTION_GAIN

    def arrays(self) -> dict[str, np.ndarray]:
        gains = {"pronoun": VECTOR_GAIN, "mention": VECTOR_GAIN, "attention": ATTENTION_GAIN, "mixing": 1}
        weights = {name: gains[name] * value for name, value in self.head.items()}
        weights |= {"rows": self.rows, "meaning": self.meaning, "second": self.second.weight.T}
        weights |= {"bias": self.second.bias, "last": self.last.weight[0]}
        halves = {name: value.detach().numpy().astype(np.float16) for name, value in weights.items()}
        return {**halves, "starts": self.starts.numpy().astype(np.int32)}


def _kept(values: torch.Tensor, dropout: float) -> torch.Tensor:
    return values * ((torch.rand(values.shape) >= dropout) / (1 - dropout))


def _loss(model: Ranker, table: Table, pronouns: torch.Tensor) -> torch.Tensor:
    """The negative logarithm of the right choices' probability together."""
    slots = table.slots[pronouns]
    is_used = slots >= 0
    batch = {name: column[slots[is_used]] for name, column in table.columns.items()}
    owner, place = is_used.nonzero(as_tuple=True)
    scores = torch.full(slots.shape, -1e4).masked_scatter(is_used, model(batch, owner, (place == 0).nonzero()[:, 0]))
    is_right = torch.zeros_like(is_used).masked_scatter(is_used, batch["is_right"])
    return (scores.logsumexp(1) - scores.masked_fill(~is_right, -1e4).logsumexp(1)).mean()
