"""Bear and Cook's (2022) three ways to turn a definition into a vector."""

import logging
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from wordkin.encoders.vectors import Vectors
from wordkin.errors import WordkinError
from wordkin.models.downloads import cached_first, model_file
from wordkin.models.extras import require_train_extra
from wordkin.progress import Progress, silent

Encode: TypeAlias = Callable[[Sequence[str]], Vectors]

BATCH = 64
_GENSIM_NAME = re.compile(r"(word2vec|glove|fasttext)(-\w+)+")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")


class Representation(NamedTuple):
    name: str  # METHOD=MODEL
    encode_batch: Encode

    def encode(self, definitions: Sequence[str], progress: Progress = silent) -> Vectors:
        """A vector for each definition: zeros, if the model knows no word of it."""
        texts = [without_brackets(definition) for definition in definitions]
        distinct = sorted(set(texts), key=lambda text: (len(text), text))  # so batches pad little
        batches = []
        for start in range(0, len(distinct), BATCH):
            progress(f"Encoding with {self.name}", start, len(distinct))
            batches.append(self.encode_batch(distinct[start : start + BATCH]))
        rows = {text: row for row, text in enumerate(distinct)}
        vectors: Vectors = np.concatenate(batches)[[rows[text] for text in texts]]
        vectors[[not re.search(r"\w", text) for text in texts]] = 0
        return vectors


def without_brackets(definition: str) -> str:
    while _BRACKETED.search(definition):
        definition = _BRACKETED.sub(" ", definition)
    return " ".join(definition.split())


def load_representation(name: str) -> Representation:
    """`name` is a method, for the paper's own model, or METHOD=MODEL for a hub name or a path."""
    method, _, model = name.partition("=")
    if method not in _METHODS:
        raise WordkinError(
            f"There is no method called {method!r}. Choose from: default, {', '.join(_METHODS)}."
        )
    require_train_extra(f"The method {method}")
    load, papers_model = _METHODS[method]
    model = model or papers_model
    try:
        return Representation(f"{method}={model}", load(model))
    except (OSError, ValueError, EOFError, WordkinError) as error:
        raise WordkinError(
            f"Could not load {model} for the method {method}. Check the name, and that this "
            f"computer is online; or give a copy that you have, as --method {method}=PATH."
        ) from error


def _word_vectors(model: str) -> Encode:
    """A word2vec or GloVe file: a path, OWNER/REPOSITORY/FILE on the hub, or a name of gensim's."""
    from gensim import downloader
    from gensim.models import KeyedVectors

    path = Path(model)
    if _GENSIM_NAME.fullmatch(model) and not path.is_file():
        with redirect_stdout(sys.stderr):  # where it draws its progress bar
            return partial(_mean_of_words, downloader.load(model))
    if not path.is_file():
        owner, repository, file = model.split("/", 2)
        path = model_file(f"{owner}/{repository}", file)
    # Opened by its absolute path, which gensim cannot take for an address on the web.
    read = partial(KeyedVectors.load_word2vec_format, str(path.resolve()))
    if ".bin" in path.suffixes:
        return partial(_mean_of_words, read(binary=True))
    try:
        return partial(_mean_of_words, read())
    except ValueError:  # GloVe's files lack the first line, with its two counts
        return partial(_mean_of_words, read(no_header=True))


def _mean_of_words(words: Any, texts: Sequence[str]) -> Vectors:
    vectors = np.zeros((len(texts), words.vector_size), np.float32)
    for row, text in enumerate(texts):
        # Google's vectors have capitals and most of GloVe's do not.
        tokens = (word if word in words else word.lower() for word in re.findall(r"\w+", text))
        if known := [token for token in tokens if token in words]:
            vectors[row] = words[known].mean(axis=0)
    return vectors


def _cls_vector(model: str) -> Encode:
    import torch
    from transformers import AutoModel, AutoTokenizer

    logging.getLogger("transformers").setLevel(logging.ERROR)  # it warns of the unused pooler
    tokenizer = cached_first(AutoTokenizer.from_pretrained, model)
    network = cached_first(AutoModel.from_pretrained, model)

    def encode(texts: Sequence[str]) -> Vectors:
        tokens = tokenizer(list(texts), padding=True, truncation=True, return_tensors="pt")
        with torch.inference_mode():
            return np.array(network(**tokens).last_hidden_state[:, 0].float().numpy())

    return encode


def _sentence_vector(model: str) -> Encode:
    from sentence_transformers import SentenceTransformer

    network = cached_first(SentenceTransformer, model)
    return partial(network.encode, batch_size=BATCH, show_progress_bar=False)


_METHODS = {
    "word-vectors": (_word_vectors, "word2vec-google-news-300"),
    "roberta": (_cls_vector, "FacebookAI/roberta-base"),
    "sentence": (_sentence_vector, "sentence-transformers/nli-roberta-base-v2"),
}
