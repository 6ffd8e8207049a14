"""all-MiniLM-L6-v2 in ONNX Runtime, with its attention and hidden states as extra outputs."""

import functools
import os
import threading
from pathlib import Path
from typing import NamedTuple

import numpy as np

from keyrank._util.errors import require
from keyrank.records import Array, Floats, Words

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
"""The resolver was trained on this graph's inner outputs, which another could rename or change."""
FILES = ("onnx/model.onnx", "tokenizer.json")
ATTENTION = tuple(f"/encoder/layer.{layer}/attention/self/Softmax_output_0" for layer in range(6))
STATES = tuple(f"/encoder/layer.{layer}/output/LayerNorm/Add_1_output_0" for layer in (2, 4))
LONGEST_WORD = 4
"""In word pieces. The rest of a longer word is not read."""

_loading = threading.Lock()


class Encoded(NamedTuple):
    attention: list[Floats]
    """For each layer, `heads x pieces x pieces`."""
    states: Floats
    """A row for each piece."""


class Encoder:
    """Threads may share one. Each call uses one core, so that results do not depend on how many there are."""

    def __init__(self, folder: Path | None) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # Else ONNX Runtime reports its use to its makers.
        runtime, tokenizers = require("onnxruntime", "contextual"), require("tokenizers", "contextual")
        model, vocabulary = _downloaded() if folder is None else _in_folder(folder)
        options = runtime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        try:
            graph = model.read_bytes() + _more_outputs((*ATTENTION, *STATES))
            self.session = runtime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
            self.tokenizer = tokenizers.Tokenizer.from_file(str(vocabulary))
        except Exception as error:  # Neither library has a narrower class for its errors.
            raise ValueError(f"{vocabulary.parent} does not hold {REPOSITORY}: {_first_line(error)}") from error
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(LONGEST_WORD)
        self.opener, self.closer, self.unknown = map(self.tokenizer.token_to_id, ("[CLS]", "[SEP]", "[UNK]"))

    def pieces(self, words: Words) -> Array:
        """For each word a row of its pieces, padded with -1. Every word has at least one."""
        rows = np.full((len(words.entry), LONGEST_WORD), -1, np.int64)
        for row, word in zip(rows, words.text.tolist(), strict=True):
            ids = self.tokenizer.encode(word.encode(errors="replace").decode(), add_special_tokens=False).ids
            row[: len(ids) or 1] = ids or self.unknown
        return rows

    def encode(self, pieces: Array) -> Encoded:
        """Read a window, between two pieces that mark its ends."""
        ids = np.concatenate([[self.opener], pieces, [self.closer]])[None]
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        outputs = [output[0] for output in self.session.run([*ATTENTION, *STATES], inputs)]
        return Encoded(outputs[: len(ATTENTION)], np.hstack(outputs[len(ATTENTION) :]))


def load_encoder(folder: Path | None) -> Encoder:
    with _loading:
        return _cached_encoder(folder)


_cached_encoder = functools.cache(Encoder)


def _downloaded() -> list[Path]:
    hub = require("huggingface_hub", "contextual")
    paths = []
    for name in FILES:
        try:
            cached = hub.try_to_load_from_cache(REPOSITORY, name, revision=REVISION)
            path = cached if isinstance(cached, str) else hub.hf_hub_download(REPOSITORY, name, revision=REVISION)
            paths.append(Path(path))
        except Exception as error:  # The hub's errors and its HTTP client's share no narrower class.
            raise OSError(
                f"the contextual resolver could not download {name} of {REPOSITORY} ({_first_line(error)}); "
                "try again online, or name a folder that holds the model"
            ) from error
    return paths


def _in_folder(folder: Path) -> list[Path]:
    paths = [folder / name if (folder / name).is_file() else folder / Path(name).name for name in FILES]
    for name, path in zip(FILES, paths, strict=True):
        if not path.is_file():
            raise FileNotFoundError(f"{folder} must hold {name} of {REPOSITORY}")
    return paths


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0] or type(error).__name__


def _more_outputs(names: tuple[str, ...]) -> bytes:
    """A ModelProto that holds only `graph.output`. Appended to a model, it merges with it, as any protobuf would."""
    return b"".join(_field(7, _field(12, _field(1, name.encode()))) for name in names)


def _field(number: int, content: bytes) -> bytes:
    """A length-delimited protobuf field of under 128 bytes."""
    return bytes([number << 3 | 2, len(content)]) + content
