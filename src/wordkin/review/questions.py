"""Suggestions as a person meets them: one question at a time, which they may answer otherwise."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from wordkin.corpus.segmented import cut, cuts_of
from wordkin.errors import WordkinError
from wordkin.lexicon.entries import Place
from wordkin.lexicon.store import Entries
from wordkin.orthography.spelling import fold
from wordkin.review.decisions import Kind, Status, Suggestion, located, sense_at

LONGEST_VALUE = 200


class Standing(NamedTuple):
    """A suggestion that still applies, with its sense as the dictionary's file now has it."""

    suggestion: Suggestion
    headword: str
    definition: str = ""
    place: Place | None = None


class Question(Struct, frozen=True, gc=False):
    id: int  # of the best suggestion, which is the one to accept, correct or reject
    headword: str
    definition: str
    entry_id: int | None
    now: tuple[str, ...]
    suggestion: str
    confidence: float
    others: dict[int, str]  # the next best, by id
    origin: str = "machine"


def standing(suggestions: list[Suggestion], entries: Entries) -> Iterator[Standing]:
    """Those that are for public senses."""
    for each, place in located(suggestions, entries):
        entry, sense = entries[place.entry_id], sense_at(place, entries)
        if not (entry.restricted or sense.restricted):
            yield Standing(each, entry.headword, sense.definition, place)


def questions(found: Iterable[Standing]) -> list[Question]:
    """Of pending and accepted suggestions of one kind. A question keeps its turn until settled."""
    by_subject: dict[object, list[Standing]] = {}
    for each in sorted(found, key=_turn):
        by_subject.setdefault(each.place or each.headword, []).append(each)
    return [
        _question(*rivals)
        for rivals in by_subject.values()
        if all(each.suggestion.status is Status.PENDING for each in rivals)
    ]


def typed_value(typed: str, wrong: Suggestion) -> str:
    """What a person typed in place of a suggestion, as it is stored."""
    value = " ".join(typed.split())
    if not 0 < len(value) <= LONGEST_VALUE:
        raise WordkinError(f"Type the right answer, in at most {LONGEST_VALUE} characters.")
    if wrong.kind is not Kind.MORPHS:
        return value
    word = wrong.anchor.headword
    # A hyphen or a plus parts morphs too, unless it is a letter of this word.
    marks = re.escape("".join(mark for mark in " -+" if mark not in word))
    morphs = tuple(re.findall(f"[^{marks}]+", fold(value)))
    # The word keeps its own spelling, whichever case or apostrophe was typed.
    ends = {len(fold(word[:end])): end for end in range(len(word) + 1)}
    if "".join(morphs) != fold(word) or not ends.keys() >= set(cuts_of(morphs)):
        raise WordkinError(f"The parts must spell {word}. Change only the spaces between them.")
    return " ".join(cut(word, [ends[at] for at in cuts_of(morphs)]))


def _turn(found: Standing) -> tuple[float, ...]:
    """Doubted classes worst first, words as they were chosen, the rest entry by entry."""
    each = found.suggestion
    if not found.place:
        return (each.id,)
    return (-each.confidence,) if each.kind is Kind.CORRECTION else (*found.place, -each.confidence)


def _question(best: Standing, *others: Standing) -> Question:
    each = best.suggestion
    return Question(
        each.id,
        best.headword,
        best.definition,
        best.place.entry_id if best.place else None,
        each.anchor.labels,
        each.value,
        each.confidence,
        {other.suggestion.id: other.suggestion.value for other in others},
    )
