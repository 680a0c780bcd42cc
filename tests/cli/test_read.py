"""`wordkin read` and `wordkin texts`. The words are toy strings."""

import json

import pytest
from typer.testing import CliRunner

from wordkin import Project
from wordkin.cli import app
from wordkin.errors import WordkinError

WORDS = "word,meaning,access\nkatuq,<b>drum</b>,\nlupa,lake,\nzozu,hidden name,private\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "wordkin.toml").write_text('terms = "Ask first."\n', "utf-8")
    (folder / "words.csv").write_text(WORDS, "utf-8")
    Project(folder).import_files(folder / "words.csv")
    return folder


@pytest.fixture
def run(folder):
    def run(*arguments, stdin=""):
        command = [*map(str, arguments), "-p", str(folder)]
        return CliRunner().invoke(app, command, input=stdin, catch_exceptions=False)

    return run


def test_glosses_stand_under_their_words(run):
    done = run("read", stdin="Katuq zozu, lupa.\n")
    assert "Katuq         zozu   lupa\n<b>drum</b>   ?      lake\n" in done.stdout
    assert "Terms of use: Ask first." in done.stdout
    assert "Only whole words" in done.stderr
    assert "hidden name" in run("read", "--include-restricted", stdin="zozu").stdout


def test_json_has_an_object_for_each_line_and_then_a_summary(run, write):
    done = run("read", write("lupa zozu\n\n", "text.txt"), "--json")
    first, empty, summary = map(json.loads, done.stdout.splitlines())
    assert [word["morphs"][0]["gloss"] for word in first["words"]] == ["lake", ""]
    assert empty == {"text": "", "words": []}
    assert summary["unknown_words"] == [{"text": "zozu", "count": 1}]
    assert (summary["segmented"], summary["terms"]) == (False, "Ask first.")


def test_the_page_keeps_text_as_text_and_restricted_entries_out(run, write, tmp_path):
    text = write("katuq <script>zozu</script>", "text.txt")
    run("read", text, "--html", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "&lt;b&gt;drum" in page and "Ask first." in page and "Unknown words" in page
    assert "<script" not in page and "hidden name" not in page
    with pytest.raises(WordkinError, match=r"ends in \.html"):
        run("read", text, "--html", text)


def test_texts_are_added_listed_and_removed(run, write):
    run("texts", "add", write("katuq lupa", "story.txt"))
    assert json.loads(run("texts", "list", "--json").stdout) == {"name": "story", "words": 2}
    run("texts", "remove", "story")
    assert "no texts" in run("texts", "list").stderr
