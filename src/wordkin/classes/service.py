"""A project's word classes, as the command line and the Python API use them."""

from collections.abc import Callable

import numpy as np
from msgspec import Struct

from wordkin.classes.classifier import Classifier, Table
from wordkin.classes.evidence import similar_words
from wordkin.learning.senses import Positions, Senses
from wordkin.progress import Progress, silent
from wordkin.review.decisions import Kind, Status
from wordkin.review.service import Review


class SimilarWord(Struct, frozen=True):
    headword: str
    definition: str
    word_class: str


class ClassSuggestion(Struct, frozen=True):
    headword: str
    definition: str
    suggestion: str
    confidence: float  # its chance of being right; in an audit, as against the present class
    word_class: str  # what the dictionary says now
    similar: list[SimilarWord]  # words of the suggested class that resemble this one
    id: int  # by which to accept or reject it
    origin: str = "machine"


class Classes:
    def __init__(self, senses: Callable[[], Senses], review: Review) -> None:
        self._senses = senses
        self._review = review

    def suggest(self, progress: Progress = silent) -> list[ClassSuggestion]:
        """A class for every sense that has none, in the dictionary's order."""
        senses = self._senses()
        classifier = Classifier(senses)
        if classifier.labelled.all():
            return self._stored(Kind.CLASS, [], senses, classifier)
        rejected = self._review.decided(Kind.CLASS, Status.REJECTED)
        asked = np.flatnonzero(~classifier.labelled).tolist()
        choices = []
        for at, chances in zip(asked, classifier.unlabelled(progress), strict=True):
            refused = rejected.get(senses.words[at].place, ())
            allowed = [tag for tag in np.argsort(-chances) if classifier.tags[tag] not in refused]
            choices += [(at, int(tag), float(chances[tag])) for tag in allowed[:1]]
        return self._stored(Kind.CLASS, choices, senses, classifier)

    def audit(self, progress: Progress = silent) -> list[ClassSuggestion]:
        """The classes that the rest of the dictionary speaks against, worst first."""
        senses = self._senses()
        classifier = Classifier(senses)
        settled = {
            *self._review.decided(Kind.CLASS, Status.ACCEPTED),
            *self._review.decided(Kind.CORRECTION, Status.ACCEPTED),
            *self._review.decided(Kind.CORRECTION, Status.REJECTED),
        }
        asked = np.flatnonzero(classifier.labelled).tolist()
        best, confidences = _objections(
            classifier.second_opinion(progress), classifier.labels[asked]
        )
        choices = [
            (at, tag, confidence)
            for at, tag, confidence in zip(asked, best.tolist(), confidences.tolist(), strict=True)
            if confidence and senses.words[at].place not in settled
        ]
        choices.sort(key=lambda choice: -choice[2])
        return self._stored(Kind.CORRECTION, choices, senses, classifier)

    def _stored(
        self,
        kind: Kind,
        choices: list[tuple[int, int, float]],
        senses: Senses,
        classifier: Classifier,
    ) -> list[ClassSuggestion]:
        """A choice is a sense's position, a tag's number and a confidence."""
        made = [
            (senses.words[at].place, classifier.tags[tag], round(confidence, 4))
            for at, tag, confidence in choices
        ]
        ids = self._review.propose(kind, made)
        asked, tags = (np.array([each[n] for each in choices], int) for n in range(2))
        evidence = dict(similar_words(senses, classifier.labels, asked, tags))
        suggestions = []
        for (at, _, _), (_, value, confidence), key in zip(choices, made, ids, strict=True):
            _, headword, sense = senses.words[at]
            similar = [
                SimilarWord(w.headword, w.sense.definition, w.sense.word_class)
                for w in evidence[at]
            ]
            suggestions.append(
                ClassSuggestion(
                    headword, sense.definition, value, confidence, sense.word_class, similar, key
                )
            )
        return suggestions


def _objections(chances: Table, given: Positions) -> tuple[Positions, Table]:
    """Each sense's likeliest tag, and the confidence that it is better than the given one, or 0.

    A class whose other words the classifier also fails to know, as with most small classes, is
    one that it has not learned, so its objections there count for little.
    """
    rows = np.arange(len(given))
    best, own = chances.max(axis=1), chances[rows, given]
    is_known = best <= own
    trust = (np.bincount(given, is_known) + 1) / np.bincount(given).clip(1)
    return chances.argmax(axis=1), np.where(is_known, 0, best / (best + own) * trust[given])
