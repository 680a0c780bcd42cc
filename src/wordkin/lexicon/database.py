"""The project's one SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from wordkin.errors import WordkinError

_DICTIONARY = (
    """CREATE TABLE versions (
        number INTEGER PRIMARY KEY,
        created TEXT NOT NULL,
        source TEXT NOT NULL,
        about TEXT NOT NULL,
        last_entry_id INTEGER NOT NULL
    )""",
    """CREATE TABLE entries (
        version INTEGER NOT NULL REFERENCES versions,
        position INTEGER NOT NULL,
        id INTEGER NOT NULL,
        entry TEXT NOT NULL,
        UNIQUE (version, id)
    )""",
    """CREATE TABLE suggestions (
        id INTEGER PRIMARY KEY,
        kind TEXT NOT NULL,
        anchor TEXT NOT NULL,
        value TEXT NOT NULL,
        confidence REAL NOT NULL,
        status TEXT NOT NULL,
        decided TEXT NOT NULL,
        last_entry_id INTEGER NOT NULL,
        UNIQUE (kind, anchor, value)
    )""",
    "CREATE INDEX suggestions_by_status ON suggestions (status)",
)
_MEMORY = (
    """CREATE TABLE origins (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        source_language TEXT NOT NULL,
        target_language TEXT NOT NULL,
        size INTEGER NOT NULL,
        revision TEXT NOT NULL
    )""",
    """CREATE TABLE pairs (
        id INTEGER PRIMARY KEY,
        origin INTEGER NOT NULL REFERENCES origins,
        source TEXT NOT NULL,
        target TEXT NOT NULL,
        source_key INTEGER NOT NULL,
        target_key INTEGER NOT NULL
    )""",
    "CREATE INDEX pairs_by_source ON pairs (origin, source_key)",
    "CREATE INDEX pairs_by_target ON pairs (origin, target_key)",
)
# What each version of the format added.
SCHEMA = (_DICTIONARY, _MEMORY)
FORMAT_VERSION = len(SCHEMA)

_NOT_DAMAGE = tuple(
    f"SQLITE_{name}" for name in ("BUSY", "CANTOPEN", "FULL", "IOERR", "PERM", "READONLY")
)


class Database:
    """Each use has a connection of its own, so threads and processes can share the file."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def refuse_newer(self) -> None:
        """Stop if the file is of a format that this version does not know."""
        with self.reading():
            pass

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Read what is there. Tables that the project does not have yet read as empty ones."""
        with self._connect(self.path if self.path.exists() else ":memory:") as connection:
            for statement in self._missing(connection):
                if statement.startswith("CREATE TABLE"):
                    connection.execute(statement.replace("TABLE", "TEMP TABLE", 1))
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction: all of it is kept, or none."""
        with self._connect(self.path) as connection, connection:
            connection.execute("PRAGMA synchronous = EXTRA")  # a commit outlasts a power cut
            connection.execute("BEGIN IMMEDIATE")
            if missing := self._missing(connection):
                for statement in missing:
                    connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            yield connection

    @contextmanager
    def _connect(self, path: Path | str) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as connection:
                yield connection
        # SQLite has no checksums, so damage inside a row shows only when the row is decoded.
        except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeDecodeError) as error:
            if getattr(error, "sqlite_errorname", "").startswith(_NOT_DAMAGE):
                raise WordkinError(
                    f"Cannot use {self.path}: {error}. Check that the disk has room, that you may "
                    "write there, and that no other program has the file open."
                ) from error
            raise WordkinError(
                f"{self.path} is damaged. Put back a copy of it. If there is none, move it away "
                "and import the dictionary again; review decisions and saved translations are "
                "then lost."
            ) from error

    def _missing(self, connection: sqlite3.Connection) -> list[str]:
        """The statements that bring the file up to this version of the format."""
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise WordkinError(
                f"{self.path} was made by a newer wordkin (format {version}; this one reads "
                f"{FORMAT_VERSION}). Upgrade wordkin to open it."
            )
        return [statement for step in SCHEMA[version:] for statement in step]
