"""Becoming the editor and a visitor again, and watching the editor's long jobs."""

from fastapi import APIRouter, HTTPException, Response

from wordkin.web.guards import cookie_name
from wordkin.web.rendering import go_to, page
from wordkin.web.visits import Anyone, Editor

router = APIRouter()


@router.get("/editor")
def enter(visit: Anyone, key: str = "") -> Response:
    """Move the secret out of the address bar, into a cookie that no script can read."""
    if not visit.site.access.is_secret(key):
        raise HTTPException(
            403, "This is not the editor's link. wordkin prints a new one each time it starts."
        )
    response = go_to("/")
    response.set_cookie(cookie_name(visit.request, "editor"), key, httponly=True, samesite="lax")
    return response


@router.post("/editor/leave")
def leave(visit: Anyone) -> Response:
    response = go_to("/")
    response.delete_cookie(cookie_name(visit.request, "editor"))
    return response


@router.get("/jobs/{key}")
def job_page(visit: Editor, key: str) -> Response:
    job = visit.site.jobs.get(key)
    if not job:
        raise HTTPException(404, "wordkin no longer knows of that work. Start it again.")
    if job.finished and not job.problem:
        return go_to(job.then)
    return page(visit, "job.html", job=job, problem=visit.site.uploads.without_folders(job.problem))
