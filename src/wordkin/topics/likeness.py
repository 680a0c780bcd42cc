"""How alike in topic two senses are: by meaning, and by the stems that their words share."""

import math
import warnings
from collections.abc import Iterator

import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.utils.extmath import safe_sparse_dot

from wordkin.arrays import Scores
from wordkin.encoders.vectors import Vectors, normalised
from wordkin.encoders.wording import meaning_text
from wordkin.learning.features import Sparse, letter_runs, side_by_side, trait_rows
from wordkin.learning.senses import Positions, Senses

BLOCK = 1000  # senses compared at a time, which bounds the memory needed
# Comparing each sense with all takes the square of their number. Past this many, it is compared
# only with those that are nearest to its neighbourhood.
MOST_RIVALS = 10_000
MOST_FITTED = 20_000  # senses, which place the centres of groups as well as more would


def blocks(rows: Positions) -> list[Positions]:
    return [rows[start : start + BLOCK] for start in range(0, len(rows), BLOCK)]


def headword_rows(senses: Senses) -> Sparse:
    """Long words are built of meaningful parts, so those that share parts often share a topic."""
    return trait_rows(letter_runs(key, range(3, 7)) for key in senses.keys)


def definition_rows(senses: Senses) -> Sparse:
    return trait_rows(senses.terms.stems(meaning_text(word.sense)) for word in senses.words)


def example_rows(senses: Senses) -> Sparse:
    return trait_rows(
        senses.terms.stems(" ".join(example.translation for example in word.sense.examples))
        for word in senses.words
    )


def shared_traits(rows: Sparse, columns: Sparse) -> Scores:
    shared: Scores = safe_sparse_dot(rows, columns.T.tocsr(), dense_output=True)
    return shared


def centred_vectors(senses: Senses) -> Vectors:
    """Without what all definitions have in common."""
    return normalised(senses.glossed_vectors - senses.glossed_vectors.mean(axis=0))


def k_means(
    vectors: Vectors, count: int, starts: int = 1, steps: int = 300, seed: int = 0
) -> Positions:
    """A group's number for each vector."""
    model = KMeans(count, n_init=starts, max_iter=steps, random_state=seed)
    with warnings.catch_warnings(action="ignore"):  # that senses which are the same share a group
        numbers: Positions = model.fit(vectors[:: len(vectors) // MOST_FITTED + 1]).predict(vectors)
    return numbers


def members(numbers: Positions) -> list[Positions]:
    """Of each group, the largest first."""
    return sorted((np.flatnonzero(numbers == n) for n in np.unique(numbers)), key=len, reverse=True)


def neighbourhoods(vectors: Vectors) -> list[Positions]:
    """Groups of like meaning, about as many as each has members."""
    return members(k_means(vectors, round(0.8 * math.sqrt(len(vectors))), steps=30))


def nearest_links(senses: Senses, count: int) -> Sparse:
    """A row for each sense, with weights on the `count` others that are most like it."""
    size, vectors = len(senses), centred_vectors(senses)
    traits = side_by_side((0.7, headword_rows(senses)), (0.65, example_rows(senses)))
    nearest, weights = np.empty((size, count), np.int32), np.empty((size, count), np.float32)
    for block, rivals in _contests(vectors, traits):
        likeness = shared_traits(traits[block], traits[rivals])
        likeness += vectors[block] @ vectors[rivals].T
        likeness[block[:, None] == rivals] = -np.inf
        best = np.argpartition(likeness, -count, axis=1)[:, -count:]
        nearest[block], weights[block] = rivals[best], np.take_along_axis(likeness, best, axis=1)
    starts = np.arange(size + 1) * count
    return sparse.csr_matrix(
        (weights.clip(0.01).ravel() ** 2, nearest.ravel(), starts), (size, size)
    )


def _contests(vectors: Vectors, traits: Sparse) -> Iterator[tuple[Positions, Positions]]:
    """Each block of senses, with those among which to look for their nearest."""
    everyone = np.arange(len(vectors))
    if len(everyone) <= MOST_RIVALS:
        yield from ((block, everyone) for block in blocks(everyone))
        return
    for group in neighbourhoods(vectors):
        for block in blocks(group):
            pull = vectors @ vectors[block].sum(axis=0) + traits @ traits[block].sum(axis=0).A1
            yield block, np.argpartition(pull, -MOST_RIVALS)[-MOST_RIVALS:]
