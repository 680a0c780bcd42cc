"""Suggestions and decisions in the project's database, apart from the dictionary."""

import sqlite3
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import TypeAlias

import msgspec

from wordkin.lexicon.database import Database
from wordkin.review.decisions import BY_A_PERSON, Anchor, Kind, Status, Suggestion

_Rows: TypeAlias = list[tuple[int, Kind, str, str, float, Status, str, int]]
_decode_anchor = msgspec.json.Decoder(Anchor).decode


class SuggestionStore:
    """Nothing is ever deleted, so an id means the same suggestion for good."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def select(self, status: Status | None = None, kind: Kind | None = None) -> list[Suggestion]:
        # Spelled out, so that SQLite uses its index.
        of_status = "status = ?" if status else "? IS NULL"
        return self._select(f"{of_status} AND kind = ifnull(?, kind)", status, kind)

    def by_id(self, ids: Iterable[int]) -> dict[int, Suggestion]:
        wanted = msgspec.json.encode(list(ids)).decode()
        found = self._select("id IN (SELECT value FROM json_each(?))", wanted)
        return {each.id: each for each in found}

    def replace_pending(
        self, kind: Kind, last_entry_id: int, made: Iterable[tuple[Anchor, str, float]]
    ) -> list[int]:
        """Store values with their confidences, and give their ids. A repeat keeps its id."""
        with self._database.writing() as connection:
            connection.execute(
                "UPDATE suggestions SET status = ? WHERE status = ? AND kind = ?",
                [Status.SUPERSEDED, Status.PENDING, kind],
            )
            return [
                connection.execute(
                    """INSERT INTO suggestions VALUES (NULL, ?, ?, ?, ?, 'pending', '', ?)
                    ON CONFLICT (kind, anchor, value) DO UPDATE SET
                        confidence = excluded.confidence,
                        status = iif(status = 'superseded', 'pending', status)
                    RETURNING id""",
                    [kind, msgspec.json.encode(anchor).decode(), value, confidence, last_entry_id],
                ).fetchone()[0]
                for anchor, value, confidence in made
            ]

    def decide(self, decisions: Iterable[tuple[int, Status]]) -> None:
        with self._database.writing() as connection:
            for key, status in decisions:
                _decide(connection, key, status, _now())

    def correct(self, wrong: Suggestion, value: str) -> None:
        """Reject a suggestion, and at the same moment accept another value for its sense."""
        with self._database.writing() as connection:
            (right,) = connection.execute(
                """INSERT INTO suggestions
                SELECT NULL, kind, anchor, ?, ?, 'pending', '', last_entry_id
                FROM suggestions WHERE id = ?
                ON CONFLICT (kind, anchor, value) DO UPDATE SET value = value RETURNING id""",
                [value, BY_A_PERSON, wrong.id],
            ).fetchone()
            now = _now()
            _decide(connection, wrong.id, Status.REJECTED, now)
            _decide(connection, right, Status.ACCEPTED, now)

    def reopen(self, key: int) -> None:
        """Take back a decision; both halves of it, if it was a correction."""
        with self._database.writing() as connection:
            connection.execute(
                """UPDATE suggestions
                SET status = iif(confidence = ?, 'superseded', 'pending'), decided = ''
                WHERE decided != '' AND (kind, anchor, decided) =
                    (SELECT kind, anchor, decided FROM suggestions WHERE id = ?)""",
                [BY_A_PERSON, key],
            )

    def _select(self, condition: str, *values: object) -> list[Suggestion]:
        with self._database.reading() as connection:
            rows = connection.execute(
                f"SELECT * FROM suggestions WHERE {condition} ORDER BY id", values
            ).fetchall()
            return [
                Suggestion(row[0], row[1], _decode_anchor(row[2]), *row[3:])
                for row in msgspec.convert(rows, _Rows)
            ]


def _decide(connection: sqlite3.Connection, key: int, status: Status, when: str) -> None:
    if status is Status.ACCEPTED:  # a sense has one class, and a word one cut: this ousts any other
        connection.execute(
            """UPDATE suggestions SET status = 'superseded'
            WHERE status = 'accepted' AND kind != 'topic'
            AND (kind, anchor) = (SELECT kind, anchor FROM suggestions WHERE id = ?)""",
            [key],
        )
    connection.execute(
        "UPDATE suggestions SET status = ?, decided = ? WHERE id = ?", [status, when, key]
    )


def _now() -> str:
    return datetime.now(UTC).isoformat()
