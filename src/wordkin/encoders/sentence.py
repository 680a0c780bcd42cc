"""The int8 sentence encoder that search runs on."""

import hashlib
import json
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from tokenizers import Tokenizer

from wordkin.cores import usable_cores
from wordkin.encoders.vectors import Vectors, normalised
from wordkin.errors import WordkinError
from wordkin.files import replacing
from wordkin.models.downloads import cache_folder, model_file
from wordkin.progress import Progress, silent

# Several wordings of one thing. Its vector is the mean of theirs.
Views: TypeAlias = tuple[str, ...]

ENGLISH_ENCODER = "sentence-transformers/all-mpnet-base-v2"
SMALL_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MAX_TOKENS = 128
BATCH_TOKENS = 256
GRAPH_VERSION = 2  # raise it when bert_graph changes, so that users' copies are made again


class SentenceEncoder:
    """A sentence-transformers model of the BERT or MPNet family, by hub name or folder."""

    def __init__(self, model: str, progress: Progress = silent) -> None:
        digest = hashlib.sha256(f"{GRAPH_VERSION} {model}".encode()).hexdigest()[:12]
        folder = cache_folder() / "encoders" / f"{Path(model).name}-{digest}"
        if not (folder / "encoder.onnx").exists():
            progress("Fetching the sentence encoder (first time only)", 0, 1)
            _prepare(model, folder)
            progress("Fetching the sentence encoder (first time only)", 1, 1)
        self._folder = folder
        with self._loading():
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)

    @property
    def width(self) -> int:
        return int(self._session.get_outputs()[0].shape[-1])

    def encode_spans(self, text: str, spans: Sequence[tuple[int, int]]) -> Vectors:
        """The text's vector, then one for each span of it, all from one pass of the model."""
        encoding = self._tokenizer.encode(text)
        # Special tokens have empty offsets, and so lie in no span.
        starts, ends = np.array(encoding.offsets).T
        within = [np.ones(len(starts)), *((ends > start) & (starts < end) for start, end in spans)]
        return normalised(np.array(within, np.float32) @ self._states([encoding.ids])[0])

    def encode(self, things: Sequence[Views], progress: Progress = silent) -> Vectors:
        """One vector of length one for each thing."""
        texts = [text for views in things for text in views]
        tokens = [encoding.ids for encoding in self._tokenizer.encode_batch_fast(texts)]
        batches = _batches_of_equal_length(tokens)
        vectors = np.empty((len(texts), self.width), np.float32)
        pool = ThreadPoolExecutor(usable_cores())

        def encode_batch(rows: list[int]) -> Vectors:
            return normalised(self._states([tokens[row] for row in rows]).sum(axis=1))

        try:
            results = pool.map(encode_batch, batches)
            for done, (rows, result) in enumerate(zip(batches, results, strict=True), 1):
                vectors[rows] = result
                progress("Encoding meanings", done, len(batches))
        finally:
            pool.shutdown(cancel_futures=True)  # so that Ctrl+C need not wait for every batch
        starts = np.cumsum([0, *map(len, things)])[:-1]
        return normalised(np.add.reduceat(vectors, starts))

    def pieces(self, word: str) -> int:
        """How many pieces the model needs to spell a word: few for words that it has often seen."""
        tokens = self._tokenizer.encode(word, add_special_tokens=False).ids
        # It drops accents that it does not know, and has one token for all unknown scripts.
        return len(tokens) if self._tokenizer.decode(tokens) == word else len(word) + 1

    @cached_property
    def _session(self) -> Any:
        """Loaded late, as a search for a word of the language needs only the tokeniser."""
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # Texts are short, so a batch to each core beats splitting one batch among cores.
        options.intra_op_num_threads = 1
        with self._loading():
            return onnxruntime.InferenceSession(
                self._folder / "encoder.onnx", options, providers=["CPUExecutionProvider"]
            )

    @contextmanager
    def _loading(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # neither library has an exception class of its own
            raise WordkinError(
                f"The sentence encoder in {self._folder} is damaged. Delete that folder and try "
                "again."
            ) from error

    def _states(self, tokens: list[list[int]]) -> Vectors:
        states: Vectors = self._session.run(None, {"tokens": np.array(tokens, np.int64)})[0]
        return states


def default_encoder(definition_language: str) -> str:
    return ENGLISH_ENCODER if definition_language == "en" else MULTILINGUAL_ENCODER


def _batches_of_equal_length(tokens: list[list[int]]) -> list[list[int]]:
    by_length = defaultdict(list)
    for row, each in enumerate(tokens):
        by_length[len(each)].append(row)
    batches = []
    for length, rows in by_length.items():
        size = BATCH_TOKENS // length
        batches += [rows[start : start + size] for start in range(0, len(rows), size)]
    return batches


def _prepare(model: str, folder: Path) -> None:
    from safetensors.numpy import load_file

    from wordkin.encoders.bert_graph import ATTENTION_PARTS, build_graph

    config = json.loads(model_file(model, "config.json").read_bytes())
    if config.get("model_type") not in ATTENTION_PARTS or config.get("hidden_act") != "gelu":
        raise WordkinError(
            f"Search cannot run {model}: it needs a model of the BERT or MPNet family, such as "
            f"{SMALL_ENCODER}. Change `encoder` in wordkin.toml."
        )
    with replacing(folder / "tokenizer.json") as scratch:
        shutil.copyfile(model_file(model, "tokenizer.json"), scratch)
    graph = build_graph(load_file(model_file(model, "model.safetensors")), config, MAX_TOKENS)
    with replacing(folder / "encoder.onnx") as scratch:
        scratch.write_bytes(graph.SerializeToString())
