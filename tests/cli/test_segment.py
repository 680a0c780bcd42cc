"""The words are toy, but for the Inuktitut ᐊᒥᓲᒻᒪᑕ (amisu-u-mmata)."""

import json
import subprocess
import sys
from itertools import product

import pytest

from wordkin import Project

WORDS = list(
    product(["katu", "amisu", "pira", "lupa", "tanku"], ["u", "vik"], ["mi", "mmata", "nut"])
)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    pytest.importorskip("torch")
    folder = tmp_path_factory.mktemp("project")
    words = ["-".join(word) for word in WORDS if word != ("amisu", "u", "mmata")]
    (folder / "words.txt").write_text("\n".join(words), "utf-8")
    Project(folder).segmentation.train(folder / "words.txt", epochs=1)
    return folder


def test_run_keeps_each_line_and_cuts_inside_a_syllabic(wordkin, project):
    text = "ᐊᒥᓲᒻᒪᑕ,  Katuvikmi!\n\n12"
    done = wordkin("segment", "run", "-p", project, "--separator", "·", stdin=text)
    assert done.stdout == "amisu·u·mmata,  Katu·vik·mi!\n\n12\n"

    lines = wordkin("segment", "run", "-p", project, "--json", stdin=text).stdout.splitlines()
    (first, second), nothing, _ = (json.loads(line)["words"] for line in lines)
    assert (first["word"], first["syllabics"]) == ("amisuummata", "ᐊᒥᓲᒻᒪᑕ")
    assert second == {"word": "Katuvikmi", "morphs": ["Katu", "vik", "mi"], "confidence": 1}
    assert nothing == []


def test_a_pipe_is_answered_at_once_and_with_no_pytorch(project):
    program = "import sys; sys.modules['torch'] = None; from wordkin.cli import main; main()"
    command = [sys.executable, "-c", program, "segment", "run", "-p", project]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8", bufsize=1) as running:
        running.stdin.write("amisuummata\n")
        assert running.stdout.readline() == "amisu-u-mmata\n"


def test_a_file_that_is_not_utf8_needs_its_encoding_named(wordkin, project, tmp_path):
    (tmp_path / "text.txt").write_bytes("katuumi\r\n«12»".encode("utf-16"))
    command = "segment", "run", "text.txt", "-p", project
    assert "--encoding" in wordkin(*command, status=1).stderr
    assert wordkin(*command, "--encoding", "utf-16").stdout == "katu-u-mi\n«12»\n"


def test_evaluate_gives_scores_and_errors(wordkin, project, write):
    file = write("katuvikmi\tkatu vikmi\namisuummata\tamisu u mmata\n", "test.tsv")
    shown = " ".join(wordkin("evaluate", "segmenter", file, "-p", project).stdout.split())
    assert "Word accuracy 0.500 (0.000-1.000)" in shown
    assert "in its training, which lifts the scores: 1." in shown
    assert "vikmi vik-mi 1 katuvikmi" in shown


def test_from_raw_text_to_a_table_to_label(wordkin, write):
    text = write(" ".join(map("".join, WORDS)), "text.txt")
    assert "rough" in wordkin("segment", "train", "--text", text).stdout
    assert json.loads(wordkin("segment", "card", "--json").stdout)["stale"] is False
    header, *rows = wordkin("segment", "suggest", text, "--limit", 2).stdout.splitlines()
    assert (header, len(rows)) == ("word\tmorphs\tconfidence\tcount", 2)
