"""The web app: its routes, behind the guards."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from wordkin.errors import WordkinError
from wordkin.project import Project
from wordkin.web import api
from wordkin.web.guards import Access, Guards
from wordkin.web.jobs import in_words
from wordkin.web.pages import dictionary, editor, importing, reader, review, topics, translate
from wordkin.web.rendering import STATIC, STATIC_FILES, error_page
from wordkin.web.visits import Site, Visit

PAGES = dictionary, reader, topics, translate, review, importing, editor

# Windows may know scripts as plain text, and browsers then refuse to run them.
mimetypes.add_type("text/javascript", ".js")


def create_app(project: Project, access: Access | None = None) -> FastAPI:
    site = Site(project, access or Access())

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        site.uploads.clear()

    # FastAPI's own documentation pages load scripts from the internet.
    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.state.site = site
    app.include_router(api.router)
    for pages in PAGES:
        app.include_router(pages.router, include_in_schema=False)
    app.mount(STATIC, StaticFiles(directory=STATIC_FILES))
    for kind in WordkinError, OSError, HTTPException, RequestValidationError:
        app.add_exception_handler(kind, _explain)
    app.add_middleware(Guards, access=site.access)
    return app


def _explain(request: Request, error: Exception) -> Response:
    visit = Visit(request)
    status, message = 400, visit.site.uploads.without_folders(in_words(error))
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, RequestValidationError):
        message = "; ".join(f"{each['loc'][-1]}: {each['msg']}" for each in error.errors())
    elif isinstance(error, OSError):
        status = 500
    if request.url.path.startswith("/api/"):
        return JSONResponse({"error": message}, status)
    return error_page(visit, status, message)
