"""A project's imports, as the command line, the workbench and the Python API use them."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from wordkin.errors import WordkinError
from wordkin.folder import Folder
from wordkin.formats import ReadOptions
from wordkin.importing.changes import Changes
from wordkin.importing.columns import ColumnChoices
from wordkin.importing.importer import Importer
from wordkin.importing.preview import Preview, table_top
from wordkin.importing.report import ImportReport
from wordkin.lexicon.store import Store
from wordkin.progress import Progress


class Imports:
    def __init__(self, folder: Folder, store: Store) -> None:
        self._folder = folder
        self._store = store
        self._choices = ColumnChoices(folder.columns)

    def take(
        self, paths: Sequence[Path], options: ReadOptions, add: bool, progress: Progress
    ) -> ImportReport:
        """The files are read before the project is touched, so a bad one changes nothing."""
        progress("Reading", 0, 1)
        reading, options = self._choices.read(paths, self._with_settings(options))
        progress("Reading", 1, 1)
        with self._folder.locked():
            self._choices.keep(paths, options.columns)
            source = ", ".join(path.name for path in paths)
            return self._importer().take(reading, source, add, progress)

    def preview(self, paths: Sequence[Path], options: ReadOptions, add: bool) -> Preview:
        options, importer = self._with_settings(options), self._importer()
        try:
            reading, options = self._choices.read(paths, options)
            plan = importer.plan(reading, add)
        except WordkinError as problem:
            return Preview(table_top(paths, options), problem=str(problem))
        return Preview(table_top(paths, options), plan)

    def restore(self, version: int | None, progress: Progress) -> ImportReport:
        self._store.require_current()
        with self._folder.locked():
            return self._importer().restore(version, progress)

    def last_changes(self) -> Changes:
        earlier = [self._store.entries(version) for version in self._store.versions()[1:2]]
        now = self._store.entries(self._store.require_current())
        return Changes.between(earlier[0] if earlier else {}, now)

    def _with_settings(self, options: ReadOptions) -> ReadOptions:
        return replace(options, publication=self._folder.settings().publication)

    def _importer(self) -> Importer:
        return Importer(self._folder, self._store)
