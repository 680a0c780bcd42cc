"""The command line, run as a user runs it. Headwords are toy strings, but for the demo's."""

import errno
import json
import logging
import os
import re
import socket
import subprocess
import sys
from importlib.metadata import version

import pytest

from wordkin import cli
from wordkin.lexicon.entries import SAMPLE_LABEL

WORDS = "Zabic,Sense\nzaba,dog\n-zupo,\x1b[2Jplural [bold]\n,lost\n"
COLUMNS = ["--column", "headword=Zabic", "--column", "definition=Sense"]


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_import_search_and_restore(wordkin, write):
    imported = wordkin("import", write(WORDS), *COLUMNS)
    assert "row 4" in imported.stdout
    assert "2 added, 0 changed, 0 removed" in imported.stdout
    assert "Encoding" in imported.stderr
    assert lines(wordkin("info", "--json"))[0].items() >= {"entries": 2, "senses": 2}.items()

    found = lines(wordkin("search", "-", "--json", stdin="\ufeffpuppy\r\n\nzzqxv\nzaba\n"))
    assert [each["query"] for each in found] == ["puppy", "", "zzqxv", "zaba"]
    assert [len(each["hits"]) for each in found] == [2, 0, 0, 1]
    assert wordkin("search", "-zupo").stdout == "-zupo  [this word]\n     [2Jplural [bold]\n"

    assert "`wordkin restore`" in wordkin("import", write("word,meaning\nwovo,moon\n")).stdout
    assert "2 added, 0 changed, 1 removed" in wordkin("restore").stdout
    assert wordkin("browse", "Z").stdout == "z\n  zaba\n  -zupo\n"
    assert "Restricted entries left out: 0" in wordkin("export", "out.csv").stdout


def test_evaluate_search(make_project, wordkin, write):
    folder = make_project("word,meaning\nzaba,dog\nzibu,cat\n").folder
    queries = write("query\twanted\ndog\tzaba | kuxu\ncat\tzaba\nzzqxv\tzobu\n", "queries.tsv")
    (scores,) = lines(wordkin("evaluate", "search", queries, "-p", folder, "--json"))
    assert (scores["ranks"]["mrr"]["value"], scores["ranks"]["median_rank"]) == (0.5, 2)
    assert scores["no_hits"]["value"] == pytest.approx(1 / 3)
    shown = wordkin("evaluate", "search", queries, "-p", folder)
    assert "Accuracy at 100  0.667" in shown.stdout
    assert 'count as missed: 1, such as "zzqxv" (zobu)' in shown.stderr


def test_the_demo_is_labelled_wherever_it_is_shown(wordkin, tmp_path):
    shown = wordkin("demo").stdout
    assert SAMPLE_LABEL in shown
    assert all(word in shown for word in ("walrus", "sleep", "house", "kayak", "polar bear"))
    assert SAMPLE_LABEL in wordkin("search", "bear", "--json", "-p", "wordkin-demo").stderr
    wordkin("export", "sample.json", "-p", "wordkin-demo")
    assert SAMPLE_LABEL in (tmp_path / "sample.json").read_text("utf-8")


def test_the_demo_replaces_no_dictionary(make_project, wordkin):
    project = make_project("word,meaning\nzaba,dog\n")
    assert "already holds" in wordkin("demo", "-p", project.folder, status=1).stderr
    assert len(project.entries()) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["search", "dog"], "There is no dictionary"),
        (["restore"], "There is no dictionary"),
        (["import", "absent.csv"], "absent.csv"),
        (["import", "absent.csv", "--column", "Word"], "--column headword=Word"),
    ],
)
def test_mistakes_are_explained_and_create_nothing(wordkin, tmp_path, arguments, message):
    assert message in wordkin(*arguments, status=1).stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("settings", ["title = ", 'titel = "x"', "[alphabet]\nletters = 3"])
def test_a_mistake_in_the_settings_names_the_file(wordkin, write, settings):
    write(settings, "wordkin.toml")
    assert "wordkin.toml has a mistake" in wordkin("info", status=1).stderr


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)), "The disk is full"),
        (OSError(errno.EROFS, os.strerror(errno.EROFS), "ours"), "Cannot use ours: .* read-only"),
        (OSError(errno.EACCES, os.strerror(errno.EACCES)), "a folder that you may change"),
        (MemoryError(), "out of memory"),
    ],
)
def test_what_the_system_refuses_is_put_plainly(monkeypatch, capsys, error, message):
    def refuse(**_):
        raise error

    monkeypatch.setattr(cli, "app", refuse)
    monkeypatch.setattr(logging.getLogger("wordkin"), "handlers", [])
    with pytest.raises(SystemExit, match="1"):
        cli.main()
    assert re.search(message, capsys.readouterr().err)


def test_advice_names_the_project(make_project, wordkin, write):
    make_project("word,meaning\nzaba,dog\n")
    done = wordkin("import", write("word,meaning\nwovo,moon\n"), "-p", "project")
    assert '`wordkin restore -p "project"`' in done.stdout
    assert '`wordkin serve --open -p "project"`' in done.stderr


def test_the_version(wordkin):
    assert wordkin("--version").stdout == f"wordkin {version('wordkin')}\n"


def test_a_port_in_use_is_explained(make_project, wordkin):
    folder = make_project("word,meaning\nzaba,dog\n").folder
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = wordkin("serve", "--port", taken.getsockname()[1], "-p", folder, status=1)
    assert "--port" in refused.stderr


def modules_loaded_by(*arguments, cwd=None):
    """Run a command that may not touch the network, and name the packages that it loads."""
    script = """
import atexit, os, sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(7))
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from wordkin.cli import main
main()
"""
    command = [sys.executable, "-X", "warn_default_encoding", "-c", script, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", check=True)
    assert "EncodingWarning" not in done.stderr
    return set(done.stderr.splitlines()[-1].split())


def test_help_loads_no_model_and_no_numeric_library():
    assert not modules_loaded_by("--help") & {"numpy", "onnxruntime", "tokenizers", "torch"}


def test_after_the_first_run_nothing_needs_the_network_or_pytorch(make_project, tmp_path):
    make_project("word,meaning\nzaba,dog\n")
    for arguments in ["import", "words.csv"], ["search", "puppy"], ["export", "a.vec"], ["demo"]:
        loaded = modules_loaded_by(*arguments, cwd=tmp_path)
        assert not loaded & {"torch", "huggingface_hub", "sklearn"}
