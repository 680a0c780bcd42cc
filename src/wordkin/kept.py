"""Keeping something that is slow to make for as long as what it was made from stays the same."""

from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")


class Kept(Generic[T]):
    """It is made again only when its stamp changes."""

    def __init__(self, make: Callable[[], T], stamp: Callable[[], object]) -> None:
        self._make = make
        self._stamp = stamp
        self._made: tuple[object, T] | None = None
        self._making = Lock()

    def get(self) -> T:
        with self._making:
            stamp = self._stamp()
            if not self._made or stamp != self._made[0]:
                self._made = stamp, self._make()
            return self._made[1]


def stamp_of(*files: Path) -> object:
    found = [file.stat() for file in files if file.exists()]
    return [(each.st_ino, each.st_size, each.st_mtime_ns) for each in found]
