"""Keeping restricted words out of a translator, and knowing later what it learned."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordkin.corpus.pairs import Pair
from wordkin.corpus.sentences import fingerprint
from wordkin.lexicon.entries import Dictionary, Entry
from wordkin.segmentation.headwords import headword_keys
from wordkin.segmentation.spelling import Spelling

Prints: TypeAlias = NDArray[np.int64]

_FILE = "learned.npz"


def dictionary_pairs(dictionary: Dictionary, own_side: int) -> list[Pair]:
    """The public headwords with their definitions, and their examples with theirs."""
    pairs = _pairs(filter(None, map(Entry.public, dictionary.entries)))
    return [pair.reversed() for pair in pairs] if own_side else pairs


def without_restricted(
    pairs: list[Pair], own_side: int, dictionary: Dictionary, spelling: Spelling
) -> list[Pair]:
    _, restricted = headword_keys(dictionary, spelling)
    if not restricted:
        return pairs
    return [pair for pair in pairs if restricted.isdisjoint(spelling.keys(pair[own_side]))]


class Learned(NamedTuple):
    """Fingerprints of a model's training text, kept beside it."""

    inputs: Prints  # the sources, as the model saw them
    texts: Prints  # the sentences in the dictionary's language
    words: Prints  # and their words

    @classmethod
    def of(cls, inputs: Iterable[str], texts: list[str], spelling: Spelling) -> "Learned":
        tokens = {token for text in texts for token in text.split()}
        words = set(spelling.keys("\n".join(tokens)))
        return cls(_prints(inputs), _prints(texts), _prints(words))

    @classmethod
    def load(cls, folder: Path) -> "Learned":
        with np.load(folder / _FILE) as stored:
            return cls(**stored)

    def save(self, folder: Path) -> None:
        np.savez(folder / _FILE, **self._asdict())

    def count_seen(self, inputs: Iterable[str]) -> int:
        return _count(inputs, self.inputs)

    def has_restricted(self, dictionary: Dictionary, spelling: Spelling) -> bool:
        """Whether it holds a headword or an example that the public may no longer see."""
        _, words = headword_keys(dictionary, spelling)
        public = {pair.source for pair in dictionary_pairs(dictionary, 0)}
        texts = {pair.source for pair in _pairs(dictionary.entries)} - public
        return bool(_count(words, self.words) or _count(texts, self.texts))


def _pairs(entries: Iterable[Entry]) -> list[Pair]:
    pairs = []
    for entry in entries:
        for sense in entry.senses:
            pairs.append(Pair(entry.headword, sense.definition))
            pairs += [Pair(example.text, example.translation) for example in sense.examples]
    return [pair for pair in pairs if pair.target]


def _prints(keys: Iterable[str]) -> Prints:
    return np.fromiter(map(fingerprint, keys), np.int64)


def _count(keys: Iterable[str], among: Prints) -> int:
    return int(np.isin(_prints(keys), among).sum())
