"""Sentences with their translations."""

from typing import NamedTuple


class Pair(NamedTuple):
    source: str
    target: str


class Direction(NamedTuple):
    """Two language codes, written `iku-eng`."""

    source: str
    target: str

    def __str__(self) -> str:
        return f"{self.source}-{self.target}"
