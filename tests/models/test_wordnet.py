import hashlib
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from wordkin.models import downloads, wordnet

# A toy WordNet of one noun.
FILES = dict.fromkeys(wordnet.FILES, "") | {
    "index.noun": "  1 licence text\nzib n 1 0 1 0 00000000\n",
    "data.noun": '00000000 05 n 01 zib 0 000 | a toy beast that builds dams; "a zib swam"\n',
    "noun.exc": "zeeb zib\n",
}


@pytest.fixture
def nothing_installed(monkeypatch, tmp_path):
    monkeypatch.setattr(wordnet, "INSTALLED", ())
    monkeypatch.delenv("WNSEARCHDIR", raising=False)
    monkeypatch.setattr(downloads, "cache_folder", lambda: tmp_path / "cache")


@pytest.fixture
def publish(monkeypatch, tmp_path, nothing_installed):
    """Point the download at a server of our own, which has the file once this is called."""
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setattr(wordnet, "URL", f"http://127.0.0.1:{server.server_port}/wordnet.zip")

    def publish():
        path = tmp_path / "wordnet.zip"
        with zipfile.ZipFile(path, "w") as archive:
            for name, text in FILES.items():
                archive.writestr(f"wordnet/{name}", text)
        monkeypatch.setattr(wordnet, "CHECKSUM", hashlib.sha256(path.read_bytes()).hexdigest())
        return path

    yield publish
    server.shutdown()
    server.server_close()


def test_it_is_downloaded_once(publish):
    published = publish()
    assert wordnet.find_wordnet().synsets("zib", "noun", 3) == [
        (["zib"], "animal", "a toy beast that builds dams")
    ]
    published.unlink()
    found = wordnet.find_wordnet()
    assert [found.lemma(form, "noun") for form in ("zibs", "zeeb", "zob")] == ["zib", "zib", None]


def test_a_wrong_download_is_not_used(publish):
    publish().write_bytes(b"something else")
    assert wordnet.find_wordnet() is None


def test_search_works_without_it_and_the_next_import_picks_it_up(publish, make_project, caplog):
    words = "headword,definition\ntoy1,zib\ntoy2,stone wall\n"
    project = make_project(words)
    assert project.search("rock").hits[0].headword == "toy2"
    assert [record.message.count("\n") for record in caplog.records] == [0]
    assert "wordnet-base" in caplog.text
    assert project.search("beast that builds dams").hits[0].headword == "toy2"

    publish()
    make_project(words)
    assert project.search("beast that builds dams").hits[0].headword == "toy1"
