"""Words and the options for their morphs, held in arrays so that all are weighed at once."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from wordkin.arrays import Ragged
from wordkin.corpus.segmented import Morphs
from wordkin.reading.changes import Change, Changes, end_change, front_change, plausibility
from wordkin.reading.inventory import Inventory

Floats: TypeAlias = NDArray[np.float64]
Numbers: TypeAlias = NDArray[np.int32]
T = TypeVar("T", bound=Hashable)


class Batch:
    """A slot is one morph of one word, and an item is one option for one slot."""

    def __init__(self, words: Sequence[Morphs], inventory: Inventory) -> None:
        self._word_sizes = np.array([len(word) for word in words], dtype=int)
        self.starts = np.cumsum(self._word_sizes) - self._word_sizes
        morphs, morph_at = _numbered(chain(*words))
        self.lengths = np.array([len(morph) for morph in morphs], dtype=int)[morph_at]
        # Morphs recur, so Python's share of the work is done once for each distinct one.
        by_morph = list(map(inventory.options, morphs))
        self.options = list(chain(*by_morph))
        bounds = np.cumsum([0, *map(len, by_morph)], dtype=np.int32)
        items = Ragged(np.arange(bounds[-1], dtype=np.int32), bounds).take(morph_at)

        # The rest has a value for each item.
        self.option_at = items.values
        self.slot_of = np.repeat(np.arange(len(morph_at)), np.diff(items.bounds))
        self.morphemes = np.array([each.morpheme for each in self.options], int)[self.option_at]
        self.is_changed = np.array([each.is_changed for each in self.options], bool)[self.option_at]
        forms = [inventory.forms[option.morpheme] for option in self.options]
        before = [morph[-1:] for word in words for morph, _ in pairwise(("", *word))]
        after = [morph[:1] for word in words for _, morph in pairwise((*word, ""))]
        self.fronts = Edge(map(front_change, self.options, forms), before, self)
        self.ends = Edge(map(end_change, self.options), after, self)
        odds = np.array(list(map(plausibility, self.options, forms))).reshape(-1, 2)
        is_last = np.array([not letter for letter in after], int)
        self.plausibility = odds[self.option_at, is_last[self.slot_of]]

    def by_length(self) -> Iterator[NDArray[np.int_]]:
        """The slots of all words with the same number of morphs, a row for each word."""
        for size in np.unique(self._word_sizes):
            yield self.starts[self._word_sizes == size, None] + np.arange(size)


class Edge:
    """What happens at one edge of each item: its option's change, beside its slot's neighbour."""

    def __init__(self, of_options: Iterable[Change], of_slots: list[str], batch: Batch) -> None:
        (changes, change_at), (letters, letter_at) = _numbered(of_options), _numbered(of_slots)
        pairs = change_at[batch.option_at] * len(letters) + letter_at[batch.slot_of]
        distinct, self._event_at = np.unique(pairs, return_inverse=True)
        places = (divmod(pair, len(letters)) for pair in distinct.tolist())
        self._events = [(changes[change], letters[letter]) for change, letter in places]

    def chances(self, changes: Changes) -> Floats:
        return np.array(list(map(changes.chance, self._events))).take(self._event_at)

    def learned(self, chances: Floats) -> Changes:
        """From how likely each item is."""
        counts = np.bincount(self._event_at, chances).tolist()
        return Changes(zip(self._events, counts, strict=True))


def _numbered(things: Iterable[T]) -> tuple[list[T], Numbers]:
    """The distinct ones, and where each thing is among them."""
    numbers: dict[T, int] = {}
    places = np.array([numbers.setdefault(each, len(numbers)) for each in things], np.int32)
    return list(numbers), places
