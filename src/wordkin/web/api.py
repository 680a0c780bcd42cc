"""The JSON API, and its OpenAPI description."""

from functools import partial
from typing import Annotated, Any

import msgspec
from anyio import to_thread
from fastapi import APIRouter, Body, Query, Response
from fastapi.openapi.utils import get_openapi

from wordkin.lexicon.entries import Entry
from wordkin.orthography.transliteration import ScriptName
from wordkin.reading.results import Reading
from wordkin.review.decisions import Kind
from wordkin.review.questions import Question
from wordkin.review.service import Decision
from wordkin.search.results import ResultsJson
from wordkin.topics.results import Island
from wordkin.translation.results import TranslatedLine
from wordkin.web.visits import NEEDS_DICTIONARY, Anyone, Editor

MOST_HITS = 1000
ABOUT = (
    "Without the editor's cookie, which the editor's link sets, answers hold public entries only "
    "and nothing can be changed."
)

router = APIRouter()
_SCHEMAS = "#/components/schemas/{name}"
_components: dict[str, Any] = {}
Text = Annotated[str, Body(embed=True)]


class Problem(msgspec.Struct):
    error: str


def _answers(kind: object) -> dict[int | str, dict[str, Any]]:
    """Describe a route's answers. FastAPI cannot do so for msgspec's types."""
    (good, bad), components = msgspec.json.schema_components([kind, Problem], ref_template=_SCHEMAS)
    _components.update(components)
    return {
        200: {"content": {"application/json": {"schema": good}}},
        "4XX": {"description": "Refused", "content": {"application/json": {"schema": bad}}},
    }


def _json(value: object) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json")


@router.get("/api/search", responses=_answers(ResultsJson))
async def search(
    visit: Anyone,
    q: str = "",
    limit: Annotated[int, Query(ge=1, le=MOST_HITS)] = 10,
    word_class: str = "",
    topic: str = "",
) -> Response:
    """The same JSON as `wordkin search --json`."""
    find = partial(visit.search, q, limit, word_class, topic)
    return _json((await to_thread.run_sync(find, limiter=visit.site.search_turns)).as_json())


@router.get("/api/entries/{entry_id}", responses=_answers(Entry))
def entry(visit: Anyone, entry_id: int) -> Response:
    """One entry, by the id that search gives."""
    return _json(visit.entry(entry_id))


@router.get("/api/map", responses=_answers(list[Island]), dependencies=[NEEDS_DICTIONARY])
def word_map(visit: Anyone, script: ScriptName | None = None) -> Response:
    """The public senses, laid out by meaning in islands. `script` respells the headwords."""
    islands = visit.site.map.get()
    if script:
        write = partial(visit.site.scripts.get().write, script=script)
        islands = [island.respelled(write) for island in islands]
    return _json(islands)


@router.post("/api/read", responses=_answers(Reading), dependencies=[NEEDS_DICTIONARY])
def read(visit: Anyone, text: Text) -> Response:
    """A text's words, cut into morphs and glossed from the dictionary."""
    return _json(visit.read(text))


@router.post("/api/translate", responses=_answers(list[TranslatedLine]))
def translate(visit: Anyone, text: Text, pair: Text = "") -> Response:
    """One answer for each line. A visitor gets drafts only, and only if the project allows it."""
    return _json(visit.translate(text, visit.way(pair)))


@router.get("/api/review/{kind}", responses=_answers(list[Question]))
def questions(visit: Editor, kind: Kind) -> Response:
    """What waits for the editor's decision."""
    return _json(visit.project.review.questions(kind))


@router.post("/api/suggestions/{suggestion_id}", responses=_answers(None))
def decide(
    visit: Editor,
    suggestion_id: int,
    decision: Annotated[Decision, Body()],
    value: Annotated[str, Body(description="The right answer, for `correct`.")] = "",
) -> Response:
    """The editor's decision. It is on the disk before the answer is sent."""
    visit.project.review.answer(suggestion_id, decision, value)
    return _json(None)


@router.get("/openapi.json", include_in_schema=False)
def description() -> Response:
    described = get_openapi(title="wordkin", version="1", description=ABOUT, routes=router.routes)
    described["components"]["schemas"] |= _components
    return _json(described)
