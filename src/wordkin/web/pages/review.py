"""Working through the machine's suggestions, one at a time."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from wordkin.errors import WordkinError
from wordkin.progress import Progress
from wordkin.review.decisions import Kind
from wordkin.review.service import Decision
from wordkin.web.rendering import go_to, page
from wordkin.web.visits import NEEDS_DICTIONARY, Editor, Visit, within_limit

router = APIRouter(prefix="/review")


@router.get("", dependencies=[NEEDS_DICTIONARY])
def overview(visit: Editor) -> Response:
    waiting = {kind: len(visit.project.review.questions(kind)) for kind in Kind}
    has_segmenter = visit.project.segmentation.exists()
    return page(visit, "review.html", waiting=waiting, lacks_segmenter=not has_segmenter)


@router.get("/{kind}")
def question_page(visit: Editor, kind: Kind, at: int = 0, show: int | None = None) -> Response:
    """`at` counts the questions that were skipped; `show` asks for one suggestion's instead."""
    return _question_page(visit, kind, at, show)


@router.post("/{kind}")
def answer(
    visit: Editor,
    kind: Kind,
    suggestion: Annotated[int, Form()],
    decision: Annotated[Decision, Form()],
    value: Annotated[str, Form()] = "",
    at: int = 0,
) -> Response:
    try:
        visit.project.review.answer(suggestion, decision, value)
    except WordkinError as problem:
        return _question_page(visit, kind, at, suggestion, str(problem), value)
    return go_to(f"/review/{kind}", at=at, show=decision == "undo" and suggestion)


@router.post("/{kind}/suggest")
def suggest(visit: Editor, kind: Kind, text: Annotated[str, Form()] = "") -> Response:
    project, text = visit.project, within_limit(text.strip())

    def work(progress: Progress) -> None:
        match kind:
            case Kind.CLASS:
                project.classes.suggest(progress)
            case Kind.CORRECTION:
                project.classes.audit(progress)
            case Kind.TOPIC:
                project.topics.suggest(progress=progress)
            case Kind.MORPHS:
                project.suggest_morphs(text)

    job = visit.site.jobs.start("Making suggestions", work, "/review", f"/review/{kind}")
    return go_to(f"/jobs/{job.id}")


def _question_page(
    visit: Visit, kind: Kind, at: int, show: int | None, problem: str = "", typed: str = ""
) -> Response:
    review = visit.project.review
    questions = review.questions(kind)
    asked_for = (n for n, each in enumerate(questions) if show in (each.id, *each.others))
    at = next(asked_for, at if at in range(len(questions)) else 0)
    labels: list[str] = []
    if kind is not Kind.MORPHS:
        labels = [*(visit.catalogue.topics if kind is Kind.TOPIC else visit.catalogue.classes)]
    return page(
        visit,
        "question.html",
        400 if problem else 200,
        kind=kind,
        question=questions[at] if questions else None,
        at=at,
        waiting=len(questions),
        latest=review.latest(kind),
        labels=labels,
        problem=problem,
        typed=typed,
    )
