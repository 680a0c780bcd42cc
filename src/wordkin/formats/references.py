"""Keeping public entries from naming restricted ones.

A cross-reference to a restricted word moves from `extra` to `restricted_extra`, which
`Entry.public()` drops. It is then in no public export or page, whatever the format.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import TypeVar

from msgspec.structs import replace

from wordkin.formats.lift import source as lift_source
from wordkin.lexicon.entries import Entry, Sense
from wordkin.orthography.characters import nfc

Part = TypeVar("Part", Entry, Sense)

_LETTERS = re.compile(r"[^\W\d_¹²³⁰-₉]+")
_ITEM_BREAK = re.compile(r"[;,|\n]")
_SHORTEST_IN_PROSE = 4  # letters; shorter headwords are too often English words as well


def withhold_references(entries: Sequence[Entry]) -> tuple[Entry, ...]:
    """The entries, with every mention of the restricted ones among them set aside."""
    withhold = _Restrictions(entries).withhold
    withheld = []
    for entry in entries:
        senses = tuple(map(withhold, entry.senses))
        withheld.append(
            withhold(entry if senses == entry.senses else replace(entry, senses=senses))
        )
    return tuple(withheld)


def with_all_fields(entry: Entry) -> Entry:
    """The entry with what was set aside put back, as a writer needs it."""
    return replace(_reunited(entry), senses=tuple(map(_reunited, entry.senses)))


def _reunited(part: Part) -> Part:
    if not part.restricted_extra:
        return part
    return replace(part, extra=part.extra | part.restricted_extra, restricted_extra={})


class _Restrictions:
    """The ids and headwords that the public must not see."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.ids: set[str] = set()
        hidden: set[str] = set()
        public: set[str] = set()
        for entry in entries:
            is_hidden = entry.restricted or bool(entry.senses)
            for sense in entry.senses:
                if sense.restricted or entry.restricted:
                    self.ids.add(sense.source_id)
                else:
                    is_hidden = False
            (hidden if is_hidden else public).add(entry.headword)
            if is_hidden:
                self.ids.update((entry.source_id, lift_source.guid(entry)))
        self.ids.discard("")
        self.names = {_words(headword) for headword in hidden - public} - {()}
        self.lengths: dict[str, set[int]] = {}  # of the names that start with each word
        for name in self.names:
            self.lengths.setdefault(name[0], set()).add(len(name))
        self.is_named_in = cache(self._is_named_in)

    def withhold(self, part: Part) -> Part:
        if part.restricted_extra:
            part = _reunited(part)
        if part.restricted or not part.extra:
            return part
        aside = {}
        for name, text in part.extra.items():
            if name != lift_source.KEY and self.names and self.is_named_in(text):
                aside[name] = text
        source = part.extra.get(lift_source.KEY, "")
        public = (
            lift_source.without_restricted(source, self.ids, aside, self.is_named_in)
            if source
            else source
        )
        if not aside and public is source:
            return part
        extra = {name: text for name, text in part.extra.items() if name not in aside}
        if source:
            extra[lift_source.KEY], aside[lift_source.KEY] = public, source
        return replace(part, extra=extra, restricted_extra=aside)

    def _is_named_in(self, text: str) -> bool:
        words = _words(text)
        if self.lengths.keys().isdisjoint(words):
            return False
        phrases = (
            words[start : start + length]
            for start, word in enumerate(words)
            for length in self.lengths.get(word, ())
        )
        found = self.names.intersection(phrases)
        if any(len("".join(name)) >= _SHORTEST_IN_PROSE for name in found):
            return True
        return bool(found) and not found.isdisjoint(map(_words, _ITEM_BREAK.split(text)))


def _words(text: str) -> tuple[str, ...]:
    """Only the letters, since a reference may add a homograph number or differ in case."""
    return tuple(_LETTERS.findall(nfc(text).casefold()))
