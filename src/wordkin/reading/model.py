"""Choosing among the morphemes that a word's morphs could be.

A hidden Markov model: its states are the kinds of morpheme, and each morph is a morpheme of that
kind whose edges may have changed. It learns by expectation maximisation from words that are cut
but not glossed: which kind follows which, how common each morpheme is, and which changes happen.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordkin.reading.inventory import Inventory, Option
from wordkin.reading.morphemes import Kind, Role

Floats = NDArray[np.float64]
Morphs = tuple[str, ...]

ROUNDS = 6
MOST_KINDS = 40  # rarer ones are told apart by their role alone
# The odds of one role after another before anything is learned. None is the edge of the word.
ORDER: dict[Role | None, dict[Role | None, float]] = {
    None: {"root": 1, "prefix": 0.3},
    "prefix": {"root": 1, "prefix": 0.3, "suffix": 0.1, "ending": 0.1},
    "root": {None: 1, "suffix": 1, "ending": 1, "root": 0.02},
    "suffix": {None: 1, "suffix": 1, "ending": 1},
    "ending": {None: 1, "suffix": 0.1, "ending": 0.1},
}
OUT_OF_ORDER = 1e-4
ORDER_WEIGHT = 5.0  # what ORDER counts for, in morphs
MORPHEME_WEIGHT = 0.3  # sightings granted to each morpheme
CHANGE_WEIGHT = 5.0  # what the rougher estimate of a change counts for, in morphs
# The chances, before anything is learned, that an edge's letter is lost, or is another letter.
LOSS, SWAP = 0.1, 0.003
LISTED = 0.3  # that a form with another first letter than the headword's is the one used
# The chance that a morph is one that the dictionary lacks, and of each of its letters.
UNKNOWN, UNKNOWN_LETTER = 0.05, 0.1


class Setting(NamedTuple):
    """A morph among its neighbours, which are "" at the edges of the word."""

    before: str  # one letter
    morph: str
    after: str


class Change(NamedTuple):
    old: str
    new: str
    guess: float  # its chance before anything is learned
    near: str  # the neighbouring letter
    beside: str  # the whole neighbour, if that matters


class Changes:
    """How letters change at one edge of morphs, each estimate resting on a rougher one."""

    def __init__(self, sightings: Iterable[tuple[Change, float]] = ()) -> None:
        self._totals: dict[Hashable, float] = {}
        self._counts: dict[Hashable, float] = {}
        for change, count in sightings:
            for place in self._places(change):
                self._totals[place] = self._totals.get(place, 0) + count
                self._counts[place, change.new] = self._counts.get((place, change.new), 0) + count

    def chance(self, change: Change) -> float:
        chance = change.guess
        for place in self._places(change):
            count, total = self._counts.get((place, change.new), 0), self._totals.get(place, 0)
            chance = (count + CHANGE_WEIGHT * chance) / (total + CHANGE_WEIGHT)
        return chance

    @staticmethod
    def _places(change: Change) -> list[Hashable]:
        return [(change.old, change.near), (change.old, change.near, change.beside)]


class Model:
    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        common = dict(Counter(each.kind for each in inventory.morphemes).most_common(MOST_KINDS))
        own = [m.kind if m.kind in common else Kind(m.kind.role) for m in inventory.morphemes]
        # There is always a kind for suffixes, though a dictionary of whole words has none.
        self.kinds = list(dict.fromkeys([*own, Kind("root"), Kind("suffix"), Kind("prefix")]))
        numbers = {kind: number for number, kind in enumerate(self.kinds)}
        self._kind_of = np.array([numbers[kind] for kind in own], dtype=int)
        self._usual_order = _usual_order(self.kinds)
        self._order = self._usual_order
        self._shares = self._shares_of_kinds(np.zeros(len(own)))
        self._fronts, self._ends = Changes(), Changes()

    def learn(self, words: Sequence[Morphs]) -> None:
        batch = Batch(words, self.inventory)
        for _ in range(ROUNDS if words else 0):
            chances, steps = self._weigh(batch)
            counts = np.bincount(batch.option_at, chances, len(batch.options))
            self._order = _normalised(steps + ORDER_WEIGHT * self._usual_order)
            seen = np.bincount(batch.morphemes, counts, len(self._shares))
            self._shares = self._shares_of_kinds(seen)
            self._fronts = Changes(batch.fronts.tally(counts))
            self._ends = Changes(batch.ends.tally(counts))

    def choose(self, words: Sequence[Morphs]) -> list[list[list[tuple[Option, float]]]]:
        """For each morph of each word: its options with their chances, the likeliest first."""
        batch = Batch(words, self.inventory)
        chances, _ = self._weigh(batch)
        slots: list[list[tuple[Option, float]]] = [[] for _ in range(batch.size)]
        order = np.argsort(-chances, kind="stable")
        for slot, at, chance in zip(
            batch.slot_of[order].tolist(),
            batch.option_at[order].tolist(),
            chances[order].tolist(),
            strict=True,
        ):
            slots[slot].append((batch.options[at], chance))
        return [slots[at : at + len(word)] for at, word in zip(batch.starts, words, strict=True)]

    def _weigh(self, batch: "Batch") -> tuple[Floats, Floats]:
        """The chance of each option in each slot, and how often each kind follows each."""
        fits = self._shares[batch.morphemes]
        fits = fits * batch.fronts.chances(self._fronts) * batch.ends.chances(self._ends)
        fits, kinds = fits[batch.option_at], self._kind_of[batch.morphemes][batch.option_at]
        unknown = UNKNOWN * UNKNOWN_LETTER ** np.minimum(batch.lengths, 20)
        emissions = np.repeat(unknown[:, None], len(self.kinds), axis=1)
        np.add.at(emissions, (batch.slot_of, kinds), fits)
        states, steps = np.empty_like(emissions), np.zeros_like(self._order)
        for slots in batch.by_length():
            states[slots], more_steps = _forward_backward(emissions[slots], self._order)
            steps += more_steps
        return fits * (states / emissions)[batch.slot_of, kinds], steps

    def _shares_of_kinds(self, counts: Floats) -> Floats:
        counts = counts + MORPHEME_WEIGHT
        return counts / np.bincount(self._kind_of, counts)[self._kind_of]


class Edge:
    """The change at one edge of each option in a batch. Many options share one."""

    def __init__(self, changes: Iterable[Change]) -> None:
        self._numbers: dict[Change, int] = {}
        numbers = [self._numbers.setdefault(change, len(self._numbers)) for change in changes]
        self._of_option = np.array(numbers, dtype=int)

    def chances(self, changes: Changes) -> Floats:
        return np.array([changes.chance(change) for change in self._numbers])[self._of_option]

    def tally(self, counts: Floats) -> Iterable[tuple[Change, float]]:
        return zip(self._numbers, np.bincount(self._of_option, counts).tolist(), strict=True)


class Batch:
    """Words as arrays. A slot is one morph of one word; slots in one setting share options."""

    def __init__(self, words: Sequence[Morphs], inventory: Inventory) -> None:
        settings = [setting for word in words for setting in _settings(word)]
        by_morph = {morph: inventory.options(morph) for morph in {s.morph for s in settings}}
        placed: list[tuple[Setting, Option]] = []
        places: dict[Setting, range] = {}
        for setting in dict.fromkeys(settings):
            options = by_morph[setting.morph]
            places[setting] = range(len(placed), len(placed) + len(options))
            placed += ((setting, option) for option in options)
        self.options = [option for _, option in placed]
        self.morphemes = np.array([option.morpheme for option in self.options], dtype=int)
        self.fronts = Edge(_front(*each, inventory) for each in placed)
        self.ends = Edge(_end(*each) for each in placed)

        self.size = len(settings)
        self.lengths = np.array([len(setting.morph) for setting in settings], dtype=int)
        self._word_sizes = np.array([len(word) for word in words], dtype=int)
        self.starts = np.cumsum(self._word_sizes) - self._word_sizes
        # One item for each option of each slot:
        self.option_at = np.array([at for each in settings for at in places[each]], dtype=int)
        self.slot_of = np.repeat(np.arange(self.size), [len(places[each]) for each in settings])

    def by_length(self) -> Iterable[NDArray[np.int_]]:
        """The slots of all words with the same number of morphs, a row for each word."""
        for size in np.unique(self._word_sizes):
            yield self.starts[self._word_sizes == size, None] + np.arange(size)


def _settings(word: Morphs) -> Iterable[Setting]:
    return map(Setting, ["", *(morph[-1:] for morph in word)], word, [*word[1:], ""])


def _front(setting: Setting, option: Option, inventory: Inventory) -> Change:
    old = inventory.headwords[option.morpheme][:1]
    guess = SWAP if option.front != option.form[0] else 1 if option.front == old else LISTED
    return Change(old, option.front, guess, setting.before, "")


def _end(setting: Setting, option: Option) -> Change:
    old = option.form[-1]
    guess = 1 if option.end == old else SWAP ** len(option.end) if option.end else LOSS
    return Change(old, option.end, guess, setting.after[:1], setting.after)


def _usual_order(kinds: Sequence[Kind]) -> Floats:
    """The chance of each kind after each. The last row and column are the edges of the word."""
    roles = [*(kind.role for kind in kinds), None]
    sizes = Counter(roles)
    odds = [[ORDER[a].get(b, OUT_OF_ORDER) / sizes[b] for b in roles] for a in roles]
    return _normalised(np.array(odds))


def _forward_backward(emissions: Floats, order: Floats) -> tuple[Floats, Floats]:
    """For words of one length: each morph's chance of each kind, and the steps between kinds."""
    inner, first, last = order[:-1, :-1], order[-1, :-1], order[:-1, -1]
    forward, backward = np.empty_like(emissions), np.empty_like(emissions)
    size = emissions.shape[1]
    for at in range(size):
        forward[:, at] = _normalised(
            emissions[:, at] * (forward[:, at - 1] @ inner if at else first)
        )
    steps = np.zeros_like(order)
    backward[:, -1] = last
    for at in reversed(range(size - 1)):
        ahead = _normalised(emissions[:, at + 1] * backward[:, at + 1])
        backward[:, at] = ahead @ inner.T
        totals = (forward[:, at] * backward[:, at]).sum(axis=1, keepdims=True)
        steps[:-1, :-1] += inner * ((forward[:, at] / totals).T @ ahead)
    states = _normalised(forward * backward)
    steps[-1, :-1], steps[:-1, -1] = states[:, 0].sum(axis=0), states[:, -1].sum(axis=0)
    return states, steps


def _normalised(odds: Floats) -> Floats:
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
