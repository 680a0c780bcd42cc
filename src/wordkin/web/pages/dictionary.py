"""Searching, browsing, and each entry's page."""

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import FileResponse

from wordkin.web.rendering import Paged, page
from wordkin.web.visits import NEEDS_DICTIONARY, Anyone

HITS_SHOWN = 20
ENTRIES_A_PAGE = 50

router = APIRouter()


@router.get("/")
def dictionary_page(
    visit: Anyone, q: str = "", letter: str = "", word_class: str = "", topic: str = "", at: int = 1
) -> Response:
    if not visit.project.versions():
        return page(visit, "empty.html")
    results = listed = None
    if q.strip():
        results = visit.search(q, HITS_SHOWN, word_class, topic)
    elif letter or word_class or topic:
        listed = Paged.of(visit.catalogue.select(letter, word_class, topic), at, ENTRIES_A_PAGE)
    return page(
        visit,
        "dictionary.html",
        catalogue=visit.catalogue,
        asked={"q": q, "letter": letter, "word_class": word_class, "topic": topic},
        results=results,
        listed=listed,
    )


@router.get("/entries/{entry_id}", dependencies=[NEEDS_DICTIONARY])
def entry_page(visit: Anyone, entry_id: int) -> Response:
    entry = visit.entry(entry_id)
    return page(
        visit,
        "entry.html",
        catalogue=visit.catalogue,
        asked={},
        entry=entry,
        entry_id=entry_id,
        recordings=visit.project.recordings(entry),
        parts=visit.reader.parts(entry.headword),
        sentences=visit.sentences(entry),
        related=visit.project.related(entry_id),
    )


@router.get("/entries/{entry_id}/recordings/{number}", dependencies=[NEEDS_DICTIONARY])
def recording(visit: Anyone, entry_id: int, number: int) -> Response:
    recordings = visit.project.recordings(visit.entry(entry_id))
    if number not in range(len(recordings)):
        raise HTTPException(404, "There is no such recording.")
    return FileResponse(recordings[number])
