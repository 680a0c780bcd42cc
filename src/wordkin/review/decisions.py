"""Suggestions, what a person made of them, and how they follow their senses through imports."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cache
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz.distance import Indel

from wordkin.lexicon.entries import Entry, Place, Sense
from wordkin.lexicon.store import Entries

MARK = "machine-suggested"  # the field in which a sense lists the suggestions that it has taken
BY_A_PERSON = -1.0  # the confidence of a value that was given in place of a suggestion
STILL_ALIKE = 0.6  # how alike a corrected definition must remain, if it has also moved

# Under each headword and each definition, the senses that have it, by headword and definition.
_PlacesByText: TypeAlias = dict[str, dict[tuple[str, str], Place]]


class Kind(StrEnum):
    CLASS = "class"  # for a sense that has none
    CORRECTION = "correction"  # of a class
    TOPIC = "topic"
    MORPHS = "morphs"  # of a word, which need not be in the dictionary; spaces part them

    def of(self, sense: Sense) -> tuple[str, ...]:
        """What a sense now has of this kind."""
        return sense.topics if self is Kind.TOPIC else tuple(filter(None, [sense.word_class]))


class Status(StrEnum):
    PENDING = "pending"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    SUPERSEDED = "superseded"  # by a later run; a sheet that was sent out may still decide it


class Anchor(Struct, frozen=True, gc=False):
    """A sense as the file had it when the suggestion was made. Senses have no ids."""

    entry_id: int
    number: int
    headword: str
    definitions: tuple[str, ...]  # of all the entry's senses
    labels: tuple[str, ...]  # its class, or its topics

    def __post_init__(self) -> None:
        if not 0 <= self.number < len(self.definitions):
            raise ValueError("no such sense")  # only a damaged database has one

    @property
    def wording(self) -> tuple[str, str]:
        return self.headword, self.definitions[self.number]

    @classmethod
    def at(cls, place: Place, entry: Entry, kind: Kind) -> "Anchor":
        return cls(*place, entry.headword, _definitions(entry), kind.of(entry.senses[place.number]))

    @classmethod
    def of_word(cls, word: str) -> "Anchor":
        """For a word that stands alone, in no entry."""
        return cls(0, 0, word, ("",), ())


class Suggestion(Struct, frozen=True, gc=False):
    id: int
    kind: Kind
    anchor: Anchor
    value: str
    confidence: float
    status: Status
    decided: str  # when, in ISO 8601 and UTC; "" until then
    last_entry_id: int  # when it was made; entries with higher ids are newer

    @property
    def is_machines(self) -> bool:
        return self.confidence != BY_A_PERSON


def located(
    suggestions: Iterable[Suggestion], entries: Entries
) -> Iterator[tuple[Suggestion, Place]]:
    """Those whose sense is still there, and on which the file has not since said anything else."""
    by_text = cache(lambda: _places_by_text(entries))
    for suggestion in (each for each in suggestions if each.kind is not Kind.MORPHS):
        anchor = suggestion.anchor
        entry = entries.get(anchor.entry_id)
        place = (
            (entry and _unchanged(anchor, entry))
            # In a table, giving one sense a class can move the others to an entry of their own.
            or by_text().get(anchor.headword, {}).get(anchor.wording)
            or (entry and _reworded(anchor, entry))
            or _split_off(suggestion, by_text())
        )
        if place and suggestion.kind.of(sense_at(place, entries)) == anchor.labels:
            yield suggestion, place


def with_accepted(entries: Entries, accepted: Iterable[Suggestion]) -> Entries:
    """The entries that change, as edited. Of two classes accepted for a sense, the later holds."""
    edited: Entries = {}
    for suggestion, place in located(sorted(accepted, key=lambda each: each.decided), entries):
        entry = edited.get(place.entry_id, entries[place.entry_id])
        senses = list(entry.senses)
        senses[place.number] = _taking(senses[place.number], suggestion)
        edited[place.entry_id] = replace(entry, senses=tuple(senses))
    return edited


def sense_at(place: Place, entries: Entries) -> Sense:
    return entries[place.entry_id].senses[place.number]


def _taking(sense: Sense, suggestion: Suggestion) -> Sense:
    value = suggestion.value
    if suggestion.kind is Kind.TOPIC:
        sense = replace(sense, topics=tuple(dict.fromkeys([*sense.topics, value])))
    else:
        sense = replace(sense, word_class=value)
    if not suggestion.is_machines:
        return sense
    notes = [sense.extra.get(MARK), f"{value} (accepted {suggestion.decided[:10]})"]
    return replace(sense, extra=sense.extra | {MARK: "; ".join(filter(None, notes))})


def _definitions(entry: Entry) -> tuple[str, ...]:
    return tuple(sense.definition_or_other for sense in entry.senses)


def _unchanged(anchor: Anchor, entry: Entry) -> Place | None:
    """The sense with the same definition; of several such, the nearest to where it was."""
    definition = anchor.definitions[anchor.number]
    numbers = [at for at, each in enumerate(entry.senses) if each.definition_or_other == definition]
    if len(numbers) > 1:
        numbers.sort(key=lambda at: abs(at - anchor.number))
    return Place(anchor.entry_id, numbers[0]) if numbers else None


def _reworded(anchor: Anchor, entry: Entry) -> Place | None:
    """A new definition that resembles the old one, or that alone stands in its place."""
    old, now = anchor.definitions, _definitions(entry)
    likeness = {
        at: Indel.normalized_similarity(old[anchor.number], definition)
        for at, definition in enumerate(now)
        if definition not in old
    }
    if not likeness:
        return None
    best = max(likeness, key=likeness.__getitem__)
    in_its_place = list(likeness) == [anchor.number] and len(old) == len(now)
    return Place(anchor.entry_id, best) if in_its_place or likeness[best] >= STILL_ALIKE else None


def _split_off(suggestion: Suggestion, by_text: _PlacesByText) -> Place | None:
    """A sense that had its headword or its definition corrected, and so became a new entry."""
    old = suggestion.anchor.wording
    likeness = {
        place: min(map(Indel.normalized_similarity, old, wording))
        for text in filter(None, old)
        for wording, place in by_text.get(text, {}).items()
        if place.entry_id > suggestion.last_entry_id
    }
    best = max(likeness, key=likeness.__getitem__, default=None)
    return best if best and likeness[best] >= STILL_ALIKE else None


def _places_by_text(entries: Entries) -> _PlacesByText:
    places: _PlacesByText = {}
    for entry_id, entry in entries.items():
        for number, definition in enumerate(_definitions(entry)):
            for text in (wording := (entry.headword, definition)):
                places.setdefault(text, {})[wording] = Place(entry_id, number)
    return places
