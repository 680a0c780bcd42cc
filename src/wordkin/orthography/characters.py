"""What holds for characters in any language."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import partial

# What keyboards, word processors and fonts put in place of one another. The plain form is first.
APOSTROPHES = "'’‘ʼʻʹʽꞌꞋ′‛`´"
COLONS = ":꞉ː∶"
HYPHENS = "-‐‑"
# Soft hyphens, zero-width spaces and direction marks, which come along with pasted text.
INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"

# Combining accents. The vowel signs of scripts such as Devanagari are left out: they are letters.
ACCENT = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff]")
SYLLABIC = re.compile("[\u1401-\u166c\u166f-\u167f\u18b0-\u18f5]")

nfc = partial(unicodedata.normalize, "NFC")
nfd = partial(unicodedata.normalize, "NFD")


def unaccented(text: str) -> str:
    """It is left decomposed."""
    return ACCENT.sub("", nfd(text))


def bare(character: str) -> str:
    """Take the accents off a character, and strokes too: â gives a, and ł gives l."""
    plain = nfc(unaccented(character))
    name = unicodedata.name(plain, "") if len(plain) == 1 else ""
    if match := re.match(r"LATIN SMALL LETTER (\w) WITH ", name):
        return match[1].lower()
    return plain


def any_of(strings: Iterable[str]) -> str:
    """A pattern that matches the longest of these strings, or never if there are none."""
    return "|".join(map(re.escape, sorted(strings, key=len, reverse=True))) or "(?!)"


def replacer(replacements: Mapping[str, str]) -> Callable[[str], str]:
    """Give a function that makes all these replacements in one pass, longest first."""
    if not replacements:
        return str
    return partial(re.compile(any_of(replacements)).sub, lambda match: replacements[match[0]])
