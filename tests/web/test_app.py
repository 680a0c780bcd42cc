"""The pages and the API, without a browser."""

import json
import re
import shutil
from threading import Event

import pytest

from wordkin.lexicon.entries import Place
from wordkin.review.decisions import Kind


def uploaded(editor, **files):
    parts = [("files", (name.replace("_", "."), content)) for name, content in files.items()]
    return editor.post("/import", files=parts)


def test_the_three_faces_agree(project, visitor, editor, wordkin):
    printed = wordkin("search", "a mask", "--limit", 3, "--json", "-p", project.folder).stdout
    served = editor.get("/api/search?q=a mask&limit=3").json()
    assert served == json.loads(printed)
    assert served["hits"][0].keys() >= {"headword", "definition", "word_class", "match", "score"}
    assert visitor.get("/api/search?q=a mask").json() == project.search("a mask").as_json()


@pytest.mark.parametrize(
    "address",
    [
        "/?q=cat",
        '/?q="><script>',
        "/?topic=<script>",
        "/entries/4",
        "/reader?text=<script>",
        "/topics/list?topic=animals",
        "/translate?text=<script>",
    ],
)
def test_text_stays_text(editor, address):
    response = editor.get(address)
    assert "&lt;script&gt;" in response.text
    assert "<script>" not in response.text
    assert "default-src 'self'" in response.headers["content-security-policy"]


def test_an_entry_has_its_own_fields_and_its_recording(visitor):
    assert "<dt>speaker</dt><dd>toy speaker</dd>" in visitor.get("/entries/1").text
    assert visitor.get("/entries/1/recordings/0").content == b"sound"


def test_bad_requests_are_explained(editor):
    for address, status, message in [
        ("/api/search?q=dog&limit=0", 400, "limit"),
        ("/api/search?q=" + "a" * 1001, 400, "at most 1,000"),
        ("/reader?text=" + "a" * 20_001, 400, "at most 20,000"),
        ("/translate?text=" + "a" * 20_001, 400, "at most 20,000"),
        ("/translate?pair=iku-zzz", 404, "no translator"),
        ("/entries/" + "9" * 30, 404, "no such entry"),
        ("/entries/1/recordings/-1", 404, "no such recording"),
        ("/topics/islands/-1", 404, "no such island"),
        ("/import/uploads/1", 404, "Choose the file again"),
        ("/translate/documents/1", 404, "Upload it again"),
    ]:
        response = editor.get(address)
        assert (response.status_code, message in response.text) == (status, True), address[:40]
    unknown = editor.post(f"/api/suggestions/{'9' * 30}", json={"decision": "accept"})
    assert "There is no suggestion" in unknown.json()["error"]


def test_the_description_covers_the_api(visitor):
    text = visitor.get("/openapi.json").text
    described = json.loads(text)
    assert {"/api/search", "/api/read", "/api/translate"} <= described["paths"].keys()
    referred = set(re.findall('"#/components/schemas/(.+?)"', text))
    assert {"HitJson", "Entry"} <= referred <= described["components"]["schemas"].keys()


def test_a_long_text_is_read_without_an_address(visitor):
    response = visitor.post("/reader", data={"text": "papavuk " * 1100})
    assert (response.url.query, "1,100 of 1,100" in response.text) == (b"", True)


def test_decisions_through_the_api(project, editor):
    project.review.propose(Kind.CLASS, [(Place(1, 0), "V", 0.6)])
    (question,) = editor.get("/api/review/class").json()
    editor.post(f"/api/suggestions/{question['id']}", json={"decision": "correct", "value": "N"})
    assert editor.get("/api/entries/1").json()["senses"][0]["word_class"] == "N"
    assert "gałavuk" in editor.get("/?word_class=N").text


def test_a_project_can_start_in_the_page(project, editor, finished):
    shutil.rmtree(project.folder)
    assert "Import a dictionary" in editor.get("/").text
    assert "no dictionary here yet" in editor.get("/reader").text
    assert "wordkin translate train" in editor.get("/translate").text
    preview = uploaded(editor, a_csv=b"zaba,dog\nzibu,cat\n", zaba_wav=b"sound")
    assert "which column is which" in preview.text
    done = finished(editor.post(preview.url, data={"headword": 1, "definition": 2}))
    assert "It now has 2 entries" in done.text
    assert "wordkin segment train" in editor.get("/reader").text
    assert "Grouping takes at least" in editor.get("/topics").text
    failed = finished(editor.post("/review/class/suggest"))
    assert "Making suggestions did not work" in failed.text


def test_an_upload_is_known_only_by_its_own_name(editor):
    preview = editor.post("/import", files={"files": ("..\\..\\notes.pdf", b"%PDF")})
    assert "cannot tell the format of notes.pdf" in preview.text
    assert "Choose a file first" in editor.post("/import", files={"files": ("..", b"")}).text


def test_search_goes_on_during_an_import(editor, visitor, toy_words, monkeypatch, finished):
    halfway, resume = Event(), Event()

    def pause(job, stage, done, total):
        if stage == "Indexing words":
            halfway.set()
            resume.wait(30)

    monkeypatch.setattr("wordkin.web.jobs.Job.report", pause)
    preview = uploaded(editor, next_csv=toy_words.replace("dog", "puppy").encode())
    running = editor.post(preview.url)
    assert halfway.wait(30)
    assert visitor.get("/api/search?q=papavuk").json()["hits"][0]["definition"] == "dog"
    resume.set()
    assert "Changed: 1" in finished(running).text
    assert visitor.get("/api/search?q=papavuk").json()["hits"][0]["definition"] == "puppy"


def test_the_memory_alone_translates_a_document(editor, finished):
    file = {"file": ("story.txt", b"patavuk ruvi nagu\nruvi ruvi\n")}
    opened = finished(editor.post("/translate/documents", data={"pair": "iku-en"}, files=file))
    assert "wordkin translate train" in opened.text
    assert editor.get(f"{opened.url}/translation").text == "The wolf is here\nruvi ruvi\n"
    assert editor.get(f"{opened.url}/tmx").text.count("<tu>") == 1
    assert "The wolf is here" in editor.get("/translate/corrections").text


@pytest.mark.parametrize("pair", ["iku-en", "iu-eng", "IKU-EN", "en-iu-syllabics"])
def test_a_language_goes_by_any_of_its_codes(editor, pair):
    assert editor.post("/api/translate", json={"text": "ruvi", "pair": pair}).status_code == 200


@pytest.mark.parametrize(
    ("address", "field"), [("/translate/documents", "file"), ("/import/texts", "files")]
)
def test_an_upload_in_an_old_encoding_gets_advice_for_the_page(editor, finished, address, field):
    files = {field: ("old.txt", "ruvi pirá".encode("cp1252"))}
    page = finished(editor.post(address, data={"pair": "iku-en"}, files=files)).text
    assert "The letters in old.txt cannot be read" in page
    assert "--encoding" not in page
