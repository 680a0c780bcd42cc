"""Toolbox interlinear text: a line of words above a line of morphs."""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

from wordkin.formats.markers import read_fields
from wordkin.formats.segmented.analyses import Analyses, Analysis, analyse, analyse_line

TEXT_MARKERS = ("tx", "t", "text", "wd", "w")
MORPH_MARKERS = ("mb", "m", "mr", "morph")
RECORD_MARKERS = ("ref", "id")
MORPH_LINE = re.compile(rf"(?:^|[\r\n])[ \t]*\\(?:{'|'.join(MORPH_MARKERS)})\s", re.IGNORECASE)

_TOKEN = re.compile(r"(\S+)")


def read_toolbox(text: str) -> Analyses:
    """A record is a sentence, though it may be wrapped. With no records, each line is one."""
    sentences: Analyses = [[]]
    words, has_records = "", False
    for field in read_fields(text):
        marker = field.marker.lower()
        if marker in RECORD_MARKERS:
            sentences.append([])
            words, has_records = "", True
        elif marker in TEXT_MARKERS:
            words = field.value
        elif marker in MORPH_MARKERS:
            if not has_records:
                sentences.append([])
            sentences[-1] += _pair(words, field.value, f"line {field.line}")
            words = ""
    return sentences


def _pair(words: str, morphs: str, place: str) -> list[Analysis]:
    # Toolbox lines up its columns by bytes or by characters, according to its version.
    readings = [
        analyse_line(words, morphs, place),
        _pair_by_column(words, morphs, place, len),
        _pair_by_column(words, morphs, place, lambda text: len(text.encode())),
    ]
    unpaired = [Analysis(word, (), place) for word in words.split()]
    return max(filter(None, readings), key=_count_fitting, default=unpaired)


def _count_fitting(analyses: list[Analysis]) -> int:
    return sum(analysis.on_surface() is not None for analysis in analyses)


def _pair_by_column(
    words: str, morphs: str, place: str, width: Callable[[str], int]
) -> list[Analysis] | None:
    word_at, morph_at = _by_column(words, width), _by_column(morphs, width)
    if not word_at or not word_at.keys() <= morph_at.keys():
        return None
    starts = list(word_at)
    below: dict[int, list[str]] = {start: [] for start in starts}
    for column, morph in morph_at.items():
        below[starts[max(bisect_right(starts, column) - 1, 0)]].append(morph)
    return [analyse(word_at[start], " ".join(below[start]), place) for start in starts]


def _by_column(line: str, width: Callable[[str], int]) -> dict[int, str]:
    pieces = _TOKEN.split(line)  # spaces and tokens in turn
    ends = list(accumulate(map(width, pieces)))
    return dict(zip(ends[::2], pieces[1::2], strict=False))
