"""A project's topics, as the command line and the Python API use them."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from wordkin.arrays import Scores, best_rows
from wordkin.encoders.vectors import normalised
from wordkin.formats.topic_lists import read_topics
from wordkin.formats.word_list import ListedWord, WordList
from wordkin.learning.senses import Positions, Senses, Word
from wordkin.lexicon.entries import About
from wordkin.progress import Progress, silent
from wordkin.review.decisions import Kind, Status
from wordkin.review.service import Review
from wordkin.topics.results import Group, Island, TopicSuggestion, TopicSuggestions
from wordkin.topics.word_lists import filed_under, nearest_words

LIST_LENGTH = 30  # of a word list that a machine chooses


class Topics:
    """scikit-learn is slow to load, so the methods that need it import it themselves."""

    def __init__(
        self, senses: Callable[[], Senses], review: Review, about: Callable[[], About]
    ) -> None:
        self._senses = senses
        self._review = review
        self._about = about

    def suggest(
        self,
        topic_list: str | Path | None = None,
        count: int = 5,
        encoding: str = "",
        progress: Progress = silent,
    ) -> list[TopicSuggestions]:
        """Topics for every sense that has none: from a list in a file, else the dictionary's."""
        senses = self._senses()
        asked = senses.only([not word.sense.topics for word in senses.words])
        if topic_list:
            names, chances = self._from_list(asked, Path(topic_list), encoding, progress)
        else:
            names, chances = _from_own(senses, progress)
        rejected = self._review.decided(Kind.TOPIC, Status.REJECTED)
        chosen = [
            _best(names, row, count, rejected.get(word.place, set()))
            for word, row in zip(asked.words, chances, strict=True)
        ]
        pairs = list(zip(asked.words, chosen, strict=True))
        made = [(word.place, *each) for word, best in pairs for each in best]
        ids = iter(self._review.propose(Kind.TOPIC, made))
        return [
            TopicSuggestions(
                word.headword,
                word.sense.definition,
                [TopicSuggestion(*each, next(ids)) for each in best],
            )
            for word, best in pairs
        ]

    def cluster(self, groups: int | None = None, progress: Progress = silent) -> list[Group]:
        """Every sense that has a definition, in groups by meaning, the largest first."""
        from wordkin.topics.clusters import Graph, group_names
        from wordkin.topics.likeness import members

        senses = self._senses()
        senses = senses.only(senses.defined)
        progress("Grouping", 0, 1)
        found = members(Graph(senses).groups(groups))
        return [
            Group(name, [_listed(word) for word in _typical_first(senses, each)])
            for name, each in zip(group_names(senses, found), found, strict=True)
        ]

    def map(self) -> list[Island]:
        """Every sense that has a definition, laid out by meaning in two dimensions."""
        from wordkin.topics.word_map import islands

        senses = self._senses()
        return islands(senses.only(senses.defined))

    def island_list(self, island: Island) -> WordList:
        """The words of one part of the map."""
        sort_key = self._senses().orthography.sort_key
        words = [ListedWord(w.headword, w.definition, w.word_class) for w in island.words]
        words.sort(key=lambda word: sort_key(word.headword))
        return WordList(island.name, words, "machine", self._about())

    def word_list(self, topic: str, limit: int | None = None) -> WordList:
        """The words of one of the dictionary's topics, or else those that fit a description."""
        senses = self._senses()
        filed = filed_under(topic, senses)[:limit]
        words = filed or nearest_words(topic, senses, limit or LIST_LENGTH)
        words.sort(key=lambda word: senses.orthography.sort_key(word.headword))
        origin = "dictionary" if filed else "machine"
        return WordList(topic, [_listed(word) for word in words], origin, self._about())

    def _from_list(
        self, asked: Senses, path: Path, encoding: str, progress: Progress
    ) -> tuple[list[str], Scores]:
        from wordkin.topics.listed import listed_chances

        topics = read_topics(path, self._about().definition_language, encoding)
        return [topic.label for topic in topics], listed_chances(asked, topics, progress)


def _from_own(senses: Senses, progress: Progress) -> tuple[list[str], Scores]:
    from wordkin.topics.own import OwnTopics

    progress("Learning topics", 0, 1)
    own = OwnTopics(senses)
    return own.names, own.chances(own.labelled, ~own.labelled)


def _best(
    names: list[str], chances: Scores, count: int, refused: set[str]
) -> list[tuple[str, float]]:
    best = [at for at in best_rows(chances, count + len(refused)) if names[at] not in refused]
    return [(names[at], round(float(chances[at]), 4)) for at in best[:count]]


def _typical_first(senses: Senses, group: Positions) -> list[Word]:
    vectors = senses.glossed_vectors[group]
    order = np.argsort(-vectors @ normalised(vectors.sum(axis=0)), kind="stable")
    return [senses.words[at] for at in group[order]]


def _listed(word: Word) -> ListedWord:
    return ListedWord(word.headword, word.sense.definition, word.sense.word_class)
