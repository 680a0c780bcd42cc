"""The sentences that people have translated, kept in the project's database."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from threading import Lock
from typing import NamedTuple
from uuid import uuid4

from msgspec import Struct
from rapidfuzz import fuzz

from wordkin.corpus.pairs import Direction, Pair
from wordkin.corpus.sentences import fingerprint
from wordkin.errors import WordkinError
from wordkin.folder import Folder
from wordkin.formats.languages import language_keys
from wordkin.lexicon.database import Database
from wordkin.translation.matches import NearIndex, matching_key

CORRECTIONS = "corrections"  # the origin of the pairs that translators save

_INSERT = "INSERT INTO pairs VALUES (NULL, ?, ?, ?, ?, ?)"
_MOST_COMPARED = 100  # of one sentence's translations


class Match(Struct, frozen=True, gc=False):
    source: str
    translation: str
    similarity: float  # 1 only for the very same sentence


class _Origin(NamedTuple):
    """One corpus, or the corrections made in one direction."""

    id: int
    name: str
    direction: Direction
    size: int
    revision: str  # new after every change

    def runs(self, direction: Direction) -> bool:
        return language_keys(self.direction) == language_keys(direction)

    def columns(self, direction: Direction) -> tuple[str, str]:
        """Those that hold the source and the target of this direction."""
        return ("source", "target") if self.runs(direction) else ("target", "source")


class Memory:
    """Each pair serves both directions. Its text comes back as it was given."""

    def __init__(self, folder: Folder, database: Database) -> None:
        self._folder = folder
        self._database = database
        self._indexes: dict[tuple[str, str], tuple[NearIndex, list[str]]] = {}
        self._indexing = Lock()

    def add(self, pairs: Iterable[Pair], direction: Direction, origin: str) -> None:
        """Keep a corpus, in place of any of the same origin and languages."""
        if origin == CORRECTIONS:
            raise WordkinError(f"The name {origin!r} is kept for corrections. Choose another.")
        rows = _keyed(pairs, direction)
        if not rows:
            raise WordkinError(f"{origin} has no sentence with a translation. Check the file.")
        with self._writing() as connection:
            for old in _serving(connection, direction):
                if old.name == origin:
                    _delete(connection, old)
            number = _create(connection, origin, direction)
            connection.executemany(_INSERT, ((number, *row) for row in rows))
            _revise(connection, number)

    def save(self, pair: Pair, direction: Direction) -> None:
        """Keep a translator's correction, in place of any earlier one of the same sentence."""
        if not (rows := _keyed([pair], direction)):
            raise WordkinError("Give both the sentence and its translation.")
        with self._writing() as connection:
            origins = _serving(connection, direction)
            ours = [old.id for old in origins if old.name == CORRECTIONS and old.runs(direction)]
            number = ours[0] if ours else _create(connection, CORRECTIONS, direction)
            _, _, source_key, _ = rows[0]
            connection.execute(
                "DELETE FROM pairs WHERE origin = ? AND source_key = ?", [number, source_key]
            )
            connection.execute(_INSERT, [number, *rows[0]])
            _revise(connection, number)

    def remove(self, origin: str) -> int:
        """Take an origin's pairs out again, and say how many they were."""
        sizes = self.origins()
        if origin not in sizes:
            held = ", ".join(sizes) or "none"
            raise WordkinError(f"The memory has nothing from {origin!r}. Its origins: {held}.")
        with self._writing() as connection:
            for old in _origins(connection):
                if old.name == origin:
                    _delete(connection, old)
        return sizes[origin]

    def exact(self, sentences: Sequence[str], direction: Direction) -> list[str | None]:
        """Each sentence's translation, if it has one: the first of its `candidates`."""
        return [next(iter(found), None) for found in self.candidates(sentences, direction)]

    def candidates(self, sentences: Sequence[str], direction: Direction) -> list[list[str]]:
        """Each sentence's correction, or its commonest translations, the most typical first."""
        key = matching_key(language_keys(direction).source)
        prints = [fingerprint(key(sentence)) for sentence in sentences]
        with self._reading() as connection:
            found = _translations(connection, prints, direction)
        return [found.get(each, []) for each in prints]

    def near(self, sentence: str, direction: Direction, limit: int = 3) -> list[Match]:
        """The most similar sentences that have a translation, the nearest first."""
        key = matching_key(language_keys(direction).source)
        wanted = key(sentence)
        found = {
            key(sources[number]): (similarity, sources[number])
            for index, sources in self._near_indexes(direction)
            for number, similarity in index.near(wanted, limit)
        }
        best = sorted(found.values(), reverse=True)[:limit]
        translations = self.exact([source for _, source in best], direction)
        return [
            Match(source, translation, similarity)
            for (similarity, source), translation in zip(best, translations, strict=True)
            if translation  # unless it was removed a moment ago
        ]

    def pairs(self, direction: Direction, corrections_only: bool = False) -> list[Pair]:
        """Each pair once, turned to this direction. Corrections come first."""
        with self._reading() as connection:
            found = (
                pair
                for origin in _serving(connection, direction)
                if origin.name == CORRECTIONS or not corrections_only
                for pair in _pairs(connection, origin, direction)
            )
            return list(dict.fromkeys(found))

    def directions(self) -> list[Direction]:
        """Each pair of languages once, as it was first given. The reverse is served too."""
        first: dict[frozenset[str], Direction] = {}
        for origin in self._origins():
            first.setdefault(frozenset(language_keys(origin.direction)), origin.direction)
        return list(first.values())

    def origins(self) -> dict[str, int]:
        """How many pairs came from each origin."""
        sizes: Counter[str] = Counter()
        for origin in self._origins():
            sizes[origin.name] += origin.size
        return dict(sizes)

    def stamp(self) -> tuple[str, ...]:
        """Something that changes whenever the memory does."""
        return tuple(origin.revision for origin in self._origins())

    def _origins(self) -> list[_Origin]:
        with self._database.reading() as connection:
            return _origins(connection)

    def _near_indexes(self, direction: Direction) -> list[tuple[NearIndex, list[str]]]:
        """An index for each origin, so that a correction does not cost a corpus its own."""
        language = language_keys(direction).source
        key = matching_key(language)
        with self._indexing:
            with self._reading() as connection:
                current = {origin.revision for origin in _origins(connection)}
                wanted = {
                    (each.revision, language): each for each in _serving(connection, direction)
                }
                unread = {
                    name: [pair.source for pair in _pairs(connection, origin, direction)]
                    for name, origin in wanted.items()
                    if name not in self._indexes
                }
            self._indexes = {name: old for name, old in self._indexes.items() if name[0] in current}
            for name, sources in unread.items():
                by_key = {key(source): source for source in sources}
                self._indexes[name] = NearIndex(list(by_key)), list(by_key.values())
            return [self._indexes[name] for name in wanted]

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with self._database.reading() as connection:
            connection.execute("BEGIN")  # so that no corpus is replaced between two queries
            yield connection

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        if not self._folder.settings_file.exists():
            with self._folder.locked():
                pass  # that made the project; the database keeps its writers apart by itself
        with self._database.writing() as connection:
            connection.execute("PRAGMA cache_size = -128000")  # kB, to hold a large corpus's keys
            connection.execute("PRAGMA secure_delete = ON")  # a file taken out leaves no trace
            yield connection


def _keyed(pairs: Iterable[Pair], direction: Direction) -> list[tuple[str, str, int, int]]:
    source_key, target_key = map(matching_key, language_keys(direction))
    return [
        (source.strip(), target.strip(), fingerprint(keys[0]), fingerprint(keys[1]))
        for source, target in pairs
        if all(keys := (source_key(source), target_key(target)))
    ]


def _origins(connection: sqlite3.Connection) -> list[_Origin]:
    rows = connection.execute("SELECT * FROM origins ORDER BY id")
    return [
        _Origin(number, name, Direction(source, target), size, revision)
        for number, name, source, target, size, revision in rows
    ]


def _serving(connection: sqlite3.Connection, direction: Direction) -> list[_Origin]:
    """Corrections made in this direction, then those made in the other, then the corpora."""
    origins = (o for o in _origins(connection) if o.runs(direction) or o.runs(direction.reversed()))
    return sorted(origins, key=lambda each: (each.name != CORRECTIONS, not each.runs(direction)))


def _pairs(connection: sqlite3.Connection, origin: _Origin, direction: Direction) -> Iterator[Pair]:
    source, target = origin.columns(direction)
    query = f"SELECT {source}, {target} FROM pairs WHERE origin = ? ORDER BY id"
    return map(Pair._make, connection.execute(query, [origin.id]))


def _translations(
    connection: sqlite3.Connection, prints: list[int], direction: Direction
) -> dict[int, list[str]]:
    """The best translations of each of these sentences that has any."""
    corrected: dict[int, list[str]] = {}
    votes: dict[int, Counter[int]] = defaultdict(Counter)
    spellings: dict[tuple[int, int], Counter[str]] = defaultdict(Counter)
    for origin in _serving(connection, direction):
        source, target = origin.columns(direction)
        rows = connection.execute(
            f"""SELECT {source}_key, {target}_key, {target}, count(*) FROM pairs
            WHERE origin = ? AND {source}_key IN (SELECT value FROM json_each(?))
            GROUP BY 1, 3 ORDER BY max(id) DESC""",
            [origin.id, json.dumps(prints)],
        )
        for sentence, translation, spelling, count in rows:
            if origin.name == CORRECTIONS:
                corrected.setdefault(sentence, [spelling])
            votes[sentence][translation] += count
            spellings[sentence, translation][spelling] += count
    return {
        each: _usual({_commonest(spellings[each, key]): count for key, count in counts.items()})
        for each, counts in votes.items()
    } | corrected


def _commonest(counts: Counter[str]) -> str:
    return counts.most_common(1)[0][0]


def _usual(counts: dict[str, int]) -> list[str]:
    """The commonest, those most like the rest first: a misaligned one is like none."""
    most, compared = max(counts.values()), list(counts)[:_MOST_COMPARED]
    tied = [text for text, count in counts.items() if count == most][:_MOST_COMPARED]
    return sorted(tied, key=lambda text: -sum(fuzz.ratio(text, other) for other in compared))


def _create(connection: sqlite3.Connection, name: str, direction: Direction) -> int:
    query = "INSERT INTO origins VALUES (NULL, ?, ?, ?, 0, '') RETURNING id"
    return int(connection.execute(query, [name, *direction]).fetchone()[0])


def _revise(connection: sqlite3.Connection, number: int) -> None:
    connection.execute(
        """UPDATE origins SET revision = ?,
        size = (SELECT count(*) FROM pairs WHERE origin = origins.id) WHERE id = ?""",
        [uuid4().hex, number],
    )


def _delete(connection: sqlite3.Connection, origin: _Origin) -> None:
    connection.execute("DELETE FROM pairs WHERE origin = ?", [origin.id])
    connection.execute("DELETE FROM origins WHERE id = ?", [origin.id])
