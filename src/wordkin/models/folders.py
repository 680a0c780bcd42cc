"""A trained model's folder: its card, and the files that the card describes.

New files are written beside the old ones, and the card, which names them, is then replaced in one
step. So a run that is killed at any moment leaves the last good model.
"""

import os
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec

from wordkin.errors import WordkinError
from wordkin.files import replacing

FORMAT = 1
_FILES_PREFIX = "files-"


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


class ModelFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._card = path / "card.json"

    def exists(self) -> bool:
        return self._card.is_file()

    def card(self) -> Card:
        try:
            card = msgspec.json.decode(self._card.read_bytes(), type=Card)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise WordkinError(f"{self._card} is damaged ({error}). Train again.") from error
        if card.format != FORMAT:
            raise WordkinError(
                f"The model in {self.path} was made by another version of wordkin. Train again."
            )
        return card

    @contextmanager
    def reading(self, card: Card) -> Iterator[Path]:
        """The folder of the card's files. Each library has its own errors for a broken file."""
        try:
            yield self.path / card.files
        except Exception as error:
            raise WordkinError(
                f"The model in {self.path} is damaged or incomplete ({error}). Copy the whole "
                "folder again, or train again."
            ) from error

    def save(self, card: Card, write: Callable[[Path], None]) -> Card:
        """Replace the model with the files that `write` puts in the folder it is given."""
        from filelock import FileLock

        card = msgspec.structs.replace(card, files=_FILES_PREFIX + uuid.uuid4().hex[:8])
        files = self.path / card.files
        self.path.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path / ".lock"):
            files.mkdir()
            write(files)
            _flush(files)
            with replacing(self._card) as scratch:
                scratch.write_bytes(msgspec.json.format(msgspec.json.encode(card)) + b"\n")
            for other in set(self.path.glob(f"{_FILES_PREFIX}*")) - {files}:
                # Windows keeps files that are in use; the next save clears them.
                shutil.rmtree(other, ignore_errors=True)
        return card


def _flush(folder: Path) -> None:
    for path in filter(Path.is_file, folder.rglob("*")):
        with path.open("r+b") as written:
            os.fsync(written.fileno())
