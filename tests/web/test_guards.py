"""Who may do what."""

import re

import pytest
from fastapi.testclient import TestClient

from wordkin.web import api, guards
from wordkin.web.app import PAGES
from wordkin.web.guards import Access

OPEN_TO_VISITORS = {"/reader", "/api/read", "/editor/leave"}


def test_the_link_becomes_a_cookie_and_leaves_the_address(visitor, access):
    assert visitor.get("/editor?key=wróng").status_code == 403
    entered = visitor.get(f"/editor?key={access.secret}", follow_redirects=False)
    assert entered.headers["location"] == "/"
    assert {"HttpOnly", "SameSite=lax"} <= set(entered.headers["set-cookie"].split("; "))
    assert access.secret not in visitor.get("/import").text
    assert visitor.get("/import").status_code == 200
    visitor.post("/editor/leave")
    assert visitor.get("/import").status_code == 403


def routes():
    """Every route's method and path, with 1 for each parameter."""
    return [
        (method, re.sub("{.*?}", "1", route.path))
        for module in (api, *PAGES)
        for route in module.router.routes
        for method in route.methods
    ]


def test_a_visitor_can_change_nothing_and_open_none_of_the_editors_pages(visitor):
    editors = ("/review", "/import", "/jobs", "/translate", "/api/review")
    refused = [
        (method, path)
        for method, path in routes()
        if (method == "POST" and path not in OPEN_TO_VISITORS) or path.startswith(editors)
    ]
    assert len(refused) > 20
    answers = {each: visitor.request(*each, json={"text": "a"}).status_code for each in refused}
    assert answers == dict.fromkeys(refused, 403)


@pytest.mark.parametrize("settings", ["", "[visitors]\nsentences = true"])
def test_no_page_gives_a_visitor_a_restricted_word(project, visitor, editor, settings):
    (project.folder / "wordkin.toml").write_text(settings, "utf-8")
    addresses = ["/", "/?q=mask", "/?letter=g", "/?word_class=N", "/entries/3", "/entries/5"]
    addresses += ["/api/search?q=mask", "/api/entries/3"]
    for address in addresses:  # the editor goes first, to fill whatever is kept between requests
        assert re.search("guguri|secretive", editor.get(address).text)
    addresses += ["/topics", "/api/map", "/topics/list?topic=masks", "/topics/islands/0"]
    for address in addresses:
        assert not re.search("guguri|secretive", visitor.get(address).text)
    assert re.search("secretive.*Restricted", editor.get("/reader?text=gugurivuk").text, re.DOTALL)
    assert "secretive" not in visitor.get("/reader?text=gugurivuk").text
    assert ("ruvi ruvi nagu" in visitor.get("/entries/5").text) == bool(settings)
    assert ("The wolf is here" in visitor.get("/entries/6").text) == bool(settings)


@pytest.mark.parametrize(
    ("listening", "host", "is_own"),
    [
        ("127.0.0.1", "localhost:8000", True),
        ("127.0.0.1", "[::1]:8000", True),
        ("127.0.0.1", "192.0.2.7", False),
        ("127.0.0.1", "localhost.other.example", False),
        ("127.0.0.1", "[", False),
        ("0.0.0.0", "192.0.2.7:8000", True),
        ("0.0.0.0", "other.example", False),
        ("school.example", "SCHOOL.example:8000", True),
    ],
)
def test_the_names_that_the_server_answers_to(listening, host, is_own):
    assert Access(listening).is_own_host(host) is is_own


def test_another_host_name_is_refused(visitor):
    assert visitor.get("/api/search?q=dog", headers={"host": "other.example"}).status_code == 400


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"origin": "http://other.example"}, 403),
        ({"origin": "http://localhost:9"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "same-site"}, 403),
        ({"origin": "http://localhost"}, 200),
        ({"sec-fetch-site": "same-origin"}, 200),
    ],
)
def test_only_its_own_pages_may_write(project, editor, headers, status):
    fields = {"pair": "iku-en", "source": "ruvi", "translation": "Toy"}
    assert editor.post("/translate/memory", data=fields, headers=headers).status_code == status
    assert project.memory.origins() == {"corrections": 2 if status == 200 else 1}


@pytest.mark.parametrize("is_length_stated", [True, False])
def test_sizes_are_limited(visitor, editor, monkeypatch, is_length_stated):
    monkeypatch.setattr(guards, "LARGEST_UPLOAD", 3 * guards.LARGEST_REQUEST)

    def status(client: TestClient, path, megabytes):
        start = b'--b\r\nContent-Disposition: form-data; name="files"; filename="a.csv"\r\n\r\n'
        body = start + b"a" * megabytes * guards.LARGEST_REQUEST + b"\r\n--b--\r\n"
        return client.post(
            path,
            content=body if is_length_stated else iter([body]),
            headers={"content-type": "multipart/form-data; boundary=b"},
            follow_redirects=False,
        ).status_code

    assert status(editor, "/import", 2) == 303
    assert status(editor, "/import", 3) == 413
    assert status(visitor, "/reader", 1) == 413
