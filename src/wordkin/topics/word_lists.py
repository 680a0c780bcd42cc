"""Choosing the words for a teacher's list."""

import re

import numpy as np

from wordkin.arrays import Scores, best_rows
from wordkin.encoders.vectors import Vectors
from wordkin.encoders.wording import equivalents, meaning_text
from wordkin.learning.senses import Senses, Word
from wordkin.lexicon.labels import label_key, split_domain

NEAR_ENOUGH = 0.3  # the cosine with the topic that a word must reach
TOPIC_WEIGHT = 0.3  # of the topics that the dictionary gives a word
ACTION_COST = 0.15  # for "he cooks it", where things were asked for
REPEAT_COST = 0.4  # of a word's likeness to one already chosen, past...
REPEAT_LIKENESS = 0.6  # ...this cosine, so that one verb's many forms do not fill the list
CANDIDATES = 10  # for each place on the list
_ASKS_FOR_THINGS = re.compile(r"(things?|objects|items|kinds|types|parts|names)\b", re.IGNORECASE)


def filed_under(topic: str, senses: Senses) -> list[Word]:
    """The words that the dictionary itself gives this topic; a domain's number or name will do."""

    def is_wanted(name: str) -> bool:
        key = label_key(name)
        return label_key(topic) in filter(None, (key, *split_domain(key)))

    names = set(filter(is_wanted, {name for word in senses.words for name in word.sense.topics}))
    return [word for word in senses.words if not names.isdisjoint(word.sense.topics)]


def nearest_words(topic: str, senses: Senses, limit: int) -> list[Word]:
    """The words that fit a description best, each headword once. There may be none."""
    if not any(hit.match.is_by_meaning for hit in senses.searcher.search(topic, 10, False).hits):
        return []
    query = senses.searcher.encoder.encode([(topic,)])[0]
    cosines = senses.glossed_vectors @ query
    near = best_rows(np.where(cosines >= NEAR_ENOUGH, cosines, -np.inf), CANDIDATES * limit)
    words, scores = [senses.words[at] for at in near], cosines[near]
    scores += TOPIC_WEIGHT * _topic_nearness(words, query, senses)
    vectors = senses.glossed_vectors[near]
    if _ASKS_FOR_THINGS.match(topic):
        scores -= ACTION_COST * np.array([_is_action(word) for word in words], np.float32)
    headwords = np.array([word.headword for word in words], str)
    chosen: list[Word] = []
    while len(chosen) < limit and scores.max(initial=-np.inf) > -np.inf:
        best = scores.argmax()
        chosen.append(words[best])
        scores -= REPEAT_COST * (vectors @ vectors[best] - REPEAT_LIKENESS).clip(0)
        scores[headwords == headwords[best]] = -np.inf
    return chosen


def _topic_nearness(words: list[Word], query: Vectors, senses: Senses) -> Scores:
    names = sorted({name for word in words for name in word.sense.topics})
    if not names:
        return np.zeros(len(words), np.float32)
    cosines = dict(zip(names, senses.encode_topics(names) @ query, strict=True))
    usual = np.mean(list(cosines.values()))  # having no topic should neither help nor harm
    return np.array([max((cosines[n] for n in w.sense.topics), default=usual) for w in words])


def _is_action(word: Word) -> bool:
    return any(each.is_predicate for each in equivalents(meaning_text(word.sense)))
