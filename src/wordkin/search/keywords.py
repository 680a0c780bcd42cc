"""Which senses share words with a query."""

import math
import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from wordkin.arrays import Mask, Postings, Rows, Scores
from wordkin.encoders.wording import Equivalent, equivalents
from wordkin.orthography.characters import unaccented
from wordkin.search.glosses import Gloss
from wordkin.search.terms import Terms

_NAMES_A_THING = re.compile(r"(?:a|an|the|any) ")


class SenseTexts(NamedTuple):
    """All in the definition language. The last three are WordNet's."""

    definition: str
    examples: str
    glosses: list[Gloss]
    synonyms: list[str]  # of the definition's words
    rewordings: list[str]  # of its whole equivalents


class KeywordIndex(Struct):
    definitions: Postings
    examples: Postings
    glosses: Postings
    synonyms: Postings
    pairs: Postings  # of neighbouring stems, in the definition or an example
    phrases: Postings  # whole equivalents, as written and as stems
    rewordings: Postings
    predicates: Mask  # the definitions that have a subject, or "to"
    sizes: Scores  # the summed rarity of each definition's stems

    @classmethod
    def of(cls, senses: Sequence[SenseTexts], terms: Terms) -> "KeywordIndex":
        definitions = [
            list(map(terms.stem, terms.defining_words(each.definition))) for each in senses
        ]
        examples = [terms.stems(each.examples) for each in senses]
        listed = [equivalents(each.definition) for each in senses]
        index = cls(
            Postings.of(definitions),
            Postings.of(examples),
            Postings.of(terms.stems(" ".join(text for text, _ in each.glosses)) for each in senses),
            Postings.of(map(terms.stem, each.synonyms) for each in senses),
            Postings.of(
                word_pairs(a) + word_pairs(b) for a, b in zip(definitions, examples, strict=True)
            ),
            Postings.of(
                (key for one in each for key in _phrase_keys(one, terms) if key) for each in listed
            ),
            Postings.of((_stems(text, terms) for text in each.rewordings) for each in senses),
            np.array([any(one.is_predicate for one in each) for each in listed], bool),
            np.zeros(len(senses), np.float32),
        )
        for stem in index.definitions.terms:
            index.sizes[index.definitions[stem]] += index.rarity(stem)
        return index

    def rarity(self, stem: str) -> float:
        """Inverse document frequency."""
        return math.log(1 + len(self.sizes) / max(len(self.definitions[stem]), 1))

    def shared(self, field: Postings, stems: Collection[str]) -> Scores:
        """For each sense, the summed rarity of the stems that this field of it has."""
        sums = np.zeros(len(self.sizes), np.float32)
        for stem in set(stems):
            sums[field[stem]] += self.rarity(stem)
        return sums

    def share_of(self, field: Postings, keys: Collection[str]) -> Scores:
        """For each sense, the share of the keys that this field of it has."""
        shares = np.zeros(len(self.sizes), np.float32)
        for key in keys:
            shares[field[key]] += 1 / len(keys)
        return shares

    def sameness(self, text: str, terms: Terms) -> Scores:
        """1 where a sense lists this very wording, 0.5 where only the words' forms differ."""
        keys = set()
        for each in equivalents(text):
            written, stems, predicate = _phrase_keys(each, terms)
            # "I sleep" is the same as "s/he sleeps", and not quite the same as "sleep".
            keys |= {predicate or written, stems}
        shares = self.share_of(self.phrases, keys)
        return np.where(shares > 0.499, shares, 0).astype(np.float32)

    def synonymy(self, text: str, terms: Terms) -> Scores:
        """1 where a sense lists another way to say the whole text."""
        keys = {_stems(each.phrase, terms) for each in equivalents(text)}
        return self.share_of(self.rewordings, keys)

    def phrasing(self, text: str, senses: Rows) -> Scores:
        """For predicates, 1 if the text is one too and -1 if it names a thing."""
        is_predicate = any(each.is_predicate for each in equivalents(text))
        sign = 1 if is_predicate else -1 if _NAMES_A_THING.match(text) else 0
        return self.predicates[senses] * np.float32(sign)


def word_pairs(stems: Sequence[str]) -> list[str]:
    return list(map(" ".join, pairwise(stems)))


def _stems(phrase: str, terms: Terms) -> str:
    return " ".join(terms.stems(phrase))


def _phrase_keys(equivalent: Equivalent, terms: Terms) -> tuple[str, str, str]:
    """As written, as stems, and as the stems of a predicate if it is one."""
    stems = _stems(equivalent.phrase, terms)
    return (
        unaccented(equivalent.phrase),
        f"~{stems}",
        f"!{stems}" if equivalent.is_predicate else "",
    )
