"""The index's vectors, kept under their texts' hashes so that no text is encoded twice."""

from collections.abc import Sequence
from hashlib import blake2b

import numkong
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from wordkin.arrays import Rows, Scores
from wordkin.encoders.sentence import SentenceEncoder, Views
from wordkin.encoders.vectors import Vectors, quantised
from wordkin.progress import Progress, part_of

CHUNK = 10_000  # vectors at a time, which bounds the memory that a large import needs


class VectorTable(Struct):
    """In int8, which is a quarter of the size and four times as quick to search."""

    hashes: NDArray[np.uint64]
    levels: NDArray[np.int8]
    scales: Scores

    @classmethod
    def of(
        cls,
        rows: Sequence[Views],
        encoder: SentenceEncoder,
        earlier: "VectorTable | None",
        progress: Progress,
    ) -> "VectorTable":
        digests = (blake2b("\0".join(views).encode(), digest_size=8).digest() for views in rows)
        hashes = np.frombuffer(b"".join(digests), np.uint64)
        levels = np.empty((len(rows), encoder.width), np.int8)
        scales = np.zeros(len(rows), np.float32)
        if earlier:
            _, here, there = np.intersect1d(hashes, earlier.hashes, return_indices=True)
            levels[here], scales[here] = earlier.levels[there], earlier.scales[there]
        missing = np.flatnonzero(scales == 0)
        for start in range(0, len(missing), CHUNK):
            chunk = missing[start : start + CHUNK]
            share = part_of(progress, start, len(chunk), len(missing))
            vectors = encoder.encode([rows[row] for row in chunk], share)
            levels[chunk], scales[chunk] = quantised(vectors)
        return cls(hashes, levels, scales)

    def __getitem__(self, rows: Rows | int) -> Vectors:
        vectors: Vectors = self.levels[rows] * self.scales[rows, None]
        return vectors

    def cosines(self, vector: Vectors, count: int) -> Scores:
        """Of a vector with each of the first `count` rows."""
        levels, scale = quantised(vector[None])
        products = np.asarray(numkong.cdist(levels, self.levels[:count], "dot"), np.float32)
        cosines: Scores = products[0] * self.scales[:count] * scale
        return cosines

    def count_new(self, earlier: "VectorTable | None") -> int:
        return len(np.setdiff1d(self.hashes, earlier.hashes) if earlier else self.hashes)
