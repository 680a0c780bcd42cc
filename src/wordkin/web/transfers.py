"""Files on their way in from the browser, and out to it."""

import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path, PureWindowsPath
from secrets import token_hex
from tempfile import TemporaryDirectory
from urllib.parse import quote

from fastapi import HTTPException, Response, UploadFile

from wordkin.errors import WordkinError

UPLOADS_KEPT = 10
LONGEST_NAME = 200  # bytes
_NOT_IN_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]')


class Uploads:
    """The last few uploads, each in a folder of its own that only this user can read."""

    def __init__(self) -> None:
        self._folders: dict[str, Path] = {}

    def keep(self, files: Sequence[UploadFile]) -> str:
        """Gives the key by which to find them again."""
        names = [_safe(PureWindowsPath(file.filename or "").name) for file in files]
        if not names or not all(names):
            raise WordkinError("Choose a file first.")
        if any(len(name.encode()) > LONGEST_NAME for name in names):
            raise WordkinError("That file's name is too long. Give it a shorter one.")
        if len({name.casefold() for name in names}) < len(names):
            raise WordkinError("Two of these files have the same name. Rename one.")
        key = token_hex(8)
        folder = self._folders[key] = Path(self._root.name, key)
        folder.mkdir()
        for file, name in zip(files, names, strict=True):
            with (folder / name).open("wb") as copy:
                shutil.copyfileobj(file.file, copy)
        for old in list(self._folders)[:-UPLOADS_KEPT]:
            shutil.rmtree(self._folders.pop(old), ignore_errors=True)
        return key

    def folder(self, key: str) -> Path:
        if key not in self._folders:
            raise HTTPException(404, "That upload is no longer here. Choose the file again.")
        return self._folders[key]

    def without_folders(self, message: str) -> str:
        """A message that names uploaded files as their owner knows them."""
        for folder in list(self._folders.values()):
            message = re.sub(re.escape(str(folder)) + r"[\\/]", "", message)
        return message

    def clear(self) -> None:
        self._root.cleanup()

    @cached_property
    def _root(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory(prefix="wordkin-uploads-", ignore_cleanup_errors=True)


@contextmanager
def reading_text(path: Path) -> Iterator[None]:
    """Advice to use --encoding is of no use in a page, so give some that can be followed."""
    try:
        yield
    except WordkinError as error:
        if "--encoding" not in str(error):
            raise
        raise WordkinError(
            f"The letters in {path.name} cannot be read. Open it, choose Save As with the encoding "
            "UTF-8, and upload that file."
        ) from error


def download(stem: str, suffix: str, write: Callable[[Path], object]) -> Response:
    """The file that `write` makes, for the browser to save."""
    with TemporaryDirectory() as folder:
        write(path := Path(folder, f"download{suffix}"))
        content = path.read_bytes()
    name = quote(_safe(stem)[:80] + suffix)
    headers = {"Content-Disposition": f"attachment; filename*=utf-8''{name}"}
    return Response(content, headers=headers, media_type="application/octet-stream")


def _safe(name: str) -> str:
    return _NOT_IN_NAMES.sub("_", name).strip(". ")
