"""Uploading a dictionary, checking how it is read, importing it, and going back."""

from collections.abc import Callable
from typing import Annotated, TypedDict

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile

from wordkin.formats.table.layout import ROLES
from wordkin.importing.preview import dictionary_files
from wordkin.progress import Progress
from wordkin.web.rendering import go_to, page
from wordkin.web.transfers import reading_text
from wordkin.web.visits import NEEDS_DICTIONARY, Editor, Visit

NO_COLUMN = "|"  # in a list of columns, this names none

router = APIRouter(prefix="/import")


class Choices(TypedDict):
    add: bool
    language: str
    definition_language: str
    columns: dict[str, str]
    encoding: str


async def _choices(request: Request) -> Choices:
    """One form sends them both to the preview and to the import."""
    fields = await request.form() if request.method == "POST" else request.query_params
    given = {name: str(value).strip() for name, value in fields.items()}
    return Choices(
        add=bool(given.get("add")),
        language=given.get("language", ""),
        definition_language=given.get("definition_language", ""),
        columns={role: given[role].strip(NO_COLUMN) for role in ROLES if given.get(role)},
        encoding=given.get("encoding", ""),
    )


Chosen = Annotated[Choices, Depends(_choices)]


@router.get("")
def import_page(visit: Editor) -> Response:
    project = visit.project
    return page(visit, "import.html", versions=project.versions(), texts=project.texts.files())


@router.post("")
def upload(visit: Editor, files: list[UploadFile]) -> Response:
    return go_to(f"/import/uploads/{visit.site.uploads.keep(files)}")


@router.get("/uploads/{key}")
def preview_page(visit: Editor, key: str, choices: Chosen) -> Response:
    files = dictionary_files(visit.site.uploads.folder(key))
    preview = visit.project.preview_import(*files, **choices)
    return page(
        visit,
        "preview.html",
        names=[file.name for file in files],
        choices=choices,
        preview=preview,
        problem=visit.site.uploads.without_folders(preview.problem),
        has_dictionary=bool(visit.project.versions()),
        NO_COLUMN=NO_COLUMN,
    )


@router.post("/uploads/{key}")
def start_import(visit: Editor, key: str, choices: Chosen) -> Response:
    files = dictionary_files(visit.site.uploads.folder(key))
    return _changing(
        visit,
        "Importing the dictionary",
        lambda progress: visit.project.import_files(*files, **choices, progress=progress),
    )


@router.post("/restore")
def restore(visit: Editor, version: Annotated[int, Form()]) -> Response:
    return _changing(visit, "Going back", lambda progress: visit.project.restore(version, progress))


@router.get("/changes", dependencies=[NEEDS_DICTIONARY])
def changes_page(visit: Editor, job: str = "") -> Response:
    done, project = visit.site.jobs.get(job), visit.project
    report = done.result if done else None
    return page(
        visit, "changes.html", report=report, changes=project.changes(), versions=project.versions()
    )


@router.post("/texts")
def add_texts(visit: Editor, files: list[UploadFile]) -> Response:
    uploads = visit.site.uploads
    for file in sorted(uploads.folder(uploads.keep(files)).iterdir()):
        with reading_text(file):
            visit.project.texts.add(file)
    return go_to("/import#texts")


def _changing(visit: Visit, title: str, work: Callable[[Progress], object]) -> Response:
    job = visit.site.jobs.start(title, work, "/import", "/import/changes?job={job}")
    return go_to(f"/jobs/{job.id}")
