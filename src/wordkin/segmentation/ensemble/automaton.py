"""A weighted automaton whose states are n-grams of symbols."""

from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save

from wordkin.segmentation.letters import PAD, START, Floats, Integers

BLOCK = 64  # symbols in one bit mask
# State 0 is the empty n-gram, and the single symbols follow it in order.
START_STATE = 1 + START


class Trie(NamedTuple):
    """The n-grams of some rows. They are numbered by length, then parent, then last symbol."""

    parents: Integers  # the n-gram without its last symbol
    last_symbols: Integers
    suffixes: Integers  # the n-gram without its first symbol
    levels: list[slice]  # the n-grams of each length
    visits: Integers  # the longest n-gram that ends at each symbol of the rows

    @classmethod
    def of(cls, rows: Integers, symbol_count: int, order: int) -> "Trie":
        is_symbol = rows != PAD
        symbols, places = rows[is_symbol].astype(np.int64), np.nonzero(is_symbol)[1]
        visits = symbols + 1
        keys = [np.zeros(1, np.int64), np.arange(symbol_count)]
        suffixes = [np.zeros(1 + symbol_count, np.int64)]
        levels = [slice(1, 1 + symbol_count)]
        for length in range(2, order + 1):
            ends = np.flatnonzero(places >= length - 1)
            key = visits[ends - 1] * symbol_count + symbols[ends]
            distinct, first, numbers = np.unique(key, return_index=True, return_inverse=True)
            keys.append(distinct)
            suffixes.append(visits[ends[first]])
            levels.append(slice(levels[-1].stop, levels[-1].stop + len(distinct)))
            visits[ends] = levels[-1].start + numbers
        parents, last_symbols = np.divmod(np.concatenate(keys), symbol_count)
        return cls(parents, last_symbols, np.concatenate(suffixes), levels, visits)

    def weighted(self, arrival: Floats, backoff: Floats) -> "Automaton":
        blocks, bits = np.divmod(self.last_symbols[1:], BLOCK)
        children = np.zeros((len(self.parents), blocks.max() + 1), np.uint64)
        np.bitwise_or.at(children, (self.parents[1:], blocks), 1 << bits.astype(np.uint64))
        weights = arrival.astype(np.float32), backoff.astype(np.float32)
        return Automaton(children, self.suffixes.astype(np.int32), *weights)


@dataclass(frozen=True)
class Automaton:
    """A state that cannot go on with a symbol backs off to its suffix, until one can."""

    children: NDArray[np.uint64]  # for each state, a bit for each symbol it can go on with
    suffixes: Integers
    arrival: Floats  # the score for reaching each state
    backoff: Floats  # the score for backing off from it

    def step(self, states: Integers, symbols: Integers | int) -> tuple[Integers, Floats]:
        """The state that each reaches by reading its symbol, and the score for doing so."""
        states, scores = states.astype(np.intp), np.zeros(len(states), np.float32)
        symbols = np.broadcast_to(symbols, states.shape)
        blocks, bits = symbols // BLOCK, (symbols % BLOCK).astype(np.uint64)
        stride = self.children.shape[1]
        masks = self.children.take(states * stride + blocks) >> bits
        stuck = np.flatnonzero(masks & 1 == 0)
        while len(stuck):
            left = states[stuck]
            scores[stuck] += self.backoff.take(left)
            states[stuck] = shorter = self.suffixes.take(left)
            masks[stuck] = found = (
                self.children.take(shorter * stride + blocks[stuck]) >> bits[stuck]
            )
            stuck = stuck[found & 1 == 0]
        # Children are numbered in the order of their bits, so counting bits finds the child.
        states = self._past_children.take(states * stride + blocks) - np.bitwise_count(masks)
        return states, scores + self.arrival.take(states)

    def walk(self, rows: Integers) -> Floats:
        """The total score of each row, which begins with START."""
        states, totals = np.full(len(rows), START_STATE), np.zeros(len(rows), np.float32)
        for symbols in rows.T[1:]:
            going = np.flatnonzero(symbols)
            states[going], scores = self.step(states[going], symbols[going])
            totals[going] += scores
        return totals

    def save(self, path: Path) -> None:
        # `save_file` would report a full disk with an error of its own.
        path.write_bytes(save({field.name: getattr(self, field.name) for field in fields(self)}))

    @classmethod
    def load(cls, path: Path) -> "Automaton":
        return cls(**load_file(path))

    @cached_property
    def _past_children(self) -> Integers:
        return np.cumsum(np.bitwise_count(self.children), dtype=np.int32) + 1
