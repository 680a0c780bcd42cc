"""Bear and Cook's word classification experiment (their section 4)."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression

from wordkin.arrays import Mask
from wordkin.classes.classifier import Classifier, Table
from wordkin.encoders.vectors import Vectors
from wordkin.errors import WordkinError
from wordkin.evaluation.intervals import Estimate, bootstrap
from wordkin.evaluation.methods import DEFAULT, Methods
from wordkin.evaluation.tasks import TASKS, grammar_of, of_both_animacies
from wordkin.learning.senses import Positions, Senses
from wordkin.progress import Progress, silent
from wordkin.settings import ClassSettings

Labels: TypeAlias = NDArray[np.intp]

FOLDS = 10
OWN_TAGS = "own tags"  # the task that `classes suggest` has


class ClassScores(Struct, frozen=True):
    task: str
    method: str
    senses: int
    classes: list[str]
    accuracy: Estimate
    precision: Estimate  # this and the next two are means over the classes
    recall: Estimate
    f1: Estimate
    settings: dict[str, Any]


def evaluate_classes(
    senses: Senses, settings: ClassSettings, methods: Methods, progress: Progress = silent
) -> Iterator[ClassScores]:
    """The default method learns the tags, as the commands do. The paper's learn each task."""
    classifier = Classifier(senses)
    senses, tags = senses.only(classifier.labelled), classifier.labels[classifier.labelled]
    chances = classifier.held_out(FOLDS, progress) if methods.default else None
    known, vectors = methods.encode(senses, progress)
    if len(set(tags[known])) < 2:
        raise WordkinError("This test takes words of two classes that also have definitions.")
    folds = senses.folds(FOLDS)
    used = {"folds": FOLDS, "grouped_by": "headword", "preset": settings.preset}
    for task, of_tag, included in _tasks(senses, classifier.tags, tags, settings):
        rows = known & included & (of_tag[tags] != "")
        classes, right = np.unique(of_tag[tags[rows]], return_inverse=True)
        if len(classes) < 2 or len(set(folds[rows])) < 2:
            continue
        progress(f"Testing {task}", 0, 1)
        answers = {"most frequent": _cross_validated(None, right, folds[rows])}
        for name, each in vectors.items() if task in TASKS else ():
            answers[name] = _cross_validated(each[rows], right, folds[rows])
        if chances is not None:
            answers[DEFAULT] = _likeliest(chances[rows], of_tag, classes)
        for method, given in answers.items():
            scores = classification_scores(right, given)
            yield ClassScores(task, method, len(right), classes.tolist(), *scores, used)


def classification_scores(
    right: Labels, given: Labels
) -> tuple[Estimate, Estimate, Estimate, Estimate]:
    """Accuracy, and macro precision, recall and F1."""
    size = int(max(right.max(), given.max())) + 1
    pairs, classes = right * size + given, np.unique(right)

    def measures(drawn: Labels) -> list[float]:
        confusion = np.bincount(pairs[drawn], minlength=size * size).reshape(size, size)
        hits, actual, guessed = confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)
        shares = (hits / each.clip(0.5) for each in (guessed, actual, (guessed + actual) / 2))
        return [hits.sum() / len(drawn), *(each[classes].mean() for each in shares)]

    def estimate(which: int) -> Estimate:
        return bootstrap(lambda drawn: measures(drawn)[which], len(right))

    return estimate(0), estimate(1), estimate(2), estimate(3)


def _tasks(
    senses: Senses, names: list[str], tags: Labels, settings: ClassSettings
) -> Iterator[tuple[str, NDArray[np.str_], Mask]]:
    """Each task, the class that each tag has in it, and the senses that it may use."""
    grammars = [grammar_of(name, settings) for name in names]
    everything = np.ones(len(senses), bool)
    clear = ~np.array(of_both_animacies(senses.keys, [grammars[tag] for tag in tags]))
    for task in TASKS:
        classes = np.array([grammar.answers()[task] for grammar in grammars])
        yield task, classes, everything if task == "part of speech" else clear
    yield OWN_TAGS, np.array(names), everything


def _likeliest(chances: Table, of_tag: NDArray[np.str_], classes: NDArray[np.str_]) -> Labels:
    """The class whose tags together are the likeliest."""
    best: Labels = (chances @ (of_tag[:, None] == classes)).argmax(axis=1)
    return best


def _cross_validated(vectors: Vectors | None, right: Labels, folds: Positions) -> Labels:
    """By the paper's logistic regression; with no vectors, by the most frequent class."""
    inputs = np.zeros((len(right), 1)) if vectors is None else vectors
    given = np.empty_like(right)
    for fold in np.unique(folds):
        held = folds == fold
        can_learn = vectors is not None and len(set(right[~held])) > 1
        model = LogisticRegression(max_iter=3000) if can_learn else DummyClassifier()
        given[held] = model.fit(inputs[~held], right[~held]).predict(inputs[held])
    return given
