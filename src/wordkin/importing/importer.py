"""Making a new version of the dictionary: all of it, or nothing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from wordkin.errors import WordkinError
from wordkin.files import remove_leftovers, replacing
from wordkin.folder import Folder
from wordkin.formats import Reading
from wordkin.importing.adding import add_to
from wordkin.importing.changes import Changes
from wordkin.importing.identity import recognise
from wordkin.importing.preview import ROWS_SHOWN, Plan
from wordkin.importing.report import (
    ImportReport,
    language_notes,
    repeated_id_notes,
    strange_letter_notes,
    with_examples,
)
from wordkin.importing.restrictions import keep_restrictions, newly_public, spread_restrictions
from wordkin.lexicon.contents import Contents
from wordkin.lexicon.entries import About, Dictionary, Entry
from wordkin.lexicon.store import Entries, Store, Version
from wordkin.progress import Progress
from wordkin.search.indexer import Indexer


class Importer:
    """Hold the project's lock for all but `plan`."""

    def __init__(self, folder: Folder, store: Store) -> None:
        self._store = store
        self._indexer = Indexer(folder.index, folder.settings())
        self._audio_folder = folder.audio
        self._current = store.current()
        self._before = store.entries(self._current) if self._current else {}

    def take(self, reading: Reading, source: str, add: bool, progress: Progress) -> ImportReport:
        about, entries, notes = self._merged(reading, add)
        with _arriving_audio(reading.audio, self._audio_folder):
            report = self._commit(about, entries, source, progress)
        return replace(report, skipped=reading.skipped, notes=notes + report.notes)

    def plan(self, reading: Reading, add: bool) -> Plan:
        """What `take` would do."""
        about, entries, notes = self._merged(reading, add)
        return Plan(
            about,
            Contents.of(entries.values()),
            list(reading.dictionary.entries[:ROWS_SHOWN]),
            Changes.between(self._before, entries),
            reading.skipped,
            notes + self._newly_public_notes(entries),
        )

    def restore(self, number: int | None, progress: Progress) -> ImportReport:
        """Bring back an earlier version as the newest, so that this too can be undone."""
        earlier = self._store.versions()[1:]
        version = next((each for each in earlier if number in (None, each.number)), None)
        if not earlier:
            raise WordkinError("There is no earlier version to go back to.")
        if version is None:
            kept = ", ".join(str(each.number) for each in earlier)
            raise WordkinError(f"There is no such version to go back to. Earlier versions: {kept}.")
        source = f"version {version.number} restored"
        return self._commit(version.about, self._store.entries(version), source, progress)

    def _merged(self, reading: Reading, add: bool) -> tuple[About, Entries, list[str]]:
        """The next version of the dictionary, and notes on how it came about."""
        dictionary = reading.dictionary
        if add and self._current:
            _check_same_definition_language(self._current.about, dictionary.about)
            old = Dictionary(self._current.about, tuple(self._before.values()))
            dictionary = add_to(old, dictionary)
        entries = self._with_ids(spread_restrictions(dictionary.entries))
        about = self._with_remembered(dictionary.about, entries)
        notes = reading.notes
        if not reading.marks_access and (headwords := newly_public(self._before, entries)):
            entries = keep_restrictions(self._before, entries)
            notes = [
                *notes,
                with_examples("There is no access column, so these stay restricted", headwords),
            ]
        return about, entries, notes

    def _with_ids(self, entries: Sequence[Entry]) -> Entries:
        ids = recognise(entries, self._before)
        if self._current and len(ids) < len(entries):
            # An entry that was left out by mistake is the same entry when it comes back.
            unknown = [position for position in range(len(entries)) if position not in ids]
            former = self._store.former_entries(self._current)
            returned = recognise([entries[position] for position in unknown], former)
            ids |= {unknown[at]: entry_id for at, entry_id in returned.items()}
        unused = count(self._current.last_entry_id + 1 if self._current else 1)
        return {ids.get(at) or next(unused): entry for at, entry in enumerate(entries)}

    def _with_remembered(self, about: About, entries: Entries) -> About:
        """These need be given only once, for as long as it is much the same dictionary."""
        kept = len(entries.keys() & self._before.keys())
        last = self._current.about if self._current and 2 * kept >= len(self._before) else About()
        return replace(
            about,
            title=about.title or last.title,
            terms=about.terms or last.terms,
            language=about.language or last.language,
            definition_language=about.definition_language or last.definition_language,
        )

    def _commit(
        self, about: About, entries: Entries, source: str, progress: Progress
    ) -> ImportReport:
        version = self._current
        # Importing the same file again must not push the previous version out of reach.
        if not version or (version.about, [*self._before.items()]) != (about, [*entries.items()]):
            version = Version.after(self._current, source, about, entries)
        index, encoded = self._indexer.build(version, entries, progress)
        notes = strange_letter_notes(entries.values(), index.orthography)
        notes += repeated_id_notes(entries.values())
        notes += language_notes(about, index)
        notes += self._newly_public_notes(entries)
        report = ImportReport(
            Contents.of(entries.values()),
            about.definition_language,
            *Changes.between(self._before, entries).counts(),
            encoded,
            notes=notes,
        )
        # This comes last, since a search that sees the new version waits for the project's lock.
        with self._indexer.saving(index):
            if version is not self._current:
                self._store.save(version, entries)
        return report

    def _newly_public_notes(self, entries: Entries) -> list[str]:
        if headwords := newly_public(self._before, entries):
            return [with_examples("Entries that were restricted and are now public", headwords)]
        return []


def _check_same_definition_language(old: About, new: About) -> None:
    if new.definition_language not in ("", old.definition_language):
        raise WordkinError(
            f"The dictionary's definitions are in '{old.definition_language}' and the new ones in "
            f"'{new.definition_language}'. Import all the files together, without --add."
        )


@contextmanager
def _arriving_audio(recordings: dict[str, Callable[[], bytes]], folder: Path) -> Iterator[None]:
    """Copy recordings in, but let them replace the old ones only if the import succeeds."""
    for path in {(folder / name).parent: folder / name for name in recordings}.values():
        remove_leftovers(path)
    with ExitStack() as arrivals:
        for name, read in recordings.items():
            path, sound = folder / name, read()
            if not path.exists() or path.read_bytes() != sound:
                arrivals.enter_context(replacing(path)).write_bytes(sound)
        yield
