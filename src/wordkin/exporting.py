"""Giving the dictionary back, as a file of entries or of word vectors."""

import re
import zipfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from wordkin.encoders.vectors import normalised
from wordkin.errors import WordkinError
from wordkin.files import replacing
from wordkin.folder import Folder
from wordkin.formats import write_dictionary, write_word2vec
from wordkin.formats.lift.encoding import MODIFIED, lift_time
from wordkin.formats.limits import ZIP_ERRORS
from wordkin.lexicon.entries import About, Dictionary, Entry
from wordkin.lexicon.store import Entries, Store
from wordkin.search.index import Index

VECTOR_SUFFIXES = (".vec", ".w2v", ".txt", ".bin")
LIFT_SUFFIXES = (".lift", ".zip")

# How each kind of export starts: a table, LIFT, JSON and vectors.
_EXPORT = re.compile(
    rb'[^\n]*definition_language|<[^\n]*\n<lift producer="wordkin"|\{\s*"about":|\d+ \d+\n'
)
_START_BYTES = 200_000


class ExportReport(Struct, frozen=True):
    entries: int
    left_out: int  # restricted entries
    senses_left_out: int = 0  # restricted senses of the entries that were written
    undefined: int = 0  # entries that have no vector, for want of a definition


class Exporter:
    """`entries` are all of them, with the suggestions that were accepted."""

    def __init__(self, folder: Folder, store: Store, about: About, entries: Entries) -> None:
        self._folder, self._store, self._about, self._entries = folder, store, about, entries

    def write(
        self, path: Path, include_restricted: bool, index: Callable[[], Index]
    ) -> ExportReport:
        if path.suffix.lower() in VECTOR_SUFFIXES:
            _refuse_to_replace_others_file(path)
            return self._write_vectors(path, index())
        if not (path.exists() and self._is_source(path)):
            _refuse_to_replace_others_file(path)
        elif not (include_restricted or all(e.is_all_public for e in self._entries.values())):
            raise WordkinError(
                f"The dictionary was imported from {path.name}, and this export would take its "
                "restricted words out. Choose another name, or add --include-restricted."
            )
        return self._write_entries(path, include_restricted)

    def _is_source(self, path: Path) -> bool:
        return any(f", {path.name}," in f", {each.source}," for each in self._store.versions())

    def _write_entries(self, path: Path, include_restricted: bool) -> ExportReport:
        entries = self._dated() if path.suffix.lower() in LIFT_SUFFIXES else self._entries.values()
        pairs = [(entry, entry if include_restricted else entry.public()) for entry in entries]
        written = tuple(part for _, part in pairs if part)
        write_dictionary(Dictionary(self._about, written), path, self._folder.audio)
        senses_left_out = sum(len(entry.senses) - len(part.senses) for entry, part in pairs if part)
        return ExportReport(len(written), len(pairs) - len(written), senses_left_out)

    def _dated(self) -> list[Entry]:
        """Date the entries that took a suggestion: FieldWorks merges only what is newer."""
        filed, now = self._store.entries(self._store.require_current()), {MODIFIED: lift_time()}
        return [
            entry if entry == filed.get(key) else replace(entry, extra=entry.extra | now)
            for key, entry in self._entries.items()
        ]

    def _write_vectors(self, path: Path, index: Index) -> ExportReport:
        """One vector for each public entry: the mean of its public senses'."""
        entries, terms = self._entries, self._about.terms
        positions, starts = np.unique(index.sense_entries[index.public_senses], return_index=True)
        vectors = normalised(
            np.add.reduceat(index.meanings.sense_vectors(index.public_senses), starts)
        )
        headwords = [
            entries[entry_id].headword for entry_id in map(int, index.entry_ids[positions])
        ]
        write_word2vec(headwords, vectors, path)
        if terms:  # the format has no place for them
            with replacing(path.with_name(f"{path.name}.terms.txt")) as scratch:
                scratch.write_text(terms + "\n", "utf-8")
        public = int(index.public_entries.sum())
        return ExportReport(
            len(headwords), len(entries) - public, undefined=public - len(headwords)
        )


def _refuse_to_replace_others_file(path: Path) -> None:
    """An earlier export may be replaced, so that a script can run twice."""
    if path.is_file() and path.stat().st_size and not _EXPORT.match(_start_of(path)):
        raise WordkinError(
            f"{path} is there already, and is not an export from wordkin. Choose another name, or "
            "first delete that file."
        )


def _start_of(path: Path) -> bytes:
    """Of a workbook, that of its texts; of another zip, that of its first file."""
    try:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if name.endswith("sharedStrings.xml")]
            with archive.open((names or archive.namelist())[0]) as member:
                return member.read(_START_BYTES).replace(b"?>\n<sst", b"")
    except (*ZIP_ERRORS, LookupError):
        with path.open("rb") as file:
            return file.read(_START_BYTES)
