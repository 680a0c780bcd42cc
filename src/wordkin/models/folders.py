"""A trained model's folder: its card, and the files that the card describes.

New files are written beside the old ones, and the card, which names them, is then replaced in one
step. So a run that is killed at any moment leaves the last good model.
"""

import hashlib
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

import msgspec

from wordkin.errors import WordkinError
from wordkin.files import flush, remove_leftovers, replacing, writing_to

FORMAT = 1
_FILES_PREFIX = "files-"
_CHECKSUMS = "checksums.json"


class Source(msgspec.Struct, frozen=True):
    """Something that a model learned from."""

    name: str
    role: str
    size: int  # in words or sentences, as the role says


class Card(msgspec.Struct, frozen=True, kw_only=True):
    """What a model is, what it learned from and how well it did."""

    method: str
    data: list[Source]
    settings: dict[str, Any]
    scores: dict[str, float]  # on held-out data
    notes: list[str]  # what the scores were measured on, and what to be wary of
    curve: list[dict[str, float]] = []  # how the scores grew in training
    terms: str = ""  # the data's terms of use
    created: str = msgspec.field(
        default_factory=lambda: datetime.now(UTC).isoformat("T", "seconds")
    )
    format: int = FORMAT
    files: Annotated[str, msgspec.Meta(pattern=r"^[\w-]*$")] = ""  # the folder beside the card


class _Format(msgspec.Struct):
    """The one field that a card of any version has."""

    format: int = FORMAT


class ModelFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._card = path / "card.json"

    def exists(self) -> bool:
        return self._card.is_file()

    def card(self) -> Card:
        try:
            self._refuse_newer()
            return msgspec.json.decode(self._card.read_bytes(), type=Card)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise self._damaged(f"{self._card.name}: {error}") from error

    @contextmanager
    def reading(self, card: Card) -> Iterator[Path]:
        """The folder of the card's files. Each library has its own errors for a broken file."""
        try:
            _verify(self.path / card.files)
            yield self.path / card.files
        except Exception as error:
            if self.exists() and self.card().files != card.files:
                raise WordkinError(
                    f"The model in {self.path} has just been trained anew. Try again."
                ) from error
            raise self._damaged(error) from error

    def save(self, card: Card, write: Callable[[Path], None]) -> Card:
        """Replace the model with the files that `write` puts in the folder it is given."""
        from filelock import FileLock

        with suppress(OSError, msgspec.DecodeError, UnicodeError):  # no card, or a damaged one
            self._refuse_newer()
        card = msgspec.structs.replace(card, files=_FILES_PREFIX + uuid.uuid4().hex[:8])
        with writing_to(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path / ".lock"):
                self._write(card, write)
                remove_leftovers(self._card)
                for other in set(self.path.glob(f"{_FILES_PREFIX}*")) - {self.path / card.files}:
                    # Windows keeps files that are in use; the next save clears them.
                    shutil.rmtree(other, ignore_errors=True)
        return card

    def _write(self, card: Card, write: Callable[[Path], None]) -> None:
        files = self.path / card.files
        files.mkdir()
        try:
            write(files)
            _seal(files)
            with replacing(self._card) as scratch:
                scratch.write_bytes(msgspec.json.format(msgspec.json.encode(card)) + b"\n")
        except Exception:
            shutil.rmtree(files, ignore_errors=True)  # the disk may be full
            raise

    def _refuse_newer(self) -> None:
        version = msgspec.json.decode(self._card.read_bytes(), type=_Format).format
        if version > FORMAT:
            raise WordkinError(
                f"The model in {self.path} was made by a newer wordkin (format {version}; this "
                f"one reads {FORMAT}). Upgrade wordkin to use it."
            )

    def _damaged(self, cause: object) -> WordkinError:
        return WordkinError(
            f"The model in {self.path} is damaged or incomplete ({cause}). Put back a copy of "
            "that folder, or delete it and train again."
        )


def _seal(folder: Path) -> None:
    """Note each file's checksum, and wait until all are on the disk."""
    files = sorted(filter(Path.is_file, folder.rglob("*")))
    checksums = {path.relative_to(folder).as_posix(): _checksum(path) for path in files}
    (folder / _CHECKSUMS).write_bytes(msgspec.json.encode(checksums))
    for path in [*folder.rglob("*"), folder]:
        flush(path)


def _verify(folder: Path) -> None:
    """A library may load damaged weights without a word, or crash. Older models have no sums."""
    if (listing := folder / _CHECKSUMS).exists():
        for name, checksum in msgspec.json.decode(
            listing.read_bytes(), type=dict[str, str]
        ).items():
            status = (folder / name).stat()
            if _known_checksum(folder / name, status.st_size, status.st_mtime_ns) != checksum:
                raise ValueError(f"{name} has changed since it was saved")


@lru_cache(maxsize=256)
def _known_checksum(path: Path, size: int, modified: int) -> str:
    return _checksum(path)


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
