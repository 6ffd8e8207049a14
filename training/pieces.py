"""Distil the vectors of word pieces from a sentence encoder: python -m training.pieces DATA

The table is trained so that the sum of a sentence's rows points where the encoder's vector of the sentence does, as
model2vec's Tokenlearn does. A row's length is so its piece's weight.
"""

import argparse
import re
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
from scipy import sparse
from transformers import AutoModel, AutoTokenizer

from keyrank.evaluation import read_labelled
from keyrank.io import read
from training import reviews, treebanks, wordnet
from training.encoder import encode_once
from training.opinions.sentences import generated, training_sets, written
from training.settings import settings
from training.store import packed, save

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
SENTENCES = {
    "stackexchange.validation": 22_000,
    "se_cooking.train": 5_000,
    "se_travel.train": 8_000,
    "openstax.train": 12_000,
    "kpbiomed.train": 5_000,
    "papyrus_en.train": 4_000,
    "sel_wikinews.train": 4_000,
    "gum.train": 3_000,
    "skillspan_jobs.train": 4_000,
}
"""How many are taken from each set of keyphrases. All of these have open terms."""
MOST_WORDS = 18
"""Every sentence gives one vector, so short ones teach more for the encoder's time."""
LEAST_USES = 4
DIMENSIONS = 256
PENALTY = 0.1
"""How strongly a row is held to its prior."""
STEPS = 4
"""Of the int8 values, for each standard deviation of a row. Coarse steps lose nothing measurable, and compress well."""


def sentences(data: Path, random: Random) -> list[str]:
    def some(texts: list[str], count: int) -> list[str]:
        parts = (part.split() for text in texts for part in re.split(r"(?<=[.?!])\s+|\n+", text))
        found = list(dict.fromkeys(" ".join(words[:MOST_WORDS]) for words in parts if len(words) > 2))
        return random.sample(found, min(count, len(found)))

    def texts_of(name: str) -> list[str]:
        return [each.text for each in read_labelled(data / "keyphrases" / f"{name}.jsonl.gz")]

    web = treebanks.read(data, settings("en")["treebanks"]["train"][0])
    titles = read(data / "subjects" / "yso.train.jsonl.gz", text_columns=["title", "text"])
    own = [each.text for each in (*written(), *generated(5_000, random))]
    return [
        *(text for name, count in SENTENCES.items() for text in some(texts_of(name), count)),
        *some([each.text for each in web], 11_000),
        *some(titles, 22_000),
        *some([each.text for each in training_sets(data)["products"]], 9_000),
        *some(reviews.product_sentences() + reviews.pros_and_cons(), 9_000),
        *some(reviews.film_sentences(), 3_000),
        *some(own, 5_000),
        *some(wordnet.definitions(wordnet.FOLDER), 14_000),
    ]


def with_rare_pieces(texts: list[str], tokenizer: AutoTokenizer, pieces: list[str], random: Random) -> list[str]:
    """Short sentences with two words replaced, so that each piece that starts a word is seen in some."""
    uses = Counter(piece for text in texts for piece in tokenizer.tokenize(text))
    wanted = [piece for piece in pieces if piece.isalpha() for _ in range(LEAST_USES - uses[piece])]
    random.shuffle(wanted)
    frames, made = [words for text in texts if 4 <= len(words := text.split()) <= 7], []
    for pair in zip(wanted[::2], wanted[1::2], strict=False):
        words = list(random.choice(frames))
        for place, piece in zip(random.sample(range(len(words)), 2), pair, strict=True):
            words[place] = piece
        made.append(" ".join(words))
    return made


def examples(data: Path) -> tuple[list[str], list[list[int]], np.ndarray]:
    """The pieces, each example's pieces, and the encoder's vectors. The first examples are the pieces alone."""
    random, tokenizer = Random(0), AutoTokenizer.from_pretrained(ENCODER)
    vocabulary = tokenizer.convert_ids_to_tokens(list(range(tokenizer.vocab_size)))
    pieces = [piece for piece in vocabulary if piece.isascii() and not re.fullmatch(r"\[\w+]", piece)]
    texts = sentences(data, random)
    texts += with_rare_pieces(texts, tokenizer, pieces, random)
    row = {piece: index for index, piece in enumerate(pieces)}
    bags = [[row[piece] for piece in tokenizer.tokenize(text) if piece in row] for text in texts]
    print(f"{len(texts):,} sentences, {sum(map(len, bags)):,} pieces", flush=True)
    vectors = encode_once(ENCODER, [piece.removeprefix("##") for piece in pieces] + texts, 48, "int8")
    return pieces, [[index] for index in range(len(pieces))] + bags, vectors


def solved(
    counts: sparse.csr_array, wanted: np.ndarray, prior: np.ndarray, rows: np.ndarray, penalty: float
) -> np.ndarray:
    """Ridge regression towards `prior` by preconditioned conjugate gradients, each sum scaled by its present length."""
    scaled = sparse.diags_array(1 / np.linalg.norm(counts @ rows, axis=1).clip(1e-3)) @ counts
    diagonal = (scaled * scaled).sum(0)[:, None] + penalty
    residual = scaled.T @ (wanted - scaled @ rows) + penalty * (prior - rows)
    direction = residual / diagonal
    size = (residual * direction).sum(0)
    for _ in range(12):
        product = scaled.T @ (scaled @ direction) + penalty * direction
        step = size / (direction * product).sum(0)
        rows, residual = rows + step * direction, residual - step * product
        previous, size = size, (residual**2 / diagonal).sum(0)
        direction = residual / diagonal + size / previous * direction
    return rows


def fit_rows(pieces: list[str], bags: list[list[int]], vectors: np.ndarray, penalty: float = PENALTY) -> np.ndarray:
    """A rare piece's row comes mostly from its prior, which is a linear function of what the encoder knows of it."""
    size, mean = len(pieces), vectors[len(pieces) :].mean(0)
    axes = np.linalg.eigh(np.cov(vectors[size:].T))[1][:, ::-1][:, :DIMENSIONS].astype(np.float32)
    wanted = (vectors - mean) @ axes
    wanted /= np.linalg.norm(wanted, axis=1, keepdims=True)
    columns, ends = np.concatenate(bags[size:]).astype(np.int32), np.cumsum([0, *map(len, bags[size:])])
    counts = sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), (len(bags) - size, size))
    uses, alone = counts.sum(0), wanted[:size] - wanted[:size].mean(0)
    table = AutoModel.from_pretrained(ENCODER).embeddings.word_embeddings.weight.detach().numpy()
    inputs = table[AutoTokenizer.from_pretrained(ENCODER).convert_tokens_to_ids(pieces)]
    rarity = (1 / (1 + uses / 1500) * np.where([piece.startswith("##") for piece in pieces], 0.5, 1))[:, None]
    features = np.hstack([alone * rarity, inputs, inputs * rarity, rarity]).astype(np.float32)
    rows = prior = (alone * rarity).astype(np.float32)
    for _ in range(3):
        rows = solved(counts[2000:], wanted[size + 2000 :], prior, rows, penalty)
        rows /= np.median(np.linalg.norm(rows, axis=1))
        weighted = features * np.minimum(uses, 50)[:, None]
        prior = features @ np.linalg.solve(
            weighted.T @ features + np.eye(features.shape[1], dtype=np.float32), weighted.T @ rows
        )
        sums = counts[:2000] @ rows
        print(
            "held-out cosine", np.mean((sums * wanted[size:][:2000]).sum(1) / np.linalg.norm(sums, axis=1).clip(1e-6))
        )
    return rows


def store(pieces: list[str], rows: np.ndarray) -> None:
    scales = rows.std(1) / STEPS
    arrays = {
        "rows": np.round(rows / scales[:, None]).clip(-127, 127).astype(np.int8),
        "scales": scales.astype(np.float32),
    }
    sources = (
        f"{ENCODER} (Apache-2.0), over sentences of Stack Exchange, OpenStax, KPBiomed, Papyrus, Wikinews, GUM, "
        f"SkillSpan, UD English EWT, Finna, DMASTE, WordNet 3.0, {reviews.SOURCES}, and model-written ones"
    )
    save(
        "en/pieces",
        arrays | packed(pieces),
        recipe="training/pieces.py",
        sources=sources,
        licence="Apache-2.0 AND CC-BY-SA-4.0",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    pieces, bags, vectors = examples(parser.parse_args().data)
    store(pieces, fit_rows(pieces, bags, vectors))


if __name__ == "__main__":
    main()
