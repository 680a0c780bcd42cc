"""Keeping restricted words and examples out of a translator, and knowing later what it learned."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordkin.corpus.pairs import Pair
from wordkin.corpus.sentences import fingerprint
from wordkin.formats.forms import telling_texts
from wordkin.lexicon.entries import Dictionary, Entry
from wordkin.segmentation.spelling import Spelling

Prints: TypeAlias = NDArray[np.int64]
Phrase: TypeAlias = tuple[int, ...]  # the fingerprints of its words

_FILE = "learned.npz"
_SENTENCE_END = 0


def dictionary_pairs(dictionary: Dictionary, own_side: int) -> list[Pair]:
    """The public headwords with their definitions, and their examples with theirs."""
    pairs = []
    for entry in filter(None, map(Entry.public, dictionary.entries)):
        for sense in entry.senses:
            pairs.append(Pair(entry.headword, sense.definition))
            pairs += [Pair(example.text, example.translation) for example in sense.examples]
    return [pair.reversed() if own_side else pair for pair in pairs if pair.target]


class Withheld:
    """The headwords, forms and examples that only restricted entries and senses have."""

    def __init__(self, dictionary: Dictionary, spelling: Spelling) -> None:
        self._words_of = _Words(spelling)
        self._by_first_word: dict[int, set[Phrase]] = defaultdict(set)
        partly = [entry for entry in dictionary.entries if not entry.is_all_public]
        public: set[Phrase] = set()
        for shown in filter(None, map(Entry.public, dictionary.entries if partly else ())):
            public.update(map(self._words_of, telling_texts(shown)))
            public.update((word,) for word in self._words_of(shown.headword))
        for text in chain.from_iterable(map(telling_texts, partly)):
            if (phrase := self._words_of(text)) and phrase not in public:
                self._by_first_word[phrase[0]].add(phrase)

    def kept_out_of(self, pairs: list[Pair], own_side: int) -> list[Pair]:
        if not self._by_first_word:
            return pairs
        return [pair for pair in pairs if not self._occurs(self._words_of(pair[own_side]))]

    def is_in(self, learned: "Learned") -> bool:
        words = learned.words[learned.text]
        starts = np.flatnonzero(np.isin(words, list(self._by_first_word)))
        return any(self._starts(words, int(at)) for at in starts)

    def _occurs(self, words: Phrase) -> bool:
        return any(self._starts(words, at) for at in range(len(words)))

    def _starts(self, words: Phrase | Prints, at: int) -> bool:
        phrases = self._by_first_word.get(int(words[at]), ())
        return any(tuple(words[at : at + len(phrase)]) == phrase for phrase in phrases)


class Learned(NamedTuple):
    """Fingerprints of a model's training text, kept beside it."""

    inputs: Prints  # of the sources, as the model saw them
    words: Prints  # the distinct ones in the dictionary's language
    text: NDArray[np.int32]  # that side's sentences, as places in `words`

    @classmethod
    def of(cls, inputs: Iterable[str], texts: Sequence[str], spelling: Spelling) -> "Learned":
        sentences = ((*words, _SENTENCE_END) for words in map(_Words(spelling), texts))
        running = np.fromiter(chain.from_iterable(sentences), np.int64)
        words, text = np.unique(running, return_inverse=True)
        return cls(_prints(inputs), words, text.astype(np.int32))

    @classmethod
    def load(cls, folder: Path) -> "Learned":
        with np.load(folder / _FILE) as stored:
            return cls(**stored)

    def save(self, folder: Path) -> None:
        np.savez(folder / _FILE, **self._asdict())

    def count_seen(self, inputs: Iterable[str]) -> int:
        return int(np.isin(_prints(inputs), self.inputs).sum())


class _Words:
    def __init__(self, spelling: Spelling) -> None:
        self._of_token = cache(lambda token: tuple(map(fingerprint, spelling.keys(token))))

    def __call__(self, text: str) -> Phrase:
        return tuple(chain.from_iterable(map(self._of_token, text.split())))


def _prints(keys: Iterable[str]) -> Prints:
    return np.fromiter(map(fingerprint, keys), np.int64)
