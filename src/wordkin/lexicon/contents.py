"""Counting a dictionary's entries."""

from collections.abc import Collection

from msgspec import Struct

from wordkin.lexicon.entries import Entry


class Contents(Struct, frozen=True):
    entries: int
    senses: int
    restricted: int  # entries that are restricted in whole or in part
    undefined: int  # entries with no definition in the definition language

    @classmethod
    def of(cls, entries: Collection[Entry]) -> "Contents":
        return cls(
            len(entries),
            sum(len(entry.senses) for entry in entries),
            sum(not entry.is_all_public for entry in entries),
            sum(not any(sense.definition for sense in entry.senses) for entry in entries),
        )
