"""Lists of lists, packed into arrays so that they load and are searched quickly."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Rows: TypeAlias = NDArray[np.int32]
Mask: TypeAlias = NDArray[np.bool_]
Scores: TypeAlias = NDArray[np.float32]


class Ragged(Struct):
    values: Rows
    bounds: Rows

    @classmethod
    def of(cls, lists: Sequence[Sequence[int]]) -> "Ragged":
        bounds = np.cumsum([0, *map(len, lists)], dtype=np.int32)
        return cls(np.fromiter(chain.from_iterable(lists), np.int32), bounds)

    @property
    def starts(self) -> Rows:
        return self.bounds[:-1]

    def __getitem__(self, row: int) -> Rows:
        return self.values[self.bounds[row] : self.bounds[row + 1]]

    def take(self, rows: Rows) -> "Ragged":
        lengths = self.bounds[rows + 1] - self.bounds[rows]
        bounds = np.cumulative_sum(lengths, dtype=np.int32, include_initial=True)
        shifts = np.repeat(self.bounds[rows] - bounds[:-1], lengths)
        return Ragged(self.values[np.arange(bounds[-1]) + shifts], bounds)


class Postings(Struct):
    """For each term, the documents that hold it."""

    terms: dict[str, int]
    documents: Ragged

    @classmethod
    def of(cls, documents: Iterable[Iterable[str]]) -> "Postings":
        holders = defaultdict(list)
        for row, terms in enumerate(documents):
            for term in dict.fromkeys(terms):
                holders[term].append(row)
        return cls({term: at for at, term in enumerate(holders)}, Ragged.of([*holders.values()]))

    def __getitem__(self, term: str) -> Rows:
        if term in self.terms:
            return self.documents[self.terms[term]]
        return np.empty(0, np.int32)


def best_rows(scores: Scores, count: int) -> Rows:
    """Where the highest scores are, best first; equal ones stay in order. -inf is left out."""
    lowest = np.partition(scores, -count)[-count] if count < len(scores) else -np.inf
    rows = np.flatnonzero((scores >= lowest) & (scores > -np.inf)).astype(np.int32)
    return rows[np.argsort(-scores[rows], kind="stable")[:count]]
