"""What the reader answers. These types are also the JSON format."""

from typing import Literal

from msgspec import Struct

# How a morph led to its entry: it is the headword, it is a form that the dictionary lists, or the
# machine proposes that its spelling has changed. "" if it has no gloss.
Match = Literal["headword", "form", "changed", ""]


class Candidate(Struct, frozen=True, gc=False):
    entry: int
    headword: str
    gloss: str


class Morph(Struct, frozen=True, gc=False):
    text: str  # in roman, even if its word is in syllabics
    gloss: str = ""  # short; "" if no entry fits, or if it is in doubt which of `others` does
    entry: int | None = None
    headword: str = ""
    definition: str = ""  # in full
    match: Match = ""
    proposed: bool = False  # the machine chose among entries, or supposed a change of spelling
    others: tuple[Candidate, ...] = ()  # the likeliest first

    @property
    def is_number(self) -> bool:
        return self.text.isdigit()

    @property
    def is_unglossed(self) -> bool:
        """Numbers need no gloss."""
        return self.entry is None and not self.is_number

    @property
    def is_unknown(self) -> bool:
        """Whether the dictionary has nothing for it, and not merely too much."""
        return self.is_unglossed and not self.others


class Word(Struct, frozen=True, gc=False):
    text: str  # as written
    start: int  # in its line
    end: int
    morphs: tuple[Morph, ...]  # just one, if the dictionary has the whole word
    proposed: bool = False  # the cuts are the segmenter's


class Line(Struct, frozen=True, gc=False):
    text: str
    words: tuple[Word, ...]


class Unknown(Struct, frozen=True, gc=False):
    text: str
    count: int


class Reading(Struct, frozen=True):
    lines: tuple[Line, ...]
    segmented: bool  # False without a segmenter that learned from cut words: no cuts are proposed
    morphs: int  # how many the text has, not counting numbers
    glossed: int  # how many of them have a gloss
    unknown_words: tuple[Unknown, ...]  # those with an unknown morph, commonest first
    unknown_morphs: tuple[Unknown, ...]  # those morphs, where they are parts of words


class Sentence(Struct, frozen=True, gc=False):
    """A real sentence that holds an entry's word, at `text[start:end]`."""

    text: str
    start: int
    end: int
    source: str  # the name of its text, or of the translations that it came with
    translation: str = ""


class TextFile(Struct, frozen=True, gc=False):
    name: str
    words: int
