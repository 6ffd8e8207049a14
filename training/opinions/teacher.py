"""The teacher: a fine-tuned transformer, which labels far more sentences than people have."""

from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from torch import nn
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from training.opinions.corpus import Corpus, Targets
from training.opinions.heads import Heads
from training.opinions.sentences import Labelled, generated, written

ENCODER = "sentence-transformers/all-MiniLM-L12-v2"
EPOCHS = 3
PASSES = {"restaurants": 2, "laptops": 2, "laptops_acos": 1.4, "food": 0.8, "products": 0.65}
"""How often an epoch sees each sentence of a set. The small sets count as much as the large in the mean score."""
BATCH_TOKENS = 420
RATE, HEAD_RATE = 1.4e-4, 1.5e-3


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER)
        self.encoder = AutoModel.from_pretrained(  # The fused attention is slow on short rows of bfloat16.
            ENCODER, attention_probs_dropout_prob=0.0, add_pooling_layer=False, attn_implementation="eager"
        )
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        self.heads = Heads(self.encoder.config.hidden_size)

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        """A skipped token, such as a handle, has no letters."""
        found = self.tokenizer([word or "@" for word in words], add_special_tokens=False)["input_ids"]
        return [own[:3] or [self.tokenizer.unk_token_id] for own in found]

    def states(self, pieces: list[list[int]], word: np.ndarray, owner: np.ndarray) -> torch.Tensor:
        """For each token, the mean of its pieces' states."""
        rows, token_of = [[self.tokenizer.cls_token_id] for _ in range(owner[-1] + 1)], []
        for token, (own, row) in enumerate(zip(word.tolist(), owner.tolist(), strict=True)):
            token_of += [(token, row, len(rows[row]) + step) for step in range(len(pieces[own]))]
            rows[row] += pieces[own]
        ids = nn.utils.rnn.pad_sequence([torch.tensor([*row, self.tokenizer.sep_token_id]) for row in rows], True)
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(ids, ids > 0).last_hidden_state.float()
        token, row, place = torch.tensor(token_of).T
        return (
            torch.zeros(len(word), states.shape[2]).index_add(0, token, states[row, place]) / token.bincount()[:, None]
        )

    @torch.no_grad()
    def label(self, corpus: Corpus) -> Targets:
        targets, pieces = Targets.empty(len(corpus.tokens.tag)), self.pieces(corpus.words)
        for stretches in corpus.batches(np.arange(len(corpus.lengths)), 700, None):
            rows, owner = corpus.rows(stretches)
            outputs = self.heads.linear(self.states(pieces, corpus.tokens.word[rows], owner))
            self.heads.predict(outputs, owner, targets, rows)
        return targets

    @torch.no_grad()
    def word_features(self, words: Sequence[str]) -> np.ndarray:
        """Each word's embedding, and its state when it stands alone."""
        pieces, table = self.pieces(words), self.encoder.embeddings.word_embeddings.weight
        order = np.argsort(list(map(len, pieces)), kind="stable")
        parts = np.array_split(order, len(words) // 256 + 1)
        alone = torch.cat([self.states(pieces, part, np.arange(len(part))) for part in parts])[np.argsort(order)]
        return torch.hstack([torch.stack([table[own].mean(0) for own in pieces]), alone]).numpy()


def fit_teacher(sets: dict[str, list[Labelled]]) -> Teacher:
    torch.manual_seed(0)
    random, choice, teacher = np.random.default_rng(0), Random(0), Teacher().train()
    labelled, seen = [each for own in sets.values() for each in own], []
    passes = np.repeat([PASSES[name] for name in sets], list(map(len, sets.values())))
    phase = random.random(len(passes))
    for epoch in range(EPOCHS):
        extra = [*written(), *written(choice), *generated(1200, choice)]
        counts = np.floor(phase + passes * (epoch + 1)) - np.floor(phase + passes * epoch)
        seen.append([*np.repeat(np.arange(len(passes)), counts.astype(int)), *len(labelled) + np.arange(len(extra))])
        labelled += extra
    corpus = Corpus([each.text for each in labelled])
    targets, pieces, batches = corpus.gold(labelled), teacher.pieces(corpus.words), []
    for texts in seen:
        counts = np.bincount(texts, minlength=len(labelled))[corpus.text_of]
        batches += corpus.batches(np.repeat(np.arange(len(counts)), counts), BATCH_TOKENS, random)
    groups = [{"params": teacher.encoder.parameters()}, {"params": teacher.heads.parameters(), "lr": HEAD_RATE}]
    optimizer = torch.optim.AdamW(groups, RATE, (0.9, 0.98), fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 20, len(batches))
    for step, stretches in enumerate(batches):
        rows, owner = corpus.rows(stretches)
        outputs = teacher.heads.linear(teacher.states(pieces, corpus.tokens.word[rows], owner))
        loss = teacher.heads.loss(outputs, owner, targets, rows)
        loss.backward()
        nn.utils.clip_grad_norm_(teacher.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        if step % 50 == 0:
            print(f"teacher: step {step} of {len(batches)}, loss {loss.item():.3f}", flush=True)
    return teacher.eval()
