"""Grouping senses by spectral clustering, on a graph that links each to those most like it."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from wordkin.encoders.vectors import Vectors, normalised
from wordkin.encoders.wording import bare, meaning_text
from wordkin.errors import WordkinError
from wordkin.learning.senses import Positions, Senses
from wordkin.topics.likeness import k_means, nearest_links

FEWEST_SENSES = 6
MOST_GROUPS = 500
MOST_NEIGHBOURS = 60
GROUP_COUNTS = (2, 3, 4, 6, 8, 11, 15, 20, 27, 36, 48, 64)  # those tried when none is given
NAME_WORDS = 3


class Graph:
    """Every sense must have a definition."""

    def __init__(self, senses: Senses) -> None:
        check_enough(senses)
        links = nearest_links(senses, min(MOST_NEIGHBOURS, round(1.4 * math.sqrt(len(senses)))))
        self._links = links + links.T
        self._degrees = np.asarray(self._links.sum(axis=1)).ravel()

    def groups(self, count: int | None = None, seed: int = 0) -> Positions:
        """A group's number for each sense. Without a count, the one that cuts the graph best."""
        size = len(self._degrees)
        if count is None:
            counts = [each for each in GROUP_COUNTS if 3 * each <= size]
            axes = self._axes(max(counts), seed)
            trials = {each: self._modularity(_k_means(axes, each, 1, seed)) for each in counts}
            count = max(trials, key=trials.__getitem__)
            return _k_means(axes, count, 10, seed)
        if not 1 <= count <= min(size, MOST_GROUPS):
            raise WordkinError(f"Ask for between 1 and {min(size, MOST_GROUPS)} groups.")
        return _k_means(self._axes(count, seed), count, 10, seed)

    def _axes(self, count: int, seed: int) -> Vectors:
        """The leading eigenvectors of the normalised graph."""
        scale = sparse.diags(self._degrees**-0.5)
        # The shift keeps negative eigenvalues from passing for large ones.
        graph = scale @ self._links @ scale + 0.3 * sparse.identity(len(self._degrees), np.float32)
        axes: Vectors = randomized_svd(
            graph, count, n_oversamples=20, n_iter=15, random_state=seed
        )[0]
        return axes

    def _modularity(self, groups: Positions) -> float:
        links, total = self._links, self._degrees.sum()
        within = links.data[np.repeat(groups, np.diff(links.indptr)) == groups[links.indices]].sum()
        expected = ((np.bincount(groups, self._degrees) / total) ** 2).sum()
        # In a large dictionary, plain modularity leaves groups that are too broad to name.
        resolution = max(1, math.log10(len(groups)) - 2)
        return float(within / total - resolution * expected)


def check_enough(senses: Senses) -> None:
    if len(senses) < FEWEST_SENSES:
        raise WordkinError(
            f"Grouping takes at least {FEWEST_SENSES} public senses with a definition, and "
            f"there are {len(senses)}. Import more words."
        )


def _k_means(axes: Vectors, count: int, starts: int, seed: int) -> Positions:
    return k_means(normalised(axes[:, :count]), count, starts, seed=seed)


def group_names(senses: Senses, groups: Sequence[Positions]) -> list[str]:
    """The words that are common in each group's definitions and rare in the others'."""
    terms = senses.terms
    words = [terms.words(bare(meaning_text(word.sense))) for word in senses.words]
    spellings = Counter(word for each in words for word in each)
    usual = {terms.stem(word): word for word, _ in reversed(spellings.most_common())}
    stems = [dict.fromkeys(map(terms.stem, each)) for each in words]
    everywhere = Counter(stem for each in stems for stem in each)
    names = []
    for members in groups:
        here = Counter(stem for at in members for stem in stems[at])
        telling = Counter({stem: n * (n / everywhere[stem]) ** 1.5 for stem, n in here.items()})
        names.append(", ".join(usual[stem] for stem, _ in telling.most_common(NAME_WORDS)))
    return names
