"""WordNet's descriptions of the things that short definitions only name, and its other names."""

from functools import cache
from typing import NamedTuple

from wordkin.encoders.wording import Equivalent, equivalents
from wordkin.models.wordnet import PARTS_OF_SPEECH, Synset, WordNet

MEANINGS_PER_WORD = 8
GLOSSED_MEANINGS = 2  # more would take longer to encode, and find no more
# WordNet orders meanings by their counts in one small corpus: the rodent is its seventh beaver.
ALWAYS_GLOSSED = ("animal", "plant", "body part", "food")
SYNONYMOUS_MEANINGS = 3
MOST_PER_SENSE = 16


class Gloss(NamedTuple):
    text: str
    rank: int  # 0 for the word's commonest meaning


class Thesaurus:
    """Without a WordNet, it knows nothing."""

    def __init__(self, wordnet: WordNet | None) -> None:
        self._wordnet = wordnet
        self._meanings = cache(self._look_up)
        self.synonyms = cache(self._synonyms)

    def describe(self, text: str, word_class: str) -> tuple[list[Gloss], list[str]]:
        """For the equivalents in a plain definition: their glosses, and other ways to say them."""
        glosses: dict[Gloss, None] = {}
        others = []
        for equivalent in equivalents(text):
            parts = _parts_of_speech(equivalent, word_class)
            found = (self._meanings(equivalent.phrase, part) for part in parts)
            lemma, meanings = next(filter(None, found), ("", []))
            for rank, (words, kind, gloss) in enumerate(meanings):
                if rank < GLOSSED_MEANINGS or kind in ALWAYS_GLOSSED:
                    name = f"{lemma} ({kind})" if kind else lemma
                    glosses[Gloss(f"{name}: {gloss}", min(rank, GLOSSED_MEANINGS))] = None
                others += words
        return sorted(glosses, key=lambda gloss: gloss.rank)[:MOST_PER_SENSE], others

    def _synonyms(self, word: str) -> list[str]:
        """Single words, of any part of speech."""
        found = filter(None, (self._meanings(word, part) for part in PARTS_OF_SPEECH))
        common = (each for _, meanings in found for each in meanings[:SYNONYMOUS_MEANINGS])
        return sorted({other for each in common for other in each.words if other.isalpha()})

    def _look_up(self, phrase: str, part: str) -> tuple[str, list[Synset]] | None:
        if self._wordnet and (lemma := self._wordnet.lemma(phrase, part)):
            return lemma, self._wordnet.synsets(lemma, part, MEANINGS_PER_WORD)
        return None


def _parts_of_speech(equivalent: Equivalent, word_class: str) -> tuple[str, ...]:
    """Likeliest first. Tags are each dictionary's own, so they are no more than a hint."""
    tag = word_class.lower()
    if equivalent.follows_be or tag.startswith("adj"):
        return "adj", "verb", "noun"
    if tag.startswith("adv"):
        return "adv", "adj"
    if equivalent.is_predicate or tag.startswith("v") or "verb" in tag.split():
        return "verb", "adj"
    return "noun", "adj", "adv", "verb"
