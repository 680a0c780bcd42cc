"""A project: one folder, and the parts that work on it."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from wordkin.files import as_paths
from wordkin.folder import Folder
from wordkin.kept import Kept
from wordkin.lexicon.contents import Contents
from wordkin.lexicon.database import Database
from wordkin.lexicon.entries import About, Dictionary, Entry
from wordkin.lexicon.scripts import Scripts
from wordkin.lexicon.store import Entries, Store, Version
from wordkin.orthography import Orthography, resolve_alphabet
from wordkin.progress import Progress, silent
from wordkin.review.decisions import Status
from wordkin.review.service import Review
from wordkin.review.store import SuggestionStore
from wordkin.settings import Settings

# Each part is loaded when it is first used, so that no command pays for the others.
if TYPE_CHECKING:
    from wordkin.browsing import Catalogue
    from wordkin.classes.service import Classes
    from wordkin.exporting import ExportReport
    from wordkin.importing.changes import Changes
    from wordkin.importing.preview import Preview
    from wordkin.importing.report import ImportReport
    from wordkin.importing.service import Imports
    from wordkin.learning.senses import Senses
    from wordkin.reading.reader import Reader
    from wordkin.reading.texts import Texts
    from wordkin.search.current import CurrentSearcher
    from wordkin.search.results import Hit, Results
    from wordkin.segmentation import Segmentation
    from wordkin.topics.service import Topics
    from wordkin.translation.desk import Desk
    from wordkin.translation.memory import Memory
    from wordkin.translation.service import Translation


class Project:
    """It joins the parts, which do the work. Opening one reads and writes nothing.

    Restricted entries and senses are left out of everything, unless `include_restricted` is given.
    """

    def __init__(self, folder: str | Path = ".") -> None:
        self.folder = Path(folder)
        self._folder = Folder(self.folder)
        self._database = Database(self._folder.database)
        self._store = Store(self._database)
        suggestions = SuggestionStore(self._database)
        self.review = Review(suggestions, self._filed_entries, lambda: self.about)
        self._catalogues = {
            whole: Kept(partial(self._catalogue, whole), self.edition) for whole in (False, True)
        }

    def import_files(
        self,
        *files: str | Path,
        add: bool = False,
        language: str = "",
        definition_language: str = "",
        columns: Mapping[str, str] | None = None,
        encoding: str = "",
        progress: Progress = silent,
    ) -> "ImportReport":
        """Replace the dictionary with these files, or `add` them to it."""
        from wordkin.formats import ReadOptions

        options = ReadOptions(dict(columns or {}), encoding, language, definition_language)
        return self._imports.take(as_paths(files), options, add, progress)

    def preview_import(
        self,
        *files: str | Path,
        add: bool = False,
        language: str = "",
        definition_language: str = "",
        columns: Mapping[str, str] | None = None,
        encoding: str = "",
    ) -> "Preview":
        """How `import_files` would read these files and what it would change. Nothing is kept."""
        from wordkin.formats import ReadOptions

        options = ReadOptions(dict(columns or {}), encoding, language, definition_language)
        return self._imports.preview(as_paths(files), options, add)

    def changes(self) -> "Changes":
        """How the dictionary differs from its previous version, restricted entries too."""
        return self._imports.last_changes()

    def restore(self, version: int | None = None, progress: Progress = silent) -> "ImportReport":
        """Go back to the dictionary as it was before the last change, or to a numbered version."""
        return self._imports.restore(version, progress)

    def versions(self) -> list[Version]:
        """The dictionary's kept versions, the current one first."""
        return self._store.versions()

    def edition(self) -> object:
        """Something that changes when the entries or the alphabet do; None before any import."""
        return self._search.get() if self._store.current() else None

    def search(
        self,
        query: str,
        limit: int = 10,
        *,
        word_class: str = "",
        topic: str = "",
        include_restricted: bool = False,
    ) -> "Results":
        """Find entries by a meaning or by a word, perhaps only in one class or topic."""
        among = None
        if word_class or topic:
            among = self.catalogue(include_restricted=include_restricted).senses(word_class, topic)
        return self._search.get().search(query, limit, include_restricted, among)

    def related(self, entry_id: int, limit: int = 8) -> "list[Hit]":
        """The entries nearest in meaning to this one."""
        return self._search.get().related(entry_id, limit)

    def entry(self, entry_id: int, *, include_restricted: bool = False) -> Entry | None:
        return self._search.get().entry(entry_id, include_restricted)

    def entries(self, *, include_restricted: bool = False) -> Entries:
        """The entries in the dictionary's order, by the ids that they keep through imports.

        They have the word classes and topics that a person has accepted.
        """
        filed = self._filed_entries()
        entries = filed | self.review.edits(lambda: filed)
        if include_restricted:
            return entries
        return {key: public for key, entry in entries.items() if (public := entry.public())}

    def dictionary(self, *, include_restricted: bool = False) -> Dictionary:
        """The entries with what is said about them; none before the first import."""
        entries = self.entries(include_restricted=include_restricted) if self.versions() else {}
        return Dictionary(self.about, tuple(entries.values()))

    def contents(self) -> Contents:
        """How much the dictionary holds, restricted entries too."""
        return Contents.of(self.entries(include_restricted=True).values())

    def browse(
        self, letter: str = "", *, include_restricted: bool = False
    ) -> dict[str, list[Entry]]:
        """The entries in the language's own order, by first letter; or those of one letter."""
        return self.catalogue(include_restricted=include_restricted).browse(letter)

    def catalogue(self, *, include_restricted: bool = False) -> "Catalogue":
        """The entries by letter, topic and class."""
        return self._catalogues[include_restricted].get()

    def scripts(self) -> Scripts:
        """The ways to write the language, and the letters that keyboards lack."""
        headwords = [entry.headword for entry in self.dictionary().entries]
        stated = self.settings.alphabet.syllabics
        return Scripts(self.orthography, self.about.language, stated, headwords)

    def suggest_morphs(self, text: str = "", limit: int = 50) -> list[int]:
        """Put up for review the doubtful cuts of a text's words, or else of the headwords."""
        refused = map("".join, self.review.morphs(Status.REJECTED))
        words = self.segmentation.worth_labelling(limit=limit, text=text, leave_out=refused)
        return self.review.propose_morphs((word.morphs, word.confidence) for word in words)

    def export(self, file: str | Path, *, include_restricted: bool = False) -> "ExportReport":
        """Write the format that the extension names. Vector files never hold restricted words."""
        from wordkin.exporting import Exporter

        entries = self.entries(include_restricted=True)
        exporter = Exporter(self._folder, self._store, self.about, entries)
        return exporter.write(Path(file), include_restricted, lambda: self._search.get().index)

    def recordings(self, entry: Entry) -> list[Path]:
        """Those of an entry's recordings that the project has."""
        from wordkin.formats.audio import stored_audio

        return list(stored_audio([entry], self._folder.audio).values())

    def senses(self) -> "Senses":
        """The public senses with their vectors, for the editors' tools and the evaluations."""
        from wordkin.learning.senses import Senses

        searcher = self._search.get()
        return Senses.public(self.entries(include_restricted=True), searcher)

    @property
    def settings(self) -> Settings:
        return self._folder.settings()

    @property
    def about(self) -> About:
        """The title, languages and terms of use, from the settings or else the imported file."""
        version = self._store.current()
        return self.settings.applied_to(version.about if version else About())

    @property
    def orthography(self) -> Orthography:
        if self._store.current():
            return self._search.get().index.orthography
        settings = self.settings
        return Orthography(resolve_alphabet(settings.alphabet, settings.language, []))

    @cached_property
    def classes(self) -> "Classes":
        """Suggesting and auditing word classes."""
        from wordkin.classes.service import Classes

        return Classes(self.senses, self.review)

    @cached_property
    def topics(self) -> "Topics":
        """Suggesting topics, grouping words, and making word lists."""
        from wordkin.topics.service import Topics

        return Topics(Kept(self.senses, self.edition).get, self.review, lambda: self.about)

    @cached_property
    def segmentation(self) -> "Segmentation":
        """Learning how words are built, and cutting them into morphs."""
        from wordkin.segmentation import Segmentation

        return Segmentation(
            self._folder.models, lambda: self.orthography, self._whole, self.review.morphs
        )

    @cached_property
    def memory(self) -> "Memory":
        """The sentences that people have translated."""
        from wordkin.translation.memory import Memory

        return Memory(self._folder, self._database)

    @cached_property
    def translation(self) -> "Translation":
        """Training translators, and translating with them and the memory."""
        from wordkin.translation.service import Translation

        return Translation(self._folder, self.memory, self.segmentation, self._whole)

    @cached_property
    def desk(self) -> "Desk":
        """Translating a text line by line, while a person corrects the drafts."""
        from wordkin.translation.desk import Desk

        return Desk(self.translation, self.memory, lambda: self.about)

    @cached_property
    def texts(self) -> "Texts":
        """The project's texts, where entries find real sentences."""
        from wordkin.reading.concordance import restricted_keys
        from wordkin.reading.texts import Texts

        hidden = Kept(
            lambda: restricted_keys(self._whole().entries, self.orthography), self.edition
        )
        return Texts(self._folder, self.memory, hidden.get)

    def reader(self, *, include_restricted: bool = False) -> "Reader":
        """Cuts a text's words into morphs, and glosses them from the dictionary as it is now."""
        from wordkin.reading.reader import Reader

        entries = self.entries(include_restricted=include_restricted)
        return Reader(entries, self.orthography, self.segmentation)

    @cached_property
    def _search(self) -> "CurrentSearcher":
        from wordkin.search.current import CurrentSearcher

        return CurrentSearcher(self._folder, self._store, self.review.edits, self._morphs)

    def _catalogue(self, include_restricted: bool) -> "Catalogue":
        from wordkin.browsing import Catalogue

        whole = self.entries(include_restricted=True)
        return Catalogue(whole, self.orthography, include_restricted)

    def _whole(self) -> Dictionary:
        """With the restricted entries, for the parts that must know what to keep out."""
        return self.dictionary(include_restricted=True)

    def _filed_entries(self) -> Entries:
        return self._store.entries(self._store.require_current())

    def _morphs(self, word: str) -> Sequence[str]:
        # Looking for the folder first spares most searches the loading of the segmenter's code.
        if not self._folder.models.exists() or not self.segmentation.exists():
            return []
        return self.segmentation.segment_word(word).morphs

    @cached_property
    def _imports(self) -> "Imports":
        from wordkin.importing.service import Imports

        return Imports(self._folder, self._store)
