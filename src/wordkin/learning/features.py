"""Turning lists of traits into rows of numbers."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

Sparse: TypeAlias = Any  # a scipy.sparse matrix


def trait_rows(traits: Iterable[list[str]], *, by_rarity: bool = True) -> Sparse:
    """A row of length one for each list. A trait that only one list has tells nothing."""
    lists = list(traits)
    vectoriser = TfidfVectorizer(
        analyzer=list, min_df=2, binary=True, use_idf=by_rarity, dtype=np.float32
    )
    try:
        return vectoriser.fit_transform(lists)
    except ValueError:  # no trait is shared
        return sparse.csr_matrix((len(lists), 1), dtype=np.float32)


def side_by_side(*blocks: tuple[float, Sparse]) -> Sparse:
    """Join blocks of columns, each multiplied by its weight."""
    return sparse.hstack([weight * sparse.csr_matrix(block) for weight, block in blocks], "csr")


def letter_runs(key: str, lengths: range) -> list[str]:
    word = f"<{key}>"
    return [word[at : at + length] for length in lengths for at in range(len(word) + 1 - length)]
