"""Translating a text or a document, and correcting the drafts."""

from pathlib import Path
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Form, HTTPException, Response, UploadFile

from wordkin.corpus.pairs import Pair
from wordkin.errors import WordkinError
from wordkin.formats.documents import Document, open_document
from wordkin.progress import Progress
from wordkin.translation.desk import Way, has_words
from wordkin.translation.results import TranslatedLine
from wordkin.web.rendering import Paged, at_own_address, go_to, page
from wordkin.web.transfers import download, reading_text
from wordkin.web.visits import Anyone, Editor, Visit, within_limit

LINES_A_PAGE = 25

router = APIRouter(prefix="/translate")
Field = Annotated[str, Form()]


class _Work(NamedTuple):
    document: Document
    way: Way
    lines: list[TranslatedLine]


@router.get("")
def translate_page(visit: Anyone, pair: str = "", text: str = "") -> Response:
    ways = visit.ways()
    if not ways:
        return page(visit, "translate.html", ways=ways)
    way, lines, problem = visit.way(pair), [], ""
    try:
        lines = visit.translate(text, way)
    except WordkinError as error:
        problem = str(error)
    return page(
        visit,
        "translate.html",
        400 if problem else 200,
        ways=ways,
        way=way,
        card=visit.project.desk.card(way),
        text=text,
        lines=list(filter(has_words, lines)),
        problem=problem,
    )


@router.post("")
def translate(visit: Anyone, pair: Field = "", text: Field = "") -> Response:
    return at_own_address("/translate", pair=pair, text=text) or translate_page(visit, pair, text)


@router.post("/memory")
def save(
    visit: Editor, pair: Field, source: Field, translation: Field = "", row: int = 0
) -> Response:
    way = visit.way(pair)
    visit.project.memory.save(Pair(*map(within_limit, (source, translation))), way.direction)
    line = TranslatedLine(source, translation.strip(), "memory", 1)
    return page(visit, "saved.html", way=way, line=line, row=row)


@router.get("/corrections")
def corrections(visit: Editor, pair: str = "") -> Response:
    way, desk = visit.way(pair), visit.project.desk
    name = f"corrections {way.direction}"
    return download(name, ".tmx", lambda path: desk.write_tmx(None, way, path))


@router.post("/documents")
def upload(visit: Editor, pair: Field, file: UploadFile) -> Response:
    way, uploads = visit.way(pair), visit.site.uploads
    (path,) = uploads.folder(uploads.keep([file])).iterdir()

    def work(progress: Progress) -> _Work:
        with reading_text(path):
            document = open_document(path)
        lines = visit.project.desk.drafts(document.segments, way, progress=progress)
        return _Work(document, way, lines)

    then = "/translate/documents/{job}"
    return go_to(f"/jobs/{visit.site.jobs.start('Translating', work, '/translate', then).id}")


@router.get("/documents/{key}")
def document_page(visit: Editor, key: str, at: int = 1) -> Response:
    (document, way, lines), desk = _work(visit, key), visit.project.desk
    lines = desk.current(list(filter(has_words, lines)), way)
    paged = Paged.of(lines, at, LINES_A_PAGE)
    return page(
        visit,
        "document.html",
        name=document.path.name,
        way=way,
        card=desk.card(way),
        paged=paged,
        lines=desk.with_matches(paged.items, way),
    )


@router.get("/documents/{key}/translation")
def translated_document(visit: Editor, key: str) -> Response:
    document, way, lines = _work(visit, key)

    def write(path: Path) -> None:
        visit.project.desk.write_document(document, lines, way, path)

    # Text and subtitles have no other place to say so.
    mark = "" if visit.project.desk.is_finished(lines, way) else "draft, "
    name = f"{document.path.stem} ({mark}{way.direction.target})"
    return download(name, document.path.suffix, write)


@router.get("/documents/{key}/tmx")
def document_tmx(visit: Editor, key: str) -> Response:
    (document, way, lines), desk = _work(visit, key), visit.project.desk
    return download(document.path.stem, ".tmx", lambda path: desk.write_tmx(lines, way, path))


def _work(visit: Visit, key: str) -> _Work:
    job = visit.site.jobs.get(key)
    if job and isinstance(job.result, _Work):
        return job.result
    raise HTTPException(
        404, "That document is no longer open. Upload it again: what you saved will be there."
    )
