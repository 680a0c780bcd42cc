"""The public senses of a dictionary, with the vectors that its index already has for them."""

from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordkin.arrays import Mask
from wordkin.encoders.vectors import Vectors
from wordkin.encoders.wording import topic_name
from wordkin.lexicon.entries import Place, Sense
from wordkin.lexicon.store import Entries
from wordkin.search.searcher import Searcher

Positions: TypeAlias = NDArray[Any]  # whole numbers, of any width


class Word(NamedTuple):
    """A headword in one of its senses."""

    place: Place
    headword: str
    sense: Sense


class Senses:
    """Everything that is learned or listed starts here, so nothing restricted reaches it."""

    def __init__(self, words: list[Word], searcher: Searcher) -> None:
        self.words = words
        self.searcher = searcher
        self.orthography = searcher.index.orthography
        self.terms = searcher.index.terms
        self.definition_language = searcher.index.recipe.definition_language

    @classmethod
    def public(cls, entries: Entries, searcher: Searcher) -> "Senses":
        words = [
            Word(Place(entry_id, number), entry.headword, sense)
            for entry_id, entry in entries.items()
            for number, sense in enumerate(entry.senses)
            if not (entry.restricted or sense.restricted)
        ]
        return cls(words, searcher)

    def __len__(self) -> int:
        return len(self.words)

    def only(self, wanted: ArrayLike) -> "Senses":
        """Those at these positions, or under this mask."""
        positions = np.arange(len(self))[np.asarray(wanted)] if np.size(wanted) else ()
        return Senses([self.words[at] for at in positions], self.searcher)

    @cached_property
    def keys(self) -> list[str]:
        """The headwords, the same for all ways of typing one."""
        return [self.orthography.spelling_key(word.headword) for word in self.words]

    @cached_property
    def defined(self) -> Mask:
        return self._rows >= 0

    @cached_property
    def vectors(self) -> Vectors:
        """Of the definitions; zeros where there is none."""
        return self._spread(self.searcher.index.meanings.sense_vectors(self._rows[self.defined]))

    @cached_property
    def glossed_vectors(self) -> Vectors:
        return self._spread(self.searcher.index.meanings.glossed_vectors(self._rows[self.defined]))

    def encode_topics(self, names: list[str]) -> Vectors:
        """The vectors of topics' names, without the numbers that semantic domains have."""
        return self.searcher.encoder.encode([(topic_name(name),) for name in names])

    def folds(self, count: int) -> Positions:
        """A fold for each sense. A headword's senses share one, and each class is spread evenly."""
        _, firsts, headwords = np.unique(self.keys, return_index=True, return_inverse=True)
        classes = [self.words[first].sense.word_class for first in firsts]
        order = np.lexsort((np.random.default_rng(0).random(len(firsts)), classes))
        folds: Positions = np.argsort(order)[headwords] % count
        return folds

    @cached_property
    def _rows(self) -> Positions:
        """In the index; -1 for a sense that has no definition."""
        index = self.searcher.index
        entry_ids = index.entry_ids[index.sense_entries].tolist()
        places = zip(entry_ids, index.sense_numbers.tolist(), strict=True)
        rows = {place: row for row, place in enumerate(places)}
        return np.array([rows.get(word.place, -1) for word in self.words], np.int32)

    def _spread(self, of_defined: Vectors) -> Vectors:
        vectors = np.zeros((len(self), of_defined.shape[1]), np.float32)
        vectors[self.defined] = of_defined
        return vectors
