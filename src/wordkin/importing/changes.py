"""How one version of the dictionary differs from another."""

from msgspec import Struct

from wordkin.lexicon.entries import Entry
from wordkin.lexicon.store import Entries


class Changes(Struct, frozen=True):
    added: Entries
    changed: dict[int, tuple[Entry, Entry]]  # as it was, and as it is
    removed: Entries

    @classmethod
    def between(cls, before: Entries, after: Entries) -> "Changes":
        return cls(
            {key: entry for key, entry in after.items() if key not in before},
            {key: (before[key], new) for key, new in after.items() if before.get(key, new) != new},
            {key: entry for key, entry in before.items() if key not in after},
        )

    def counts(self) -> tuple[int, int, int]:
        return len(self.added), len(self.changed), len(self.removed)
