"""Taking a text of any length some lines at a time."""

from collections.abc import Iterable, Iterator
from itertools import islice


def in_blocks(lines: Iterable[str], size: int = 5000) -> Iterator[list[str]]:
    unread = iter(lines)
    return iter(lambda: list(islice(unread, size)), [])
