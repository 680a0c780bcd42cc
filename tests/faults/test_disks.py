"""A disk that is full, that may not be written to, or that holds other people's files."""

import ctypes
import os
import sys
from contextlib import contextmanager

import faults
import pytest

resource = pytest.importorskip("resource")

TRAIN_TRANSLATOR = "translate train ../text.toy ../text.eng --pair toy-eng --minutes 0.01"
WRITERS = [
    "import ../new/words.csv",
    "review accept 2",
    "texts add ../text.eng",
    "segment train --text ../text.toy --method morfessor",
    TRAIN_TRANSLATOR,
]


@contextmanager
def room_for(size):
    """No file may grow past so many bytes."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def filled(contents):
    """Lock files are empty."""
    return {path: content for path, content in contents().items() if content}


@pytest.mark.parametrize("command", WRITERS)
def test_a_full_disk_changes_nothing(run, contents, command):
    before = filled(contents)
    with room_for(100):
        assert "room" in run(command, status=1)
    assert filled(contents) == before


@pytest.mark.parametrize(
    ("command", "size"),
    [(WRITERS[0], 4000), (WRITERS[0], 16_000), (TRAIN_TRANSLATOR, 100_000)],
)
def test_a_disk_that_fills_midway_loses_nothing(run, project, command, size):
    with room_for(size):
        assert "Error: Cannot" in run(command, status=1)
    faults.check_project(project, is_furnished=True)
    run(command)
    assert not faults.leftovers(project.folder)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".lift", ".zip", ".json", ".vec"])
def test_an_export_to_a_full_disk_leaves_the_last_one(run, contents, suffix):
    run(f"export ../copy{suffix}")
    before = contents()
    with room_for(100):
        assert f"copy{suffix}" in (message := run(f"export ../copy{suffix}", status=1))
    assert "Make room" in message
    assert contents() == before


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".lift", ".zip", ".json", ".txt", ".bin"])
def test_an_export_replaces_an_earlier_one_but_no_other_file(run, write, suffix):
    notes = write("", f"notes{suffix}")
    for _ in range(2):
        run(f"export ../{notes.name}")
    write("Our only copy", notes.name)
    assert "Choose another name" in run(f"export ../{notes.name}", status=1)
    assert notes.read_bytes() == b"Our only copy"


def test_a_new_project_gets_whole_settings_or_none(run, tmp_path):
    with room_for(100):
        assert "Make room" in run("texts add ../text.eng -p ../another", status=1)
    assert not (tmp_path / "another" / "wordkin.toml").exists()


@contextmanager
def heeding_permissions():
    """Linux lets root write anywhere, unless its thread sets that power aside."""
    if os.geteuid() or sys.platform != "linux":
        yield
        return
    libc, header, powers = ctypes.CDLL(None), (ctypes.c_uint * 2)(0x20080522), (ctypes.c_uint * 6)()
    libc.capget(header, powers)
    effective, powers[0] = powers[0], 0
    libc.capset(header, powers)
    try:
        yield
    finally:
        powers[0] = effective
        libc.capset(header, powers)


def test_a_read_only_project_can_be_used_but_not_changed(run, project, contents):
    before = contents()
    for path in [project.folder, *project.folder.rglob("*")]:
        path.chmod(0o555)
    with heeding_permissions():
        for command in "search wolf", "segment run", "translate run", "review list":
            assert run(command)
        for command in WRITERS:
            assert "you may" in run(command, status=1), command
    assert contents() == before
