"""Sentences with their translations."""

import re
from typing import NamedTuple

from wordkin.errors import WordkinError

# The codes become the name of a folder, so they hold nothing but letters and digits.
_DIRECTION = re.compile("([a-z][a-z0-9]{1,19})-([a-z][a-z0-9]{1,19})")


class Pair(NamedTuple):
    source: str
    target: str

    def reversed(self) -> "Pair":
        return Pair(self.target, self.source)


class Direction(NamedTuple):
    """Two language codes, written `iku-eng`."""

    source: str
    target: str

    @classmethod
    def parse(cls, text: str) -> "Direction":
        codes = _DIRECTION.fullmatch(text.strip().lower())
        if not codes or codes[1] == codes[2]:
            raise WordkinError(
                f"{text!r} is not a pair of languages. Give two different codes with a hyphen "
                "between them: iku-eng is from Inuktitut to English."
            )
        return cls(codes[1], codes[2])

    def reversed(self) -> "Direction":
        return Direction(self.target, self.source)

    def __str__(self) -> str:
        return f"{self.source}-{self.target}"
