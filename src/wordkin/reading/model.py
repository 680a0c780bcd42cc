"""Choosing among the morphemes that a word's morphs could be.

A hidden Markov model: its states are the kinds of morpheme, and each morph is a morpheme of that
kind whose edges may have changed. It learns by expectation maximisation from words that are cut
but not glossed: which kind follows which, how common each morpheme is, and which changes happen.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from wordkin.corpus.segmented import Morphs
from wordkin.reading.batches import Batch, Floats
from wordkin.reading.changes import Changes
from wordkin.reading.inventory import Inventory, Option
from wordkin.reading.morphemes import Kind, Role

Choices = list[tuple[Option, float]]  # with their chances, the likeliest first

ROUNDS = 4
BATCH_WORDS = 5000  # which bounds the memory that weighing them takes
WORTH_LISTING = 0.01  # the chance that an option must have, if it supposes a change of spelling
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
MISFIT = 0.01  # a noun's suffix on a verb, or the reverse; or no ending after a verb's suffix
ORDER_WEIGHT = 5.0  # what ORDER counts for, in morphs
MORPHEME_WEIGHT = 1.0  # sightings granted to each morpheme
RARE = 0.2  # the odds of an ending with a rare feature
# The chance that a morph is one that the dictionary lacks, and of each of its letters.
UNKNOWN, UNKNOWN_LETTER = 0.005, 0.1
MOST_LETTERS = 20  # that count toward it, so that it never rounds to nothing


class Model:
    def __init__(self, inventory: Inventory, words: Sequence[Morphs]) -> None:
        self._inventory = inventory
        common = dict(Counter(each.kind for each in inventory.morphemes).most_common(MOST_KINDS))
        own = [m.kind if m.kind in common else Kind(m.kind.role) for m in inventory.morphemes]
        roles = {kind.role for kind in own}
        lacking = [Kind(role) for role in ("root", "prefix", "suffix") if role not in roles]
        self._kinds = [*dict.fromkeys(own), *lacking]
        # A dictionary of whole words has no affixes, yet its language has: all of them unknown.
        always_unknown = lacking if roles == {"root"} else []
        self._unknown = np.array([1 if each in always_unknown else UNKNOWN for each in self._kinds])
        numbers = {kind: number for number, kind in enumerate(self._kinds)}
        self._kind_of = np.array([numbers[kind] for kind in own], dtype=int)
        self._odds = np.array([RARE if each.is_rare else 1 for each in inventory.morphemes])
        self._usual_order = _usual_order(self._kinds)
        self._order = self._usual_order
        self._shares = self._shares_of_kinds(np.zeros(len(own)))
        self._fronts, self._ends = Changes(), Changes()
        if words:
            self._learn(Batch(words, inventory))

    def _learn(self, batch: Batch) -> None:
        for _ in range(ROUNDS):
            chances, steps = self._weigh(batch)
            self._order = _normalised(steps + ORDER_WEIGHT * self._usual_order)
            self._shares = self._shares_of_kinds(_sums(chances, batch.morphemes, len(self._shares)))
            self._fronts, self._ends = batch.fronts.learned(chances), batch.ends.learned(chances)

    def choose(self, words: Sequence[Morphs]) -> Iterator[list[Choices]]:
        """For each word, the options of each of its morphs."""
        for start in range(0, len(words), BATCH_WORDS):
            yield from self._choose(words[start : start + BATCH_WORDS])

    def _choose(self, words: Sequence[Morphs]) -> list[list[Choices]]:
        batch = Batch(words, self._inventory)
        chances, _ = self._weigh(batch)
        slots: list[Choices] = [[] for _ in batch.lengths]
        kept = np.flatnonzero(~batch.is_changed | (chances >= WORTH_LISTING))
        order = kept[np.argsort(-chances[kept], kind="stable")]
        for slot, at, chance in zip(
            batch.slot_of[order].tolist(),
            batch.option_at[order].tolist(),
            chances[order].tolist(),
            strict=True,
        ):
            slots[slot].append((batch.options[at], chance))
        return [slots[at : at + len(word)] for at, word in zip(batch.starts, words, strict=True)]

    def _weigh(self, batch: Batch) -> tuple[Floats, Floats]:
        """The chance of each item, and how often each kind follows each."""
        fits = (self._shares * self._odds)[batch.morphemes] * batch.plausibility
        fits = fits * batch.fronts.chances(self._fronts) * batch.ends.chances(self._ends)
        kinds = self._kind_of[batch.morphemes]
        letters = np.minimum(batch.lengths, MOST_LETTERS)
        emissions = np.outer(UNKNOWN_LETTER**letters, self._unknown)
        np.add.at(emissions, (batch.slot_of, kinds), fits)
        states, steps = np.empty_like(emissions), np.zeros_like(self._order)
        for slots in batch.by_length():
            states[slots], more_steps = _forward_backward(emissions[slots], self._order)
            steps += more_steps
        return fits * (states / emissions)[batch.slot_of, kinds], steps

    def _shares_of_kinds(self, counts: Floats) -> Floats:
        counts = counts + MORPHEME_WEIGHT
        return np.asarray(counts / _sums(counts, self._kind_of)[self._kind_of])


def _usual_order(kinds: Sequence[Kind]) -> Floats:
    """The chance of each kind after each. The last row and column are the edges of the word."""
    roles = [*(kind.role for kind in kinds), None]
    sizes = Counter(roles)
    odds = np.array([[ORDER[a].get(b, OUT_OF_ORDER) / sizes[b] for b in roles] for a in roles])
    for row, kind in enumerate(kinds):
        misfits = [bool(kind.makes and b.takes and kind.makes != b.takes) for b in kinds]
        odds[row, [*misfits, kind.follows and kind.makes == "v"]] *= MISFIT
    return _normalised(odds)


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


def _sums(values: Floats, groups: NDArray[np.int_], size: int = 0) -> Floats:
    return np.bincount(groups, values, size).astype(np.float64)


def _normalised(odds: Floats) -> Floats:
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
