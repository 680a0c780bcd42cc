"""Giving the dictionary back, as a file of entries or of word vectors."""

import re
import zipfile
import zlib
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from wordkin.encoders.vectors import normalised
from wordkin.errors import WordkinError
from wordkin.files import replacing
from wordkin.formats import write_dictionary, write_word2vec
from wordkin.formats.lift.encoding import MODIFIED
from wordkin.lexicon.entries import Dictionary
from wordkin.lexicon.store import Entries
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


def export_entries(
    whole: Dictionary, path: Path, audio_folder: Path, include_restricted: bool, sources: list[str]
) -> ExportReport:
    """`sources` are the lists of files that the dictionary's versions were imported from."""
    is_source = path.exists() and any(f", {path.name}," in f", {names}," for names in sources)
    if is_source and not (include_restricted or all(e.is_all_public for e in whole.entries)):
        raise WordkinError(
            f"The dictionary was imported from {path.name}, and this export would take its "
            "restricted words out. Choose another name, or add --include-restricted."
        )
    if not is_source:
        _refuse_to_replace_others_file(path)
    pairs = [(entry, entry if include_restricted else entry.public()) for entry in whole.entries]
    written = tuple(part for _, part in pairs if part)
    write_dictionary(Dictionary(whole.about, written), path, audio_folder)
    senses_left_out = sum(len(entry.senses) - len(part.senses) for entry, part in pairs if part)
    return ExportReport(len(written), len(pairs) - len(written), senses_left_out)


def dated(entries: Entries, filed: Entries, path: Path) -> Entries:
    """For LIFT, date the entries that took a suggestion: FieldWorks merges only what is newer."""
    if path.suffix.lower() not in LIFT_SUFFIXES:
        return entries
    now = {MODIFIED: datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")}
    return {
        key: entry if entry == filed[key] else replace(entry, extra=entry.extra | now)
        for key, entry in entries.items()
    }


def export_vectors(index: Index, entries: Entries, terms: str, path: Path) -> ExportReport:
    """One vector for each public entry: the mean of its public senses'."""
    _refuse_to_replace_others_file(path)
    positions, starts = np.unique(index.sense_entries[index.public_senses], return_index=True)
    vectors = normalised(np.add.reduceat(index.meanings.sense_vectors(index.public_senses), starts))
    headwords = [entries[entry_id].headword for entry_id in map(int, index.entry_ids[positions])]
    write_word2vec(headwords, vectors, path)
    if terms:  # the format has no place for them
        with replacing(path.with_name(f"{path.name}.terms.txt")) as scratch:
            scratch.write_text(terms + "\n", "utf-8")
    public = int(index.public_entries.sum())
    return ExportReport(len(headwords), len(entries) - public, undefined=public - len(headwords))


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
    except (zipfile.BadZipFile, zlib.error, LookupError, RuntimeError, EOFError):
        with path.open("rb") as file:
            return file.read(_START_BYTES)
