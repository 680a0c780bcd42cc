"""A text, with each word cut into morphs and glossed."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from wordkin.errors import WordkinError
from wordkin.web.rendering import at_own_address, page
from wordkin.web.visits import NEEDS_DICTIONARY, Anyone

router = APIRouter(dependencies=[NEEDS_DICTIONARY])


@router.get("/reader")
def reader_page(visit: Anyone, text: str = "") -> Response:
    try:
        reading = visit.read(text) if text.strip() else None
    except WordkinError as problem:
        return page(visit, "reader.html", 400, text=text, problem=str(problem))
    return page(
        visit, "reader.html", text=text, reading=reading, lacks_segmenter=not visit.reader.segmented
    )


@router.post("/reader")
def read(visit: Anyone, text: Annotated[str, Form()] = "") -> Response:
    return at_own_address("/reader", text=text) or reader_page(visit, text)
