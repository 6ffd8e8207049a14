"""Sentence vectors from a sentence-transformers model."""

import hashlib
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from keyrank.text.keys.singulars import composed
from keyrank.text.languages.language import Language

CACHE = Path(__file__).parent.parent / "build"


def quantized(model: torch.nn.Module) -> torch.nn.Module:
    """The model with int8 linear layers, which is almost twice as fast."""
    config = torch.ao.quantization.per_channel_dynamic_qconfig
    return torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear: config})


def encode(model_name: str, texts: list[str], batch_size: int = 256, precision: str = "float32") -> np.ndarray:
    """Mean-pooled unit vectors, as the sentence-transformers models define them."""
    tokenizer = AutoTokenizer.from_pretrained(model_name)
    model = AutoModel.from_pretrained(model_name, attn_implementation="eager").eval()
    model = quantized(model) if precision == "int8" else model.to(getattr(torch, precision))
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


def encode_once(model_name: str, texts: list[str], batch_size: int, precision: str) -> np.ndarray:
    """`encode`, kept in build/."""
    path = CACHE / f"vectors-{hashlib.sha256(repr((model_name, texts)).encode()).hexdigest()[:16]}.npy"
    if not path.exists():
        CACHE.mkdir(exist_ok=True)
        np.save(path, encode(model_name, texts, batch_size, precision))
    return np.load(path)


def lexicon_vectors(language: Language, config: dict[str, Any]) -> np.ndarray:
    """The encoder's vector for each word of a language's lexicon."""
    words = [composed(word) for word in language.words.tolist()]
    return encode_once(config["encoder"], words, 256, config.get("precision", "float32"))
