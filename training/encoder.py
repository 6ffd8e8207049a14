"""Sentence vectors from a sentence-transformers model."""

import hashlib
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from keyrank.text.keys.singulars import composed
from keyrank.text.languages.loading import load_language
from training.settings import settings

CACHE = Path(__file__).parent.parent / "build"


def encode(model_name: str, texts: list[str], batch_size: int = 256, precision: str = "float32") -> np.ndarray:
    """Mean-pooled unit vectors, as the sentence-transformers models define them."""
    tokenizer = AutoTokenizer.from_pretrained(model_name)
    model = AutoModel.from_pretrained(model_name).to(getattr(torch, precision)).eval()
    pieces = tokenizer(texts, truncation=True, max_length=256)["input_ids"]
    order = np.argsort([len(ids) for ids in pieces], kind="stable")
    vectors = np.empty((len(texts), model.config.hidden_size), np.float32)
    for start in range(0, len(texts), batch_size):
        rows = order[start : start + batch_size]
        batch = tokenizer.pad({"input_ids": [pieces[row] for row in rows]}, return_tensors="pt")
        with torch.inference_mode():
            states = model(**batch).last_hidden_state.float()
        vectors[rows] = torch.nn.functional.normalize((states * batch["attention_mask"][..., None]).sum(1)).numpy()
    return vectors


def lexicon_vectors(code: str) -> np.ndarray:
    """The encoder's vector for each word of a language's lexicon. Two recipes need them, so they are kept in build/."""
    model_name, words = settings(code)["encoder"], [composed(word) for word in load_language(code).words.tolist()]
    path = CACHE / f"{code}-{hashlib.sha256(repr((model_name, words)).encode()).hexdigest()[:16]}.npy"
    if not path.exists():
        CACHE.mkdir(exist_ok=True)
        np.save(path, encode(model_name, words, precision=settings(code).get("precision", "float32")))
    return np.load(path)
