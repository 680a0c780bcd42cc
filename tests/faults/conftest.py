"""The toy project of benchmarks/faults.py, and a quick way to run commands on it."""

import io
import logging
import shutil
import sys
from pathlib import Path

import pytest

from wordkin import Project, cli

sys.path.append(str(Path(__file__).parents[2] / "benchmarks"))
import faults


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    faults.write_files(folder := tmp_path_factory.mktemp("files"))
    return folder


@pytest.fixture(scope="session")
def furnished(tmp_path_factory, files):
    """It has a dictionary, decisions, translations, a segmenter and a translator."""
    project = Project(tmp_path_factory.mktemp("furnished"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WNSEARCHDIR", str(files / "wordnet"))
        faults.furnish(project, files)
        list(faults.train_segmenter("ensemble", project, files))
        list(faults.train_translator(project, files))
    return project.folder


@pytest.fixture
def project(furnished, files, tmp_path, monkeypatch):
    """The test's own copy, which is the current folder. The toy files are beside it."""
    shutil.copytree(files, tmp_path, dirs_exist_ok=True)
    monkeypatch.setenv("WNSEARCHDIR", str(files / "wordnet"))
    monkeypatch.chdir(shutil.copytree(furnished, tmp_path / "project"))
    return Project(tmp_path / "project")


@pytest.fixture
def run(project, monkeypatch, capsys):
    """Run a command in this process. Gives its output, or with `status=1` its message."""
    monkeypatch.setattr(logging.getLogger("wordkin"), "handlers", [])

    def run(command, status=0):
        monkeypatch.setattr(sys, "argv", ["wordkin", *command.split()])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"lupami\n"), "utf-8"))
        with pytest.raises(SystemExit) as ending:
            cli.main()
        printed = capsys.readouterr()
        assert status in (ending.value.code, None), printed.err
        return printed.err if ending.value.code else printed.out

    return run


@pytest.fixture
def contents(tmp_path):
    """Every byte in and beside the project."""
    return lambda: {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
