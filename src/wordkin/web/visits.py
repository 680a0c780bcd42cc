"""What the server keeps between requests, and what one request may see of the project."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, Annotated

from anyio import CapacityLimiter
from fastapi import Depends, HTTPException, Request

from wordkin.browsing import Catalogue
from wordkin.cores import usable_cores
from wordkin.errors import WordkinError
from wordkin.formats.languages import language_key
from wordkin.kept import Kept
from wordkin.lexicon.entries import Entry
from wordkin.project import Project
from wordkin.reading.results import Reading, Sentence
from wordkin.search.results import Results
from wordkin.translation.desk import Way
from wordkin.translation.results import TranslatedLine
from wordkin.web.guards import Access
from wordkin.web.jobs import Jobs
from wordkin.web.transfers import Uploads

if TYPE_CHECKING:
    from wordkin.reading.reader import Reader

LONGEST_TEXT = 20_000  # characters to read or translate at once


class Site:
    def __init__(self, project: Project, access: Access) -> None:
        self.project: Project = project
        self.access = access
        self.jobs = Jobs()
        self.uploads = Uploads()
        # More searches at once than there are cores would only queue for the interpreter.
        self.search_turns = CapacityLimiter(usable_cores())
        # A review changes the edition at every click, but no headword.
        self.scripts = Kept(project.scripts, lambda: (project.versions(), project.settings))
        self.map = Kept(lambda: project.topics.map(), project.edition)
        self.readers = {
            whole: Kept(partial(project.reader, include_restricted=whole), self._reader_stamp)
            for whole in (False, True)
        }

    def _reader_stamp(self) -> object:
        segmentation = self.project.segmentation
        return self.project.edition(), segmentation.exists() and segmentation.card().files


class Visit:
    """Routes reach the project's words through this, which knows who is asking."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.site: Site = request.app.state.site
        self.project: Project = self.site.project
        self.is_editor: bool = request.state.is_editor

    @cached_property
    def catalogue(self) -> Catalogue:
        """One for the whole request, even if an import ends during it."""
        return self.project.catalogue(include_restricted=self.is_editor)

    @property
    def reader(self) -> "Reader":
        return self.site.readers[self.is_editor].get()

    @property
    def sees_sentences(self) -> bool:
        return self.is_editor or self.project.settings.visitors.sentences

    @property
    def sees_drafts(self) -> bool:
        return self.is_editor or self.project.settings.visitors.drafts

    def search(self, query: str, limit: int, word_class: str, topic: str) -> Results:
        return self.project.search(
            query, limit, word_class=word_class, topic=topic, include_restricted=self.is_editor
        )

    def entry(self, entry_id: int) -> Entry:
        if entry := self.project.entry(entry_id, include_restricted=self.is_editor):
            return entry
        raise HTTPException(404, "There is no such entry.")

    def sentences(self, entry: Entry) -> list[Sentence]:
        if not self.sees_sentences:
            return []
        project, hidden = self.project, frozenset[str]() if self.is_editor else None
        return project.texts.sentences_with(
            entry, project.orthography, project.about.language, hidden=hidden
        )

    def read(self, text: str) -> Reading:
        return self.reader.read(within_limit(text))

    def ways(self) -> list[Way]:
        """The memory is the editor's, so a visitor can translate only where there is a model."""
        if not self.sees_drafts:
            raise HTTPException(403, "Only the editor can translate in this project.")
        return self.project.desk.ways(with_memory=self.is_editor)

    def way(self, code: str) -> Way:
        """The first, if no code is given. `iu-en` is as good as `iku-eng`."""
        for way in self.ways():
            if not code or _keys(code) == _keys(way.code):
                return way
        raise HTTPException(404, "There is no translator for those languages.")

    def translate(self, text: str, way: Way) -> list[TranslatedLine]:
        desk, lines = self.project.desk, within_limit(text).splitlines()
        if self.is_editor:
            return desk.with_matches(desk.drafts(lines, way), way) if lines else []
        if self.project.translation.is_stale(str(way.direction)):
            raise WordkinError("The editor must train this translator again before it is used.")
        return desk.drafts(lines, way, with_memory=False)


def within_limit(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise WordkinError(
            f"A text may have at most {LONGEST_TEXT:,} characters here, and this one has "
            f"{len(text):,}. Take it a part at a time."
        )
    return text.encode(errors="replace").decode()  # JSON can hold half of a character


def _keys(code: str) -> list[str]:
    return [language_key(part) for part in code.split("-")]


async def _visit(request: Request) -> Visit:
    return Visit(request)


async def _editors_visit(request: Request) -> Visit:
    if not request.state.is_editor:
        raise HTTPException(
            403, "Only the editor can do this. Open the editor's link, which wordkin printed."
        )
    return Visit(request)


def _check_dictionary(request: Request) -> None:
    if not Visit(request).project.versions():
        raise HTTPException(404, "There is no dictionary here yet. The editor can import one.")


Anyone = Annotated[Visit, Depends(_visit)]
Editor = Annotated[Visit, Depends(_editors_visit)]
NEEDS_DICTIONARY = Depends(_check_dictionary)
