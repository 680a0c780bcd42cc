"""Where a sentence ends, and when two sentences are the same one."""

import re
from collections.abc import Iterator
from hashlib import blake2b
from itertools import pairwise

import regex

from wordkin.orthography.characters import (
    APOSTROPHES,
    COLONS,
    HYPHENS,
    INVISIBLE,
    nfc,
    nfd,
    replacer,
)

LONGEST_PIECE = 400  # characters

_plain_marks = replacer(
    dict.fromkeys(APOSTROPHES[1:], "'")
    | dict.fromkeys(HYPHENS[1:] + "–—−", "-")
    | dict.fromkeys(COLONS[1:], ":")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys(INVISIBLE, "")
    | {"᙮": ".", "…": "..."}
)
# An apostrophe is often a letter, so it is missing here.
_MARK = r'[-.,;:!?¿¡"/()\[\]{}%$]'
# The space in "1, 5" is not idle: 1,5 is another number.
_IDLE_SPACE = re.compile(rf" (?:(?={_MARK})(?![.,]\d)|(?<={_MARK} )(?!(?<=[.,] )\d))")
_SPACE_BEFORE_NUMBER = re.compile(r" (?<=[^\d ][.,] )(?=\d)")

_WORD = re.compile(r"(?:\. (?=\.)|\S)++")  # ". . ." is one
_CLOSERS = '"”’»)]'
_ABBREVIATIONS = frozenset(
    re.findall(
        r"\w+",
        """mr mrs ms messrs dr hon rt prof rev fr sr jr st ste mme mlle sra srta gen gov sen capt
        lt col sgt cpl cst mt ft ave rd blvd inc ltd co corp dept govt assn etc vs cf al approx ed
        eds vol pp pg fig sec ch art para tel ext jan feb apr aug sep sept oct nov dec""",
    )
)
# An initial, a word with full stops inside it or before its last, or a number.
_NO_SENTENCE_END = regex.compile(r"\X?|.*\..*|.*\d\W*")
_BEFORE_LAST_WORD = regex.compile(r"^.*[(\[:/—–]|^[\p{P}\p{S}]+")
_BRACKET = re.compile(r"[()\[\]]")
# The places to cut a run-on, the best first.
_CUTS = [re.compile(rf"(?s).*{mark}(?=\s)") for mark in ("[.!?᙮;]", "[,:)–—]", r"\S")]


def sentence_key(text: str) -> str:
    """What is the same in a sentence whatever its case, composition, typography and spacing."""
    words = _plain_marks(nfc(nfd(text).casefold())).split()
    spaced = " ".join(words).replace(" ' ", "'")
    return _SPACE_BEFORE_NUMBER.sub("", _IDLE_SPACE.sub("", spaced))


def fingerprint(key: str) -> int:
    """A key in 64 bits, the same on every run and machine."""
    digest = blake2b(key.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def split_sentences(text: str) -> list[str]:
    """Cut where a sentence surely ends, and where it runs too long. Only spaces are lost."""
    starts = [0, *_sentence_starts(text)]
    sentences = (text[a:b].strip() for a, b in zip(starts, [*starts[1:], None], strict=True))
    return [piece for sentence in sentences for piece in _pieces(sentence)]


def _sentence_starts(text: str) -> Iterator[int]:
    bracketed = _bracketed(text)
    capitalised = _initial(text).isupper()
    for word, following in pairwise(_WORD.finditer(text)):
        if word.end() in bracketed or not _ends_sentence(word[0], following[0]):
            continue
        # A writer who starts with a capital would start the next sentence with one too.
        if not (capitalised and _initial(following[0]).islower()):
            yield following.start()


def _ends_sentence(word: str, following: str) -> bool:
    word = word.rstrip(_CLOSERS)
    if not _initial(following):
        return False
    if not word.endswith("."):
        return word.endswith(("!", "?", "᙮"))
    if following[0].isdigit():  # no. 5
        return False
    if len(word) == 1:  # a full stop set apart from its word
        return True
    stem = _BEFORE_LAST_WORD.sub("", word[:-1]) or word[:-1]
    return stem.lower() not in _ABBREVIATIONS and not _NO_SENTENCE_END.fullmatch(stem)


def _initial(text: str) -> str:
    return next(filter(str.isalnum, text), "")


def _bracketed(text: str) -> set[int]:
    """The positions inside brackets. One that is not closed soon was a slip, and holds none."""
    inside: set[int] = set()
    opened = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([":
            opened.append(bracket.end())
        elif opened and bracket.end() - (start := opened.pop()) < LONGEST_PIECE:
            inside.update(range(start, bracket.end()))
    return inside


def _pieces(sentence: str) -> Iterator[str]:
    start = 0
    while (left := len(sentence) - start) > LONGEST_PIECE:
        # Neither this piece nor the last may be a scrap.
        shortest = LONGEST_PIECE // 4
        end = start + min(LONGEST_PIECE, left - shortest)
        cuts = (cut.match(sentence, start + shortest, end) for cut in _CUTS)
        end = next((cut.end() for cut in cuts if cut), end)
        if piece := sentence[start:end].strip():
            yield piece
        start = end
    if piece := sentence[start:].strip():
        yield piece
