"""The dictionary laid out for browsing: by letter, by topic and by word class."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property

from wordkin.lexicon.entries import Entry, Place, Sense
from wordkin.lexicon.labels import label_key, usual_spellings
from wordkin.lexicon.store import Entries
from wordkin.orthography import Orthography


class Catalogue:
    """Labels that differ only in letter case are one, under their commonest spelling."""

    def __init__(self, whole: Entries, orthography: Orthography, include_restricted: bool) -> None:
        self._whole = whole
        self._orthography = orthography
        self._include_restricted = include_restricted
        shown = whole.items() if include_restricted else ((k, e.public()) for k, e in whole.items())
        self.entries: Entries = {key: entry for key, entry in shown if entry}

    @cached_property
    def letters(self) -> dict[str, list[int]]:
        """The entries' ids in alphabetical order, under their first letters."""
        orthography, entries = self._orthography, self.entries
        letters: dict[str, list[int]] = {}
        for key in sorted(entries, key=lambda key: orthography.sort_key(entries[key].headword)):
            letters.setdefault(orthography.initial(entries[key].headword), []).append(key)
        return letters

    @cached_property
    def topics(self) -> dict[str, set[Place]]:
        return self._senses_by(lambda sense: sense.topics)

    @cached_property
    def classes(self) -> dict[str, set[Place]]:
        return self._senses_by(lambda sense: filter(None, [sense.word_class]))

    def senses(self, word_class: str = "", topic: str = "") -> set[Place] | None:
        """Those that have both labels; None if neither is asked for."""
        wanted = [(self.classes, word_class), (self.topics, topic)]
        found = [_under(label, labelled) for labelled, label in wanted if label]
        return set.intersection(*found) if found else None

    def select(self, letter: str = "", word_class: str = "", topic: str = "") -> list[int]:
        """The ids of the entries that fit all that is asked for, in alphabetical order."""
        initial = letter and self._orthography.initial(letter)
        ids = [
            key for first, keys in self.letters.items() if initial in ("", first) for key in keys
        ]
        if (senses := self.senses(word_class, topic)) is None:
            return ids
        labelled = {place.entry_id for place in senses}
        return [key for key in ids if key in labelled]

    def browse(self, letter: str = "") -> dict[str, list[Entry]]:
        """The entries under each first letter, or under this one alone."""
        return {
            first: [self.entries[key] for key in keys]
            for first, keys in self.letters.items()
            if not letter or first == self._orthography.initial(letter)
        }

    def _senses_by(self, labels_of: Callable[[Sense], Iterable[str]]) -> dict[str, set[Place]]:
        labelled = [
            (label, Place(key, number))
            for key in self.entries
            for number, sense in enumerate(self._whole[key].senses)
            if self._include_restricted or not sense.restricted
            for label in labels_of(sense)
        ]
        usual = usual_spellings(label for label, _ in labelled)
        places: dict[str, set[Place]] = {
            name: set() for name in sorted(set(usual.values()), key=_in_order)
        }
        for label, place in labelled:
            places[usual[label]].add(place)
        return places


def _under(label: str, labelled: dict[str, set[Place]]) -> set[Place]:
    same = (places for name, places in labelled.items() if label_key(name) == label_key(label))
    return labelled.get(label) or next(same, set())


def _in_order(label: str) -> str:
    """So that the domain 4.10 comes after 4.9."""
    return re.sub(r"\d+", lambda number: number[0].zfill(4), label_key(label))
