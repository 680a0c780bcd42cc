"""The dictionary as it is now, and as it was before the last few imports."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import TypeAlias

import msgspec

from wordkin.errors import WordkinError
from wordkin.lexicon.database import Database
from wordkin.lexicon.entries import About, Entry

VERSIONS_KEPT = 5

# In the dictionary's own order, by the id that an entry keeps from one import to the next.
Entries: TypeAlias = dict[int, Entry]

_VersionRows: TypeAlias = list[tuple[int, str, str, str, int]]
_decode_entry = msgspec.json.Decoder(Entry).decode


class Version(msgspec.Struct, frozen=True):
    number: int
    created: str  # ISO 8601, in UTC
    source: str  # what made it, in words
    about: About
    last_entry_id: int  # ids are never given out twice

    @classmethod
    def after(cls, last: "Version | None", source: str, about: About, ids: Entries) -> "Version":
        number, last_id = (last.number, last.last_entry_id) if last else (0, 0)
        return cls(number + 1, datetime.now(UTC).isoformat(), source, about, max([last_id, *ids]))


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._last_read: tuple[Version, Entries] | None = None

    def versions(self) -> list[Version]:
        """Newest first."""
        with self._database.reading() as connection:
            rows = connection.execute("SELECT * FROM versions ORDER BY number DESC").fetchall()
            return [
                Version(number, created, source, msgspec.json.decode(about, type=About), last_id)
                for number, created, source, about, last_id in msgspec.convert(rows, _VersionRows)
            ]

    def current(self) -> Version | None:
        return next(iter(self.versions()), None)

    def require_current(self) -> Version:
        if version := self.current():
            return version
        raise WordkinError(
            f"There is no dictionary in {self._database.path.parent.absolute()}. Name the "
            "project's folder with -p, or start one with `wordkin import FILE` or `wordkin demo`. "
            f"If it had one, put back a copy of {self._database.path.name}."
        )

    def entries(self, version: Version) -> Entries:
        """A version never changes, so the one that was last asked for is kept at hand."""
        read = self._last_read
        if not read or read[0] != version:
            read = version, self._select("version = ? ORDER BY position", version.number)
            self._last_read = read
        return read[1].copy()

    def some_entries(self, version: Version, ids: Iterable[int]) -> Entries:
        wanted = "version = ? AND id IN (SELECT value FROM json_each(?))"
        return self._select(wanted, version.number, _json(list(ids)))

    def former_entries(self, version: Version) -> Entries:
        """Those that an older version had and this one lacks, each as it last was."""
        gone = "id NOT IN (SELECT id FROM entries WHERE version = ?) ORDER BY version, position"
        return self._select(gone, version.number)

    def save(self, version: Version, entries: Entries) -> None:
        with self._database.writing() as connection:
            row = msgspec.structs.asdict(version) | {"about": _json(version.about)}
            connection.execute("INSERT INTO versions VALUES (?, ?, ?, ?, ?)", [*row.values()])
            too_old = (version.number - VERSIONS_KEPT,)
            connection.execute("DELETE FROM entries WHERE version <= ?", too_old)
            connection.execute("DELETE FROM versions WHERE number <= ?", too_old)
            connection.executemany(
                "INSERT INTO entries VALUES (?, ?, ?, ?)",
                (
                    (version.number, position, entry_id, _json(entry))
                    for position, (entry_id, entry) in enumerate(entries.items())
                ),
            )

    def _select(self, condition: str, *values: object) -> Entries:
        with self._database.reading() as connection:
            rows = connection.execute(f"SELECT id, entry FROM entries WHERE {condition}", values)
            checked = msgspec.convert(rows.fetchall(), list[tuple[int, str]])
            return {entry_id: _decode_entry(entry) for entry_id, entry in checked}


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
