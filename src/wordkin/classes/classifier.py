"""A linear classifier over a dictionary's own tags, whose scores are made into probabilities."""

import warnings
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax
from sklearn.svm import LinearSVC

from wordkin.arrays import Mask
from wordkin.classes.features import class_features
from wordkin.errors import WordkinError
from wordkin.learning.senses import Positions, Senses
from wordkin.lexicon.labels import usual_spellings
from wordkin.progress import Progress, part_of, silent

Table: TypeAlias = NDArray[np.float64]  # a row for each sense, and a column for each tag

FEWEST_EXAMPLES = 5  # headwords, in each of two classes
MOST_TAGS = 500
STRAY_SHARE = 1 / 4000  # a rarer tag is most likely a slip, and costs as much to learn as any
PLENTY = 20_000  # labelled senses; with more, fewer folds leave enough to learn from and to test on
DOUBTFUL = 1.0  # another tag's lead in score over the one that a sense has
UNSEEN = -2.0  # the score of a tag with no example; the classifier aims at 1 for yes, -1 for no
LEARNING = "Learning word classes"


class Classifier:
    def __init__(self, senses: Senses) -> None:
        usual = usual_spellings(word.sense.word_class for word in senses.words)
        given = [usual[word.sense.word_class] for word in senses.words]
        self.tags = sorted(set(given) - {""})
        _check_enough(self.tags, given, senses.keys)
        numbers = {tag: number for number, tag in enumerate(self.tags)}
        self.labels = np.array([numbers.get(tag, -1) for tag in given])
        self.labelled: Mask = self.labels >= 0
        sizes = np.bincount(self.labels[self.labelled])
        self._is_learnable = sizes[self.labels] > STRAY_SHARE * sizes.sum()
        self._senses = senses
        self._features = class_features(senses)

    def held_out(self, folds: int, progress: Progress = silent) -> Table:
        """For the labelled senses, from classifiers that never saw their headwords' labels."""
        scores = self._held_out_scores(self.labelled, folds, progress)
        return _probabilities(scores, _sharpness(scores, self.labels[self.labelled]))

    def second_opinion(self, progress: Progress = silent) -> Table:
        """As `held_out`, having first set aside the labels that are plainly doubtful."""
        given = self.labels[self.labelled]
        first, second = (2, 4) if len(given) > PLENTY else (5, 10)
        share = part_of(progress, 0, first, first + second)
        scores = self._held_out_scores(self.labelled, first, share)
        trusted = self.labelled.copy()
        trusted[self.labelled] = (
            scores.max(axis=1) - scores[np.arange(len(given)), given] < DOUBTFUL
        )
        share = part_of(progress, first, second, first + second)
        scores = self._held_out_scores(trusted, second, share)
        return _probabilities(scores, _sharpness(scores, given))

    def unlabelled(self, progress: Progress = silent) -> Table:
        """For the senses that have no class."""
        if self.labelled.sum() > PLENTY:
            progress(LEARNING, 0, 1)
            tried = self._folds(5) == 0
            scores = self._scores(self.labelled & ~tried, tried)
        else:
            tried, scores = self.labelled, self._held_out_scores(self.labelled, 5, progress)
        sharpness = _sharpness(scores, self.labels[tried])
        return _probabilities(self._scores(self.labelled, ~self.labelled), sharpness)

    def _folds(self, count: int) -> Positions:
        """-1 for a sense that has no class."""
        folds = np.full(len(self.labels), -1)
        folds[self.labelled] = self._senses.only(self.labelled).folds(count)
        return folds

    def _held_out_scores(self, known: Mask, count: int, progress: Progress) -> Table:
        folds, scores = self._folds(count), np.empty((len(self.labels), len(self.tags)))
        for fold in np.unique(folds[self.labelled]):
            asked = folds == fold
            scores[asked] = self._scores(known & ~asked, asked)
            progress(LEARNING, int(fold) + 1, count)
        return scores[self.labelled]

    def _scores(self, known: Mask, asked: Mask) -> Table:
        scores = np.full((asked.sum(), len(self.tags)), UNSEEN)
        known = known & self._is_learnable
        seen, counts = np.unique(self.labels[known], return_counts=True)
        if len(seen) < 2:
            scores[:, seen] = 1
            return scores
        # Halfway to equal weight for every class, or the small ones would seldom be suggested.
        weights = dict(zip(seen, np.sqrt(counts.mean() / counts), strict=True))
        with warnings.catch_warnings(action="ignore"):  # about few examples, or slow progress
            model = LinearSVC(tol=0.1, dual=True, class_weight=weights, random_state=0)
            model.fit(self._features[known], self.labels[known])
        margins = model.decision_function(self._features[asked])
        scores[:, seen] = margins if len(seen) > 2 else np.column_stack([-margins, margins])
        return scores


def _sharpness(scores: Table, labels: Positions) -> float:
    """The factor that makes held-out scores the likeliest (temperature scaling)."""
    doubt = 1 / (len(scores) + 2)  # a few right answers are no proof of being always right

    def loss(sharpness: float) -> float:
        logs = log_softmax(sharpness * scores, axis=1)
        right = logs[np.arange(len(logs)), labels]
        return -float((1 - doubt) * right.mean() + doubt * logs.mean())

    return float(minimize_scalar(loss, bounds=(0.01, 20), options={"xatol": 0.01}).x)


def _probabilities(scores: Table, sharpness: float) -> Table:
    probabilities: Table = softmax(sharpness * scores, axis=1)
    return probabilities


def _check_enough(tags: list[str], given: list[str], keys: list[str]) -> None:
    if len(tags) > MOST_TAGS:
        raise WordkinError(
            f"The dictionary has {len(tags):,} different word classes, and wordkin learns at most "
            f"{MOST_TAGS}. Check that the right column was imported as word_class."
        )
    examples: dict[str, set[str]] = {tag: set() for tag in ["", *tags]}
    for tag, key in zip(given, keys, strict=True):
        examples[tag].add(key)
    if sum(len(examples[tag]) >= FEWEST_EXAMPLES for tag in tags) < 2:
        counts = ", ".join(f"{len(examples[tag]):,} of {tag}" for tag in tags[:8])
        found = f"only one class ({counts})" if len(tags) == 1 else counts or "no word classes"
        raise WordkinError(
            "There is too little to learn word classes from. That takes two classes with at least "
            f"{FEWEST_EXAMPLES} public words each, and the dictionary has {found}. Give more words "
            "a class, and import the file again."
        )
