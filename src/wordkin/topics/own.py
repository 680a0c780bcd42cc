"""Extending a dictionary's own topics, by kernel ridge regression."""

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from wordkin.arrays import Mask, Scores
from wordkin.encoders.vectors import Vectors
from wordkin.errors import WordkinError
from wordkin.formats.topic_lists import MOST_TOPICS
from wordkin.learning.features import side_by_side
from wordkin.learning.senses import Positions, Senses
from wordkin.lexicon.labels import usual_spellings
from wordkin.topics.likeness import (
    blocks,
    definition_rows,
    example_rows,
    headword_rows,
    shared_traits,
)

FEWEST_EXAMPLES = 10
MOST_EXAMPLES = 10_000  # memory grows with their square, so beyond this a sample is learned from
RIDGE = 0.7
NAME_WEIGHT = 0.3  # of a topic's name, which is all there is to go by when it has few examples
CALIBRATED = 5  # the best topics for each held-out sense, on which confidence is fitted


class OwnTopics:
    def __init__(self, senses: Senses) -> None:
        usual = usual_spellings(topic for word in senses.words for topic in word.sense.topics)
        self.names = sorted(set(usual.values()))
        self.labelled: Mask = np.array([bool(word.sense.topics) for word in senses.words], bool)
        _check_enough(int(self.labelled.sum()), len(self.names))
        numbers = {name: number for number, name in enumerate(self.names)}
        self.labels: Mask = np.zeros((len(senses), len(self.names)), bool)
        for at, word in enumerate(senses.words):
            self.labels[at, [numbers[usual[topic]] for topic in word.sense.topics]] = True
        self._vectors = senses.glossed_vectors
        self._defined = senses.defined
        self._traits = side_by_side(
            (0.65, headword_rows(senses)),
            (0.45, definition_rows(senses)),
            (0.45, example_rows(senses)),
        )
        self._name_vectors = senses.encode_topics(self.names)

    def chances(self, known: Mask, asked: Mask) -> Scores:
        """For each sense asked about, the chance that each topic is right for it."""
        examples = np.random.default_rng(0).permutation(np.flatnonzero(known))[:MOST_EXAMPLES]
        kernel = np.empty((len(examples), len(examples)), np.float32)
        for block in blocks(np.arange(len(examples))):
            # It is symmetric, and the factorisation reads only one half.
            kernel[block, : block[-1] + 1] = self._kernel(
                examples[block], examples[: block[-1] + 1]
            )
        kernel[np.diag_indices_from(kernel)] += RIDGE
        factor = cholesky(kernel.T, overwrite_a=True, check_finite=False).T
        targets = self.labels[examples] - self._by_name(examples)
        halfway = solve_triangular(factor, targets, lower=True, check_finite=False)
        weights = solve_triangular(factor.T, halfway, check_finite=False)
        rows = np.flatnonzero(asked)
        scores = self._by_name(rows)
        for block in blocks(np.arange(len(rows))):
            scores[block] += self._kernel(rows[block], examples) @ weights
        # The factor's first rows are those of a model that never saw the last examples.
        first = len(examples) * 4 // 5
        held_out = factor[first:, :first] @ halfway[:first] + self._by_name(examples[first:])
        return _calibrated(scores, held_out, self.labels[examples[first:]])

    def _kernel(self, rows: Positions, columns: Positions) -> Scores:
        nearness = np.exp(2.5 * (self._vectors[rows] @ self._vectors[columns].T - 1))
        nearness *= np.outer(self._defined[rows], self._defined[columns])
        kernel: Scores = nearness + shared_traits(self._traits[rows], self._traits[columns])
        return kernel

    def _by_name(self, rows: Positions) -> Vectors:
        return NAME_WEIGHT * self._vectors[rows] @ self._name_vectors.T


def _calibrated(scores: Scores, held_out: Scores, right: Mask) -> Scores:
    """Platt scaling, on a topic's score and the sense's best one.

    Two made-up cases keep a handful of real ones from tipping the curve.
    """
    best = np.argsort(-held_out, axis=1)[:, :CALIBRATED]
    own = np.take_along_axis(held_out, best, axis=1)
    rivals = np.broadcast_to(own[:, :1], own.shape)
    cases = np.column_stack([np.append(own, [0, 1]), np.append(rivals, [1, 1])])
    outcomes = np.append(np.take_along_axis(right, best, axis=1), [False, True])
    curve = LogisticRegression(C=10).fit(cases, outcomes)
    slope, rivalry = curve.coef_[0]
    offsets = rivalry * scores.max(axis=1, keepdims=True) + curve.intercept_[0]
    chances: Scores = expit(max(slope, 1) * scores + offsets)
    return chances


def _check_enough(examples: int, topics: int) -> None:
    if examples < FEWEST_EXAMPLES or topics < 2:
        raise WordkinError(
            f"There is too little to learn topics from. That takes {FEWEST_EXAMPLES} public senses "
            f"in two or more topics, and the dictionary has {examples:,} in {topics:,}. Name a "
            "list of topics with --list FILE, or let `wordkin topics cluster` propose groups."
        )
    if topics > MOST_TOPICS:
        raise WordkinError(
            f"The dictionary has {topics:,} different topics, and wordkin learns at most "
            f"{MOST_TOPICS:,}. Check that the right column was imported as topics."
        )
