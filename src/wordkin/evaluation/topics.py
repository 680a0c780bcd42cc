"""How often a right topic is among those suggested."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec import Struct

from wordkin.arrays import Mask, Scores
from wordkin.errors import WordkinError
from wordkin.evaluation.intervals import Estimate, mean
from wordkin.evaluation.methods import DEFAULT
from wordkin.formats.topic_lists import Topic
from wordkin.learning.senses import Senses
from wordkin.lexicon.labels import label_key, split_domain
from wordkin.progress import Progress, silent
from wordkin.topics.listed import listed_chances
from wordkin.topics.own import OwnTopics

FOLDS = 10
CUTOFFS = (1, 3, 5)


class TopicScores(Struct, frozen=True):
    method: str
    senses: int
    topics: int
    right_among: dict[int, Estimate]  # by the number suggested
    confidence: Estimate  # in the first suggestion; well calibrated, it equals right_among[1]
    settings: dict[str, Any]


def evaluate_own_topics(senses: Senses, progress: Progress = silent) -> list[TopicScores]:
    """Hide the topics of a tenth of the headwords at a time."""
    own, folds = OwnTopics(senses), senses.folds(FOLDS)
    learned, commonest = np.zeros((2, *own.labels.shape), np.float32)
    for fold in range(FOLDS):
        known, asked = own.labelled & (folds != fold), own.labelled & (folds == fold)
        if known.any() and asked.any():
            learned[asked] = own.chances(known, asked)
            commonest[asked] = own.labels[known].mean(axis=0)
        progress("Learning topics", fold + 1, FOLDS)
    settings = {"folds": FOLDS, "grouped_by": "headword"}
    return [
        _scored(method, chances[own.labelled], own.labels[own.labelled], settings)
        for method, chances in [("most frequent", commonest), (DEFAULT, learned)]
    ]


def evaluate_listed_topics(
    senses: Senses, topics: Sequence[Topic], progress: Progress = silent
) -> list[TopicScores]:
    """Map the defined senses to a list. The dictionary's topics serve only as the answers."""
    columns = {_identity(topic.label): column for column, topic in enumerate(topics)}
    right = np.zeros((len(senses), len(topics)), bool)
    for at, word in enumerate(senses.words):
        right[at, [columns[key] for key in map(_identity, word.sense.topics) if key in columns]] = 1
    usable = right.any(axis=1) & senses.defined
    if not usable.any():
        raise WordkinError(
            "No defined sense of the dictionary has a topic from this list, so there are no "
            "answers to test against. Name the list that its topics come from."
        )
    chances = listed_chances(senses.only(usable), topics, progress)
    return [_scored(DEFAULT, chances, right[usable], {"topics_from": "list"})]


def _identity(label: str) -> str:
    """A semantic domain is known by its number, since its name has changed between editions."""
    number, _ = split_domain(label)
    return number or label_key(label)


def _scored(method: str, chances: Scores, right: Mask, settings: dict[str, Any]) -> TopicScores:
    hits = np.take_along_axis(right, np.argsort(-chances, axis=1)[:, : max(CUTOFFS)], axis=1)
    among = {cutoff: mean(hits[:, :cutoff].any(axis=1)) for cutoff in CUTOFFS}
    return TopicScores(
        method, len(right), right.shape[1], among, mean(chances.max(axis=1)), settings
    )
