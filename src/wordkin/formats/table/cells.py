"""Keeping a cell's text as text in a spreadsheet program."""

import re

MAX_CELL_LENGTH = 32_767  # Excel's
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\ufffe\uffff]")
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]")


def clean_cell(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text).strip()


def guarded(cell: str) -> str:
    """In a CSV, only an apostrophe stops Excel from taking `=ka` or `-ngit` for a formula."""
    return f"'{cell}" if _LIKE_A_FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _LIKE_A_FORMULA.match(cell) else cell
