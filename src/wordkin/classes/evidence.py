"""The words of a class that are nearest to a given one, in ending and in meaning."""

from collections.abc import Iterator

import numpy as np
from sklearn.utils.extmath import safe_sparse_dot

from wordkin.arrays import best_rows
from wordkin.learning.features import letter_runs, trait_rows
from wordkin.learning.senses import Positions, Senses, Word

SIMILAR_WORDS = 3
LAST_LETTERS = 6  # of a headword; words that share them look alike to a reader
MOST_MEMBERS = 10_000  # of a class, that are looked through
BLOCK = 500  # words compared at a time


def similar_words(
    senses: Senses, labels: Positions, asked: Positions, tags: Positions
) -> Iterator[tuple[int, list[Word]]]:
    """Each sense asked about, with words that have its tag in `labels`."""
    tails = (letter_runs(key[-LAST_LETTERS:], range(2, 6)) for key in senses.keys)
    endings, vectors = trait_rows(tails, by_rarity=False), senses.vectors
    for tag in np.unique(tags):
        members, wanting = np.flatnonzero(labels == tag), asked[tags == tag]
        members = members[:: len(members) // MOST_MEMBERS + 1]
        their_endings, their_vectors = endings[members].T.tocsr(), vectors[members].T
        for block in np.split(wanting, range(BLOCK, len(wanting), BLOCK)):
            likeness = safe_sparse_dot(endings[block], their_endings, dense_output=True)
            likeness += vectors[block] @ their_vectors
            for at, row in zip(block.tolist(), likeness, strict=True):
                yield at, [senses.words[each] for each in members[best_rows(row, SIMILAR_WORDS)]]
