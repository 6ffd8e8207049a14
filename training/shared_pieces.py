"""Distil the word vectors that the languages without a lexicon share: python -m training.shared_pieces

Each language's commonest words go through a multilingual encoder alone. The table is trained so that the sum of a
word's pieces points where its vector does.
"""

import re
from collections import Counter

import numpy as np
from scipy import sparse
from transformers import AutoModel, AutoTokenizer

from keyrank.compiled import kernel
from keyrank.compiled.hashing import hash_all, index_of
from keyrank.records import Strings
from keyrank.text.tokens.characters import fold
from keyrank.text.vectors.pieces import LONGEST_PIECE, PieceVectors, next_piece
from training.encoder import encode_once
from training.lexicon import word_shares
from training.pieces import solved
from training.settings import settings
from training.store import packed, save
from training.vectors import DIMENSIONS

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
PIECES = 105_000
WORD_SHARE = 0.9
"""How many of a language's words are encoded, as a share of the keys in its table of frequencies."""
PENALTY, STEPS, HELD_OUT = 0.15, 2.2, 3000
UNSPACED = re.compile("[\u0e00-\u0e7f\u2e80-\ua4cf]")


def words_by_language() -> dict[str, list[str]]:
    sizes = {"en": 8_000} | {
        name: round(WORD_SHARE * size) for name, size in settings("generic")["frequencies"].values()
    }
    return {
        name: [w for w in word_shares(name) if w[0].isalpha() and len(w) < 30][:size] for name, size in sizes.items()
    }


def encoder_pieces() -> dict[str, int]:
    """Folded and marked as BERT's are, each with the number of its commonest spelling."""
    pieces: dict[str, int] = {}
    for piece, number in sorted(AutoTokenizer.from_pretrained(ENCODER).get_vocab().items(), key=lambda pair: pair[1]):
        letters = fold(piece.removeprefix("▁"))
        if letters and len(letters) <= LONGEST_PIECE and not re.search(r"[^\w\u0300-\u309a]|\d", letters):
            pieces.setdefault(letters if piece[0] == "▁" or UNSPACED.match(letters) else f"##{letters}", number)
    return pieces


@kernel
def _cut(words: Strings, pieces: PieceVectors) -> tuple[np.ndarray, np.ndarray]:
    columns, ends, count = np.empty(len(words.chars), np.int32), np.zeros(len(words.offsets), np.int32), 0
    for word in range(len(ends) - 1):
        chars, start = words.chars[words.offsets[word] : words.offsets[word + 1]], 0
        while start < len(chars):
            columns[count], start = next_piece(chars, start, pieces)
            count += columns[count] >= 0
        ends[word + 1] = count
    return columns[:count], ends


def counts_of(words: Strings, pieces: list[str]) -> sparse.csr_array:
    table = PieceVectors(
        index_of(hash_all(Strings.of(pieces))), np.zeros((0, 0), np.int8), np.zeros(0, np.float32), False
    )
    columns, ends = _cut(words, table)
    return sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), (len(ends) - 1, len(pieces)))


def main() -> None:
    lists, numbers = words_by_language(), encoder_pieces()
    weights = Counter[str]()
    for own in lists.values():
        weights.update({word: (rank + 500) ** -0.7 for rank, word in enumerate(own)})
    listed = list(weights)
    order = np.random.default_rng(0).permutation(len(listed))
    vectors, words = encode_once(ENCODER, listed, 512, "bfloat16")[order], Strings.of([fold(listed[i]) for i in order])
    weight = np.array(list(weights.values()), np.float32)[order]
    # Single letters stay, so that any word can be cut.
    use = (
        weight
        @ counts_of(words, list(numbers))
        * np.array([100 if len(piece.lstrip("#")) == 1 else 1 for piece in numbers])
    )
    pieces = sorted(
        np.array(list(numbers))[np.argsort(-use, kind="stable")[: min(PIECES, np.count_nonzero(use))]].tolist()
    )
    counts, centred = counts_of(words, pieces), vectors - np.average(vectors, axis=0, weights=weight)
    axes = np.linalg.eigh((centred * weight[:, None]).T @ centred)[1][:, ::-1][:, :DIMENSIONS]
    wanted = centred @ axes
    wanted /= np.linalg.norm(wanted, axis=1, keepdims=True)
    table = AutoModel.from_pretrained(ENCODER).embeddings.word_embeddings.weight.detach().numpy()
    features = np.pad(table[[numbers[piece] for piece in pieces]], ((0, 0), (0, 1)), constant_values=0.1)
    sums = counts[HELD_OUT:] @ features
    ridge = np.eye(features.shape[1], dtype=np.float32)
    rows = prior = features @ np.linalg.solve(sums.T @ sums + ridge, sums.T @ wanted[HELD_OUT:])
    for _ in range(3):
        rows = solved(counts[HELD_OUT:], wanted[HELD_OUT:], prior, rows, PENALTY)
    scales = (rows.std(1) / STEPS).astype(np.float16).astype(np.float32)
    steps = np.round(rows / scales[:, None]).astype(np.int8)
    sums = counts[:HELD_OUT] @ (steps * scales[:, None])
    print("held-out cosine", np.mean((sums * wanted[:HELD_OUT]).sum(1) / np.linalg.norm(sums, axis=1).clip(1e-6)))
    save(
        "pieces",
        {"rows": steps, "scales": scales} | packed(pieces),
        recipe="training/shared_pieces.py",
        sources=f"{ENCODER} (Apache-2.0), over the words of wordfreq 3.1 (CC BY-SA 4.0) and PyThaiNLP (CC0)",
        licence="Apache-2.0 AND CC-BY-SA-4.0",
    )


if __name__ == "__main__":
    main()
