"""Ranking senses by how near their meaning is to a query's."""

from typing import NamedTuple

import numpy as np

from wordkin.arrays import Mask, Postings, Ragged, Rows, Scores, best_rows
from wordkin.encoders.sentence import SentenceEncoder
from wordkin.encoders.vectors import normalised
from wordkin.orthography.characters import nfc
from wordkin.search.keywords import word_pairs
from wordkin.search.meanings import MeaningIndex
from wordkin.search.terms import KEYWORD, Terms

CANDIDATES = 150  # senses that get the full scoring
OTHER_FORM_CLOSENESS = 0.9  # "slept" to "sleeps", whatever the encoder thinks
INDIRECT_SHARE = 0.9  # what a word in an example or a gloss is worth, against the definition's
RARER_MEANING_COST = 0.015  # for each step down WordNet's list of a word's meanings


class Evidence(NamedTuple):
    """What speaks for each candidate sense; mostly shares and cosines, so at most 1."""

    meaning: Scores  # of the definition as a whole
    gloss: Scores  # how much nearer a WordNet gloss is
    topic: Scores
    example: Scores  # of the examples' words together
    alignment: Scores  # how near the query's words are to the definition's, examples' or glosses'
    weakest: Scores  # how near the worst served of them is to a word of the definition
    keywords: Scores  # the share of the query's that the definition has
    coverage: Scores  # the share that it or an example has
    synonyms: Scores  # the share that it has, or has a synonym of
    pairs: Scores  # the share of neighbouring words that are neighbours there too
    sameness: Scores
    fragment: Scores  # the definition only repeats part of the query, which the encoder overrates
    phrasing: Scores  # a verb, for a query like "to ..."; below zero for one like "a ..."


# For a query of two keywords or fewer, and of five or more; fitted by
# benchmarks/fit_meaning_weights.py. Lengths in between get a blend. Shared keywords weigh below
# zero because the encoder and three other kinds of evidence have counted them already.
WEIGHTS = {
    "meaning": (1.0, 1.0),
    "gloss": (0.28, 0.89),
    "topic": (0.23, 0.15),
    "example": (0.18, 0.12),
    "alignment": (0.35, 0.48),
    "weakest": (0.03, 0.1),
    "keywords": (-0.31, -0.05),
    "coverage": (0.18, -0.04),
    "synonyms": (0.15, 0.17),
    "pairs": (0.11, -0.01),
    "sameness": (0.2, 0.2),
    "fragment": (-0.07, -0.17),
    "phrasing": (0.08, 0.06),
}
# The weighed evidence that makes a match close, for queries of one, two, three and more words.
# It is easier to come near a short query by accident.
CLOSE_EVIDENCE = (0.88, 0.85, 0.74, 0.64)


class Ranking:
    """One query, a plain text, against an index."""

    def __init__(
        self, text: str, index: MeaningIndex, encoder: SentenceEncoder, terms: Terms
    ) -> None:
        self._text, self._index, self._terms = nfc(text.lower()), index, terms
        wanted = set(terms.words(self._text))
        spans = {m[0]: m.span() for m in KEYWORD.finditer(self._text) if m[0] in wanted}
        self._vector, *in_context = encoder.encode_spans(self._text, list(spans.values()))
        # A word's own vector is sharper than its vector in the query, but not worth a second pass.
        own = [
            index.vectors[index.vocabulary[word]] if word in index.vocabulary else vector
            for word, vector in zip(spans, in_context, strict=True)
        ]
        self._words = normalised(np.array(own) - index.word_centre)
        self._stems = [terms.stem(word) for word in spans]
        rarities = np.array(list(map(index.keywords.rarity, self._stems)), np.float32)
        self._shares = rarities / rarities.sum()
        wordiness = min(max(len(spans) - 2, 0), 3) / 3
        self.blend = np.array([1 - wordiness, wordiness])

    def best(self, visible: Mask, count: int) -> tuple[Rows, Scores, Mask]:
        """Senses, best first; their scores, which pass 0.5 if close; which have every keyword."""
        senses, evidence = self.weigh(visible, count)
        weights = np.array([WEIGHTS[name] for name in Evidence._fields]) @ self.blend
        strength = (weights @ np.array(evidence)).clip(0) ** 2
        length = (len(self._stems) + len(self._text.split())) // 2  # small words count half
        close = CLOSE_EVIDENCE[:length][-1] ** 2
        order = best_rows(strength, len(senses))
        scores = strength / (strength + close)
        return senses[order], scores[order], evidence.keywords[order] > 0.999

    def weigh(self, visible: Mask, count: int) -> tuple[Rows, Evidence]:
        """The likeliest senses, at least `count`, and the evidence for each."""
        index, keywords, shares = self._index, self._index.keywords, self._shares
        meaning, gloss = self._cosines()
        in_definition, in_example = map(self._holders, (keywords.definitions, keywords.examples))
        coverage = shares @ (in_definition | in_example)
        sameness = keywords.sameness(self._text, self._terms)
        rough = meaning + gloss + 0.3 * coverage + 0.2 * sameness
        senses = best_rows(np.where(visible, rough, -np.inf), max(count, CANDIDATES))

        in_definition, in_example = in_definition[:, senses], in_example[:, senses]
        near_definition, _ = self._closeness(index.words.take(senses), in_definition)
        near_example, example = self._closeness(index.example_words.take(senses), in_example)
        indirect = np.maximum(near_example, self._holders(keywords.glosses)[:, senses])
        shared = keywords.shared(keywords.definitions, self._stems)[senses]
        synonyms = shares @ (in_definition | self._holders(keywords.synonyms)[:, senses])
        pairs, topics = word_pairs(self._terms.stems(self._text)), index.topics[senses]
        return senses, Evidence(
            meaning=meaning[senses],
            gloss=gloss[senses],
            topic=_above_usual(index.vectors[topics] @ self._vector, topics >= 0),
            example=_above_usual(example, index.has_example[senses]),
            alignment=shares @ np.maximum(near_definition, INDIRECT_SHARE * indirect),
            weakest=near_definition.min(axis=0),
            keywords=shares @ in_definition,
            coverage=coverage[senses],
            synonyms=np.maximum(synonyms, keywords.synonymy(self._text, self._terms)[senses]),
            pairs=keywords.share_of(keywords.pairs, pairs)[senses],
            sameness=sameness[senses],
            fragment=shared / keywords.sizes[senses] * (sameness[senses] == 0),
            phrasing=keywords.phrasing(self._text, senses),
        )

    def _cosines(self) -> tuple[Scores, Scores]:
        """For every sense, that of its definition, and how much higher that of a gloss is."""
        index = self._index
        cosines = index.vectors.cosines(self._vector, index.wording_count)
        meaning = cosines[index.definition_rows]
        costs = RARER_MEANING_COST * index.wording_ranks.astype(np.float32)
        wordings = cosines[index.wordings.values] - costs
        # A word or two is a name and not a description, and glosses would only add noise.
        descriptiveness = np.float32(min(max(len(self._stems) - 1, 0.3), 2) / 2)
        best = np.maximum.reduceat(wordings, index.wordings.starts)
        return meaning, (best - meaning) * descriptiveness

    def _holders(self, field: Postings) -> Mask:
        """For each word of the query and each sense, whether this field has the word's stem."""
        holders = np.zeros((len(self._stems), len(self._index.topics)), bool)
        for row, stem in zip(holders, self._stems, strict=True):
            row[field[stem]] = True
        return holders

    def _closeness(self, lists: Ragged, has_stem: Mask) -> tuple[Scores, Scores]:
        """For lists of words: each query word's nearest in each, and each as a whole."""
        rows, places = np.unique(lists.values, return_inverse=True)
        theirs = normalised(self._index.vectors[rows] - self._index.word_centre)
        nearest = np.maximum.reduceat((self._words @ theirs.T)[:, places], lists.starts, axis=1)
        # Different words lie almost at right angles, so the length of their sum is known.
        sums = np.add.reduceat((theirs @ self._vector)[places], lists.starts)
        whole: Scores = (sums / np.sqrt(np.diff(lists.bounds))).astype(np.float32)
        return nearest.clip(OTHER_FORM_CLOSENESS * has_stem), whole


def _above_usual(cosines: Scores, is_known: Mask) -> Scores:
    """So that having no topic or example neither helps nor harms."""
    usual = cosines[is_known].mean() if is_known.any() else 0
    return np.where(is_known, cosines - usual, 0).astype(np.float32)
