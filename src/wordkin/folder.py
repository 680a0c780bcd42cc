"""Where things lie in a project's folder, and who may write there."""

import logging
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wordkin.files import remove_leftovers, replacing, writing_to
from wordkin.kept import stamp_of
from wordkin.lexicon.database import Database
from wordkin.settings import BLANK, Settings, read_settings

log = logging.getLogger(__name__)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.settings_file = path / "wordkin.toml"
        self.database = path / "wordkin.sqlite"
        self.index = path / "search.index"
        self.columns = path / "columns.json"
        self.models = path / "models"
        self.texts = path / "texts"
        self.audio = path / "recordings"

    def settings(self) -> Settings:
        return read_settings(self.settings_file)

    def stamp(self) -> object:
        """Something that changes whenever the dictionary, its index or the settings do."""
        return stamp_of(self.settings_file, self.database, self.index)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Be the only writer, creating the project if need be. Readers never wait for this."""
        from filelock import FileLock, Timeout

        Database(self.database).refuse_newer()
        lock = FileLock(self.path / ".wordkin.lock")
        with writing_to(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire(blocking=False)
            except Timeout:
                log.warning("Waiting for another wordkin to finish changing %s.", self.path)
                lock.acquire()
        try:
            remove_leftovers(self.index)
            self._write_if_missing(self.settings_file.name, BLANK, 0o666)
            self._write_if_missing(*launcher(sys.platform, sys.executable), 0o755)
            yield
        finally:
            lock.release()

    def _write_if_missing(self, name: str, text: str, mode: int) -> None:
        """One that is there already is left alone, since a person may have edited it."""
        if not (self.path / name).exists():
            with replacing(self.path / name) as scratch:
                scratch.touch(mode)
                scratch.write_text(text, "utf-8")


def launcher(platform: str, python: str) -> tuple[str, str]:
    """The name and text of a script that opens its folder's project when it is double-clicked.

    On a computer that the folder was copied to, it uses the `wordkin` on the path.
    """
    if platform == "win32":
        python = python.replace("%", "%%")
        return "Open wordkin.bat", (
            '@echo off\nchcp 65001 >nul\npushd "%~dp0"\n'
            f'if exist "{python}" ("{python}" -P -m wordkin serve --open) '
            "else (wordkin serve --open)\nif errorlevel 1 pause\n"
        )
    python = shlex.quote(python)
    return f"Open wordkin.{'command' if platform == 'darwin' else 'sh'}", (
        '#!/bin/sh\ncd "$(dirname "$0")" || exit\n'
        f"[ -x {python} ] && exec {python} -P -m wordkin serve --open\nexec wordkin serve --open\n"
    )
