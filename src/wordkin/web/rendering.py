"""Turning a template into a page, in the script that the person has chosen."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar, cast, get_args
from urllib.parse import urlencode

from fastapi import Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup, escape

from wordkin.errors import plural
from wordkin.formats.languages import language_key
from wordkin.lexicon.entries import SAMPLE_LABEL, About
from wordkin.orthography.transliteration import ScriptName
from wordkin.search.searcher import LONGEST_QUERY
from wordkin.translation.results import DRAFT_NOTICE
from wordkin.web.guards import cookie_name
from wordkin.web.visits import Visit

T = TypeVar("T")

STATIC_FILES = Path(__file__).with_name("static")
# Their address changes when they do, so browsers may keep them.
STATIC = f"/static/{max(int(file.stat().st_mtime) for file in STATIC_FILES.iterdir())}"
LONGEST_ADDRESS = 8000
YEAR = 365 * 24 * 3600


@dataclass(frozen=True)
class Paged(Generic[T]):
    """One page of a long list."""

    items: Sequence[T]
    number: int
    last: int
    total: int

    @classmethod
    def of(cls, everything: Sequence[T], number: int, size: int) -> "Paged[T]":
        last = max(-(-len(everything) // size), 1)
        number = min(max(number, 1), last)
        return cls(everything[(number - 1) * size : number * size], number, last, len(everything))


def address(path: str, /, **parameters: object) -> str:
    """Parameters that are empty are left out."""
    query = urlencode({name: value for name, value in parameters.items() if value})
    return f"{path}?{query}" if query else path


def go_to(path: str, /, **parameters: object) -> Response:
    return RedirectResponse(address(path, **parameters), 303)


def at_own_address(path: str, text: str, **parameters: object) -> Response | None:
    """A posted text that fits in an address gets one, which can be kept or sent to a class."""
    parameters["text"] = text.replace("\r\n", "\n")
    return (
        go_to(path, **parameters) if len(address(path, **parameters)) <= LONGEST_ADDRESS else None
    )


def page(visit: Visit, template: str, status: int = 200, **context: object) -> Response:
    request, about, scripts = visit.request, visit.project.about, visit.site.scripts.get()
    cookie, asked = cookie_name(request, "script"), request.query_params.get("script")
    chosen = [each for each in (asked, request.cookies.get(cookie)) if each in get_args(ScriptName)]
    script = cast(ScriptName, chosen[0]) if chosen and scripts.has_two else scripts.own
    common = {
        "about": about,
        "language": language_key(about.language),
        "scripts": scripts,
        "translates": visit.sees_drafts,
        "script": script,
        # In its own script, the dictionary's spelling is never touched.
        "spelled": str if script == scripts.own else partial(scripts.write, script=script),
    }
    response = _rendered(visit, template, status, common | context)
    if asked == script:
        response.set_cookie(cookie, script, max_age=YEAR, httponly=True, samesite="lax")
    return response


def error_page(visit: Visit, status: int, message: str) -> Response:
    """With as little of the project as can be, since the project may be what is wrong."""
    context = {"about": About(), "message": message, "translates": visit.is_editor}
    return _rendered(visit, "error.html", status, context)


def _rendered(visit: Visit, template: str, status: int, context: dict[str, object]) -> Response:
    url = visit.request.url

    def here(**changes: object) -> str:
        return address(url.path, **{**visit.request.query_params, **changes})

    common = {"visit": visit, "here": here}
    return HTMLResponse(_templates.get_template(template).render(common | context), status)


def _with_commands(message: str) -> Markup:
    """Messages mark a command with backquotes."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(message))))


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {
    "with_commands": _with_commands,
    "counted": plural,
    "language_key": language_key,
}
_templates.globals |= {
    "address": address,
    "STATIC": STATIC,
    "DRAFT_NOTICE": DRAFT_NOTICE,
    "SAMPLE_LABEL": SAMPLE_LABEL,
    "LONGEST_QUERY": LONGEST_QUERY,
}
