"""Sentences as numbers, dealt out in batches that need next to no padding."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import torch
from numpy.typing import NDArray

PADDING = -1

Numbers: TypeAlias = NDArray[np.integer[Any]]


class Sequences:
    """Many lists of numbers in one array, which takes a tenth of the memory."""

    def __init__(self, numbers: list[Numbers], lengths: list[Numbers]) -> None:
        """Both come in blocks, which are joined."""
        self.numbers = np.concatenate([np.zeros(0, np.int32), *numbers])
        self.lengths = np.concatenate([np.zeros(0, np.int64), *lengths])
        self._starts = self.lengths.cumsum() - self.lengths

    @classmethod
    def of(cls, blocks: Iterable[Sequence[Sequence[int]]]) -> "Sequences":
        numbers: list[Numbers] = []
        lengths: list[Numbers] = []
        for block in blocks:
            numbers.append(np.fromiter(chain.from_iterable(block), np.int32))
            lengths.append(np.fromiter(map(len, block), np.int64))
        return cls(numbers, lengths)

    def followed_by(self, more: "Sequences") -> "Sequences":
        return Sequences([self.numbers, more.numbers], [self.lengths, more.lengths])

    def padded(self, rows: Numbers, device: torch.device) -> torch.Tensor:
        lengths = self.lengths[rows, None]
        places = np.arange(lengths.max())
        numbers = self.numbers.take(self._starts[rows, None] + places, mode="clip")
        return torch.from_numpy(np.where(places < lengths, numbers, PADDING)).to(device).long()


class Batch(NamedTuple):
    source: torch.Tensor  # a row for each sentence, with its end mark and then padding
    target: torch.Tensor

    @property
    def labels(self) -> torch.Tensor:
        return self.target[self.target != PADDING]


class BatchSize(NamedTuple):
    """A batch is full when it reaches either."""

    pieces: int  # on each side, with padding
    sentences: int = 100_000


class Corpus(NamedTuple):
    source: Sequences
    target: Sequences
    chances: NDArray[np.float64] | None = None  # each pair's, of being in an epoch

    @property
    def size(self) -> int:
        return len(self.source.lengths)

    def favouring(self, merits: NDArray[np.float32], share: float) -> "Corpus":
        """The `share` of least merit come round less often, and the worst hardly ever."""
        ranks = (merits.argsort(kind="stable").argsort() + 1) / self.size
        return self._replace(chances=ranks / share)

    def batch(self, rows: Numbers, device: torch.device) -> Batch:
        return Batch(self.source.padded(rows, device), self.target.padded(rows, device))

    def epoch(self, size: BatchSize, seed: Sequence[int] = (0,)) -> list[Numbers]:
        """The rows of each batch. A pair comes once at most, among pairs of its own length."""
        random = np.random.default_rng(seed)
        source, target = self.source.lengths, self.target.lengths
        # The sources' lengths go up and down in turn, so neighbours are always alike.
        order = np.lexsort(
            (random.random(self.size), np.where(target % 2, source, -source), target)
        )
        if self.chances is not None:
            order = order[random.random(self.size) < self.chances[order]]
        cuts, start, longest = [], 0, 0
        for at, length in enumerate((source + target)[order].tolist()):
            longest, held = max(longest, length), at - start
            if held and ((held + 1) * longest > 2 * size.pieces or held == size.sentences):
                cuts.append(at)
                start, longest = at, length
        batches = np.split(order, cuts)
        return [batches[at] for at in random.permutation(len(batches))]

    def endless(self, size: BatchSize, *seed: int) -> Iterator[Numbers]:
        return chain.from_iterable(self.epoch(size, (*seed, epoch)) for epoch in count())
