"""Plain text and subtitles, in which whole lines are replaced and the rest is copied."""

import re
from codecs import BOM_UTF8
from collections.abc import Sequence
from pathlib import Path

from wordkin.errors import WordkinError
from wordkin.formats.text import read_text

SUBTITLE_WIDTH = 42  # characters in a line, the usual limit

# Files that were converted twice have two carriage returns before each line feed.
_LINE_END = re.compile(r"(\r?\r?\n|\r)")
_TIMES = re.compile(r"\s*(\d+:)?\d+:\d+([,.:]\d+)?\s*-+>\s*\d+:\d")
_TAG = r"</?(?i:[biu]|font)\b[^<>]*>|\{\\[^{}]*\}"
_OPENING_TAGS = re.compile(rf"(?:(?!</)(?:{_TAG}))*")
_CLOSING_TAGS_BACKWARDS = re.compile(r"(?:>\w+/<)*")
_NEXT_SPEAKER = re.compile(r" (?=[-–] ?\w)")


class _Text:
    def __init__(self, path: Path, encoding: str) -> None:
        parts = _LINE_END.split(read_text(path, encoding))
        self._lines, self._ends = parts[::2], [*parts[1::2], ""]
        if not self._lines[-1]:
            del self._lines[-1], self._ends[-1]
        with path.open("rb") as file:
            self._encoding = "utf-8-sig" if file.read(3) == BOM_UTF8 else "utf-8"

    def _encode(self, lines: Sequence[str], ends: Sequence[str]) -> bytes:
        text = "".join(line + end for line, end in zip(lines, ends, strict=True))
        return text.encode(self._encoding, "replace")


class Lines(_Text):
    """Every line is a segment, the blank ones too."""

    def __init__(self, path: Path, encoding: str) -> None:
        super().__init__(path, encoding)
        self.segments = [line.strip() for line in self._lines]

    def translated(self, translations: Sequence[str], note: str) -> bytes:
        lines = [
            line.replace(old, new, 1)  # within the line's indentation
            for line, old, new in zip(self._lines, self.segments, translations, strict=True)
        ]
        return self._encode(lines, self._ends)


class Subtitles(_Text):
    """The text of each cue of a SubRip file is a segment."""

    def __init__(self, path: Path, encoding: str) -> None:
        super().__init__(path, encoding)
        times = [at for at, line in enumerate(self._lines) if _TIMES.match(line)]
        if not times:
            raise WordkinError(
                f"{path} has no times such as 00:00:01,000 --> 00:00:04,000. If it is plain "
                "text, end its name with .txt."
            )
        limits = [at - self._lines[at - 1].strip().isdigit() for at in times[1:]]
        cues = (
            [at for at in range(start + 1, limit) if self._lines[at].strip()]
            for start, limit in zip(times, [*limits, len(self._lines)], strict=True)
        )
        self._cues = [cue for cue in cues if cue]  # the numbers of their lines of text
        self.segments = [" ".join(re.sub(_TAG, "", self._text(cue)).split()) for cue in self._cues]

    def translated(self, translations: Sequence[str], note: str) -> bytes:
        lines, ends = self._lines.copy(), self._ends.copy()
        for cue, old, new in zip(self._cues, self.segments, translations, strict=True):
            if new != old:
                for at in range(cue[0], cue[-1]):
                    lines[at] = ends[at] = ""
                line_end = self._ends[cue[0] - 1]
                lines[cue[-1]] = _styled_like(self._text(cue), line_end.join(_wrapped(new)))
        return self._encode(lines, ends)

    def _text(self, cue: list[int]) -> str:
        return " ".join(self._lines[at].strip() for at in cue)


def _wrapped(text: str) -> list[str]:
    """A line for each speaker, or else two even lines if one would be too long."""
    if text.startswith(("-", "–")) and _NEXT_SPEAKER.search(text):
        return _NEXT_SPEAKER.split(text)
    spaces = [space.start() for space in re.finditer(" ", text)]
    if len(text) <= SUBTITLE_WIDTH or not spaces:
        return [text]
    middle = min(spaces, key=lambda at: abs(at - len(text) / 2))
    return [text[:middle], text[middle + 1 :]]


def _styled_like(original: str, text: str) -> str:
    """Keep a cue's position, and the styles that both start and end it."""
    opening = _OPENING_TAGS.match(original)
    # Read backwards, since a search for what ends a line would start again at every tag.
    closing = _CLOSING_TAGS_BACKWARDS.match(original[::-1].lower())
    closed = set(re.findall(r"\w+", closing[0][::-1] if closing else ""))
    for tag in reversed(re.findall(_TAG, opening[0] if opening else "")):
        name = re.match(r"<(\w+)", tag)
        if not name:
            text = tag + text
        elif name[1].lower() in closed:
            text = f"{tag}{text}</{name[1]}>"
    return text
