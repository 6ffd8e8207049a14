"""The student: the network of `keyrank.opinions.network`, trained on people's labels and the teacher's."""

from typing import Any

import numba
import numpy as np
import torch
from torch import nn

from keyrank.opinions.network import BLOCKS, CEILING, INNER, SHAPES, STATE, WIDTH
from keyrank.records import TAGS
from training.opinions.corpus import Corpus, Targets
from training.opinions.heads import Heads

BATCH_TOKENS = 1500
RATE = 6e-3
UNKNOWN_SHARE = 0.03
"""Of the tokens that are read as if the model had no row for their word."""


@numba.njit(fastmath=True, cache=True)
def _scan(inner: np.ndarray, owner: np.ndarray) -> np.ndarray:
    """Replace the gates by the recurrent states: the first half runs forwards and the second backwards."""
    out, half, last = inner.copy(), STATE // 2, len(inner) - 1
    for step in range(len(inner)):
        for first, row, previous in ((0, step, step - 1), (half, last - step, last - step + 1)):
            continues = step > 0 and owner[previous] == owner[row]
            for k in range(first, first + half):
                old = out[previous, k] if continues else np.float32(0)
                out[row, k] = old + inner[row, k] / np.float32(CEILING) * (inner[row, STATE + k] - old)
    return out


@numba.njit(fastmath=True, cache=True)
def _scan_back(inner: np.ndarray, out: np.ndarray, owner: np.ndarray, gradient: np.ndarray) -> np.ndarray:
    back, half, last = gradient.copy(), STATE // 2, len(inner) - 1
    for step in range(last, -1, -1):
        for first, row, previous in ((0, step, step - 1), (half, last - step, last - step + 1)):
            continues = step > 0 and owner[previous] == owner[row]
            for k in range(first, first + half):
                own, gate = back[row, k], inner[row, k] / np.float32(CEILING)
                old = out[previous, k] if continues else np.float32(0)
                back[row, k] = own * (inner[row, STATE + k] - old) / np.float32(CEILING)
                back[row, STATE + k] += own * gate
                if continues:
                    back[previous, k] += own * (1 - gate)
    return back


class Recurrence(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inner: torch.Tensor, owner: np.ndarray) -> torch.Tensor:
        context.kept = inner.detach().numpy(), _scan(inner.detach().numpy(), owner), owner
        return torch.from_numpy(context.kept[1])

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        return torch.from_numpy(_scan_back(*context.kept, gradient.contiguous().numpy())), None


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.filters = nn.Parameter(torch.randn(3, WIDTH) * 0.45 + torch.tensor([0, 0.7, 0])[:, None])
        self.widen, self.narrow = nn.Linear(WIDTH, INNER), nn.Linear(INNER, WIDTH)
        self.widen.bias.data[:STATE] = torch.linspace(0.15, 0.6, STATE // 2).repeat(2) * CEILING
        self.widen.bias.data[STATE : 2 * STATE] = 0.5

    def forward(self, states: torch.Tensor, owner: np.ndarray, joined: torch.Tensor) -> torch.Tensor:
        before, after = torch.roll(states * joined, 1, 0), torch.roll(states, -1, 0) * joined
        mixed = (states * self.filters[1]).addcmul(before, self.filters[0]).addcmul(after, self.filters[2])
        return states + self.narrow(Recurrence.apply(nn.functional.hardtanh(self.widen(mixed), 0, CEILING), owner))


class Student(nn.Module):
    """A word's row is a projection of its `features`, which carries over to rare words, plus a learned part."""

    def __init__(self, features: np.ndarray, vector_size: int) -> None:
        super().__init__()
        self.features = torch.from_numpy(features)
        self.project, self.unknown = nn.Linear(features.shape[1], WIDTH), nn.Linear(vector_size, WIDTH)
        self.own = nn.Embedding(len(features), WIDTH, sparse=True)
        self.tags, self.shapes = nn.Embedding(len(TAGS), WIDTH), nn.Embedding(SHAPES, WIDTH)
        for table, spread in ((self.own, 0), (self.tags, 0.1), (self.shapes, 0)):
            table.weight.data *= spread
        self.blocks, self.heads = nn.ModuleList(Block() for _ in range(BLOCKS)), Heads(WIDTH)

    def word_rows(self, known: torch.Tensor) -> torch.Tensor:
        return self.project(self.features[known]) + self.own(known)

    def forward(self, known: np.ndarray, vectors: np.ndarray, kinds: np.ndarray, owner: np.ndarray) -> torch.Tensor:
        """`known` is each token's row or -1, `vectors` are those of the unknown ones, and `kinds` tags and shapes."""
        distinct, place = np.unique(known[known >= 0], return_inverse=True)
        index = np.empty(len(known), np.int64)
        index[known >= 0], index[known < 0] = place, len(distinct) + np.arange(len(vectors))
        table = torch.vstack([self.word_rows(torch.from_numpy(distinct)), self.unknown(torch.from_numpy(vectors))])
        tag, shape = torch.from_numpy(kinds)
        states = table.index_select(0, torch.from_numpy(index)) + self.tags(tag) + self.shapes(shape)
        joined = torch.from_numpy(np.append(owner[1:] == owner[:-1], False)).float()[:, None]
        for block in self.blocks:
            states = block(states, owner, joined)
        return self.heads.linear(states)

    @torch.no_grad()
    def arrays(self) -> dict[str, np.ndarray]:
        """The weights as `Network.of` takes them."""
        rows = self.word_rows(torch.arange(len(self.features)))
        scale = rows.abs().max() / 127
        tensors = {
            "rows": (rows / scale).round().to(torch.int8),
            "scale": scale[None],
            "tags": self.tags.weight,
            "shapes": self.shapes.weight,
            "filters": torch.stack([block.filters for block in self.blocks]),
            "places": self.heads.places,
            "distances": self.heads.distances,
        }
        for name, linear in (("unknown", self.unknown), ("heads", self.heads.linear)):
            tensors |= {name: linear.weight.T, f"{name}_bias": linear.bias}
        for name in ("widen", "narrow"):
            tensors[name] = torch.stack([getattr(block, name).weight.T for block in self.blocks])
            tensors[f"{name}_bias"] = torch.stack([getattr(block, name).bias for block in self.blocks])
        return {name: np.ascontiguousarray(tensor.detach().numpy()) for name, tensor in tensors.items()}


def fit_student(
    corpus: Corpus, targets: Targets, passes: np.ndarray, words: list[str], features: np.ndarray, epochs: int
) -> Student:
    """`passes` says how often an epoch sees each stretch, and `features` has a row for each of `words`."""
    torch.manual_seed(0)
    random, analysis, tokens = np.random.default_rng(0), corpus.analysis, corpus.tokens
    vectors = analysis.language.vectors.embed(analysis.words, np.ones(len(corpus.words), bool))
    row_of = {word: row for row, word in enumerate(words)}
    known_of = np.array([row_of.get(word, -1) for word in corpus.words])
    may_be_unknown = analysis.words.zipf < 5 * np.array(list(map(str.isalpha, corpus.words)))
    kinds = np.stack([tokens.tag, tokens.flags % SHAPES]).astype(np.int64)
    student, batches = Student(features, vectors.shape[1]), []
    for _ in range(epochs):
        chosen = random.permutation(
            np.repeat(np.arange(len(passes)), (passes + random.random(len(passes))).astype(int))
        )
        batches += np.array_split(chosen, corpus.lengths[chosen].sum() // BATCH_TOKENS)
    dense = [each for name, each in student.named_parameters() if not name.startswith(("own", "project"))]
    groups = [{"params": dense}, {"params": student.project.parameters(), "lr": RATE / 6}]
    optimizers = [
        torch.optim.AdamW(groups, RATE, weight_decay=0.01, fused=True),
        torch.optim.SparseAdam([student.own.weight], RATE / 3),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(each, lambda step: min(step / 200 + 0.01, 1, 2 - 2 * step / len(batches)))
        for each in optimizers
    ]
    losses = []
    for step, stretches in enumerate(batches, 1):
        rows, owner = corpus.rows(stretches)
        word = tokens.word[rows]
        known = np.where(may_be_unknown[word] & (random.random(len(rows)) < UNKNOWN_SHARE), -1, known_of[word])
        loss = student.heads.loss(student(known, vectors[word[known < 0]], kinds[:, rows], owner), owner, targets, rows)
        loss.backward()
        nn.utils.clip_grad_norm_([*dense, *student.project.parameters()], 1.0)
        for optimizer, schedule in zip(optimizers, schedules, strict=True):
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        losses.append(loss.item())
        if step % 1000 == 0:
            print(f"student: step {step} of {len(batches)}, loss {np.mean(losses[-1000:]):.4f}", flush=True)
    return student
