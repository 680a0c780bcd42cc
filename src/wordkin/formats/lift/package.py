"""Where a LIFT file's ranges and recordings are: in its folder, or in the zip that holds it."""

import posixpath
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from wordkin.errors import WordkinError
from wordkin.formats import audio
from wordkin.formats.limits import ZIP_ERRORS, check_size, open_zip
from wordkin.lexicon.entries import Entry


class Folder:
    def __init__(self, path: Path) -> None:
        check_size(path)
        self.path = path
        self.name = path.name

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with self.path.open("rb") as file:
            yield file

    def beside(self, name: str) -> bytes | None:
        found = audio.file_inside(self.path.parent, name)
        if found is None:
            return None
        check_size(found)
        return found.read_bytes()

    def recordings(self, entries: Sequence[Entry]) -> dict[str, Callable[[], bytes]]:
        return audio.find_audio(entries, self.path.parent)


class Archive:
    """Nothing is ever unpacked to disk, so no name inside can lead anywhere."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # It stays open for as long as a recording may be asked for, and closes when dropped.
        self.archive = open_zip(path)
        self.members = {name.replace("\\", "/"): name for name in self.archive.namelist()}
        lifts = [
            name
            for name in self.members
            if name.lower().endswith(".lift") and not posixpath.basename(name).startswith(".")
        ]
        if len(lifts) != 1:
            raise WordkinError(
                f"{path} holds {len(lifts)} .lift files, and wordkin reads a zip with just one. "
                "Unpack it and import the files that you want."
            )
        self.lift = self.members[lifts[0]]
        self.folder, self.name = posixpath.split(lifts[0])

    @contextmanager
    def open(self, member: str = "") -> Iterator[IO[bytes]]:
        try:
            with self.archive.open(member or self.lift) as file:
                yield file
        except ZIP_ERRORS as error:
            raise WordkinError(
                f"{self.path} is damaged or locked with a password. Unpack it or export it again."
            ) from error

    def beside(self, name: str) -> bytes | None:
        member = self._member(name)
        return self._read(member) if member else None

    def recordings(self, entries: Sequence[Entry]) -> dict[str, Callable[[], bytes]]:
        return {
            name: partial(self._read, member)
            for name in audio.audio_names(entries)
            if (member := self._member(f"{audio.FOLDER}/{name}") or self._member(name))
        }

    def _member(self, name: str) -> str | None:
        return self.members.get(posixpath.join(self.folder, name))

    def _read(self, member: str) -> bytes:
        with self.open(member) as file:
            return file.read()
