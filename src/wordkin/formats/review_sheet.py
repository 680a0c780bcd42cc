"""The sheet in which a person accepts or rejects suggestions."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from wordkin.errors import WordkinError
from wordkin.formats.access import NO, YES
from wordkin.formats.languages import words_of
from wordkin.formats.rows import read_sheets
from wordkin.formats.sheets import records, write_sheet

HEADER = ["id", "headword", "definition", "kind", "now", "machine_suggestion", "confidence"]
INSTRUCTIONS = (
    "A machine made these suggestions. Under `decision`, type yes or no, or leave the cell empty. "
    "Then run: wordkin review apply FILE"
)
_NEEDED = {"id", "machine suggestion", "decision"}
_ANSWERS = dict.fromkeys([*YES, "accept", "accepted", "ok"], True)
_ANSWERS |= dict.fromkeys([*NO, "reject", "rejected"], False)


class Line(NamedTuple):
    id: int
    headword: str
    definition: str
    kind: str
    now: tuple[str, ...]
    suggestion: str
    confidence: float


class Answer(NamedTuple):
    place: str
    id: int
    suggestion: str
    accepted: bool
    headword: str  # these two are "" if their columns were deleted
    definition: str

    def is_about(self, value: str, wordings: Iterable[tuple[str, str]]) -> bool:
        """Whether the row still shows this value, and one of these headwords or definitions."""
        # Excel may have made 4.1 of a bare 4.10.
        if words_of(self.suggestion).rstrip(" 0") != words_of(value).rstrip(" 0"):
            return False
        shown = {words_of(self.headword), words_of(self.definition)} - {""}
        return not shown or any(words_of(text) in shown for each in wordings for text in each)


def write_review_sheet(lines: Iterable[Line], terms: str, path: Path) -> None:
    if path.exists():
        raise WordkinError(
            f"{path} is there already, and may hold someone's decisions. Choose another name."
        )
    rows = (
        [
            str(key),
            headword,
            definition,
            kind,
            "; ".join(now),
            value,
            f"{min(confidence, 0.99):.0%}",
            "",
        ]
        for key, headword, definition, kind, now, value, confidence in lines
    )
    notes = {"instructions": INSTRUCTIONS, "terms_of_use": terms}
    write_sheet([*HEADER, "decision"], rows, notes, path)


def read_review_sheet(path: Path, encoding: str = "") -> list[Answer]:
    """The rows that have a decision."""
    tables = [records(sheet, words_of, _NEEDED) for sheet in read_sheets(path, encoding)]
    if all(table is None for table in tables):
        raise WordkinError(
            f"{path} lacks the columns id, machine_suggestion and decision. Start from a sheet "
            "made by `wordkin review sheet FILE`, and keep its header."
        )
    answers: dict[int, Answer] = {}
    for place, cells in (row for table in tables for row in table or ()):
        if cells["decision"]:
            answer = _answer(path, place, cells)
            if (other := answers.setdefault(answer.id, answer)).accepted != answer.accepted:
                raise WordkinError(
                    f"{path}: {other.place} and {place} disagree on suggestion {answer.id}. "
                    "Empty one of the two decisions."
                )
    return list(answers.values())


def _answer(path: Path, place: str, cells: dict[str, str]) -> Answer:
    accepted = _ANSWERS.get(words_of(cells["decision"]))
    if accepted is None or "?" in cells["decision"]:
        raise WordkinError(
            f"{path}, {place}: the decision {cells['decision']!r} is not clear. Type yes or no, or "
            "leave the cell empty."
        )
    if not (key := re.fullmatch(r"(\d{1,15})([.,]0)?", cells["id"])):
        raise WordkinError(
            f"{path}, {place}: {cells['id']!r} is not a suggestion's id. Put back the number that "
            "the sheet had there."
        )
    wording = cells.get("headword", ""), cells.get("definition", "")
    return Answer(place, int(key[1]), cells["machine suggestion"], accepted, *wording)
