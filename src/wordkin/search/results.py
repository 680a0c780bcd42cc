"""What a search gives back."""

from enum import StrEnum
from typing import TypedDict

from msgspec import Struct

from wordkin.lexicon.entries import Entry, Sense


class Match(StrEnum):
    """Why an entry was found."""

    EXACT = "exact"
    VARIANT = "variant"
    PREFIX = "prefix"
    SPELLING = "spelling"
    INFLECTION = "inflection"
    STEM = "stem"
    KEYWORD = "keyword"
    MEANING = "meaning"

    @property
    def in_words(self) -> str:
        return _IN_WORDS[self]

    @property
    def is_by_meaning(self) -> bool:
        return self in (Match.KEYWORD, Match.MEANING)


_IN_WORDS = {
    Match.EXACT: "this word",
    Match.VARIANT: "same letters, other marks",
    Match.PREFIX: "starts like this",
    Match.SPELLING: "spelled nearly the same",
    Match.INFLECTION: "may be a form of this word",
    Match.STEM: "may be built on this word",
    Match.KEYWORD: "in the definition",
    Match.MEANING: "near in meaning",
}


class HitJson(TypedDict):
    headword: str
    definition: str
    word_class: str
    match: str
    score: float
    id: int
    restricted: bool


class ResultsJson(TypedDict):
    query: str
    close: bool
    hits: list[HitJson]


class Hit(Struct, frozen=True):
    entry_id: int
    entry: Entry
    sense: Sense  # the one that matched; the first, if it was the word that matched
    match: Match
    score: float

    @property
    def headword(self) -> str:
        return self.entry.headword

    @property
    def definition(self) -> str:
        return self.sense.definition

    @property
    def word_class(self) -> str:
        return self.sense.word_class

    @property
    def senses_to_show(self) -> tuple[Sense, ...]:
        return (self.sense,) if self.match.is_by_meaning else self.entry.senses or (self.sense,)

    def as_json(self) -> HitJson:
        return {
            "headword": self.headword,
            "definition": self.definition,
            "word_class": self.word_class,
            "match": self.match.value,
            "score": round(self.score, 4),
            "id": self.entry_id,
            "restricted": self.entry.restricted or self.sense.restricted,
        }


class Results(Struct, frozen=True):
    query: str
    close: bool  # whether any hit is a good match
    hits: list[Hit]

    @property
    def caveat(self) -> str:
        """What to say above the hits, if anything."""
        if not self.hits:
            return "No match."
        return "" if self.close else "Nothing is close. These are the nearest entries."

    def as_json(self) -> ResultsJson:
        hits = [hit.as_json() for hit in self.hits]
        return {"query": self.query, "close": self.close, "hits": hits}
