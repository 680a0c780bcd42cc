"""The rows of a CSV, TSV or workbook, as text with the padding taken off."""

import csv
import io
import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from wordkin.errors import WordkinError
from wordkin.formats.limits import MAX_FILE_BYTES
from wordkin.formats.text import read_text

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", *WORKBOOK_SUFFIXES)
_EXCEL_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)


class Row(NamedTuple):
    number: int  # as a spreadsheet program shows it
    cells: list[str]


class Sheet(NamedTuple):
    name: str  # "" for a text file
    rows: list[Row]  # without the blank ones
    hidden: bool = False

    def place(self, row: Row) -> str:
        return f"sheet {self.name}, row {row.number}" if self.name else f"row {row.number}"


def read_sheets(path: Path, encoding: str = "") -> list[Sheet]:
    """Every sheet of a workbook, or the one table of a text file."""
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        from wordkin.formats.workbook import read_workbook

        return [Sheet(name, _rows(grid), hidden) for name, grid, hidden in read_workbook(path)]
    return [Sheet("", _rows(_split(read_text(path, encoding), path)))]


def _rows(grid: list[list[str]]) -> list[Row]:
    rows = (Row(number, [cell.strip() for cell in cells]) for number, cells in enumerate(grid, 1))
    return [row for row in rows if any(row.cells)]


def _split(text: str, path: Path) -> list[list[str]]:
    csv.field_size_limit(MAX_FILE_BYTES)
    if stated := _EXCEL_SEPARATOR_LINE.match(text):
        separator, text = stated[1], text[stated.end() :]
    else:
        separators = "\t,;|" if path.suffix.lower() != ".csv" else ",;\t|"
        separator = max(separators, key=lambda each: _regularity(text[:100_000], each))
    if separator == "\t":
        return _split_tabs(text)
    grid: list[list[str]] = []
    lines = io.StringIO(text, newline="")
    try:
        grid.extend(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise WordkinError(
            f'{path}, row {len(grid) + 1}: a cell starts with a quotation mark (") but does not '
            "end with one. Correct that cell, or save the file as .xlsx."
        ) from error
    return grid


def _regularity(sample: str, separator: str) -> tuple[float, int]:
    """What share of the rows this separator cuts to the width of one near the top; that width."""
    rows = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
    widths = [len(cells) for cells in islice(filter(any, rows), 100)]
    # Rows may stop short of the header's last column, so narrower ones count too.
    return max(
        ((sum(1 < each <= width for each in widths) / len(widths), width) for width in widths[:20]),
        default=(0, 0),
    )


def _split_tabs(text: str) -> list[list[str]]:
    """Spreadsheets quote the cells of a TSV; in anyone else's, a quotation mark is just text."""
    lines = io.StringIO(text, newline="").readlines()
    try:
        grid = list(csv.reader(lines, delimiter="\t", strict=True))
        width = max(map(len, grid), default=0)
        if not any(_has_swallowed(cells, width) for cells in grid):
            return grid
    except csv.Error:
        pass
    return list(csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def _has_swallowed(cells: list[str], width: int) -> bool:
    """Whether a stray quotation mark made one cell of its neighbours or of the rows below."""
    return any(
        "\t" in cell and (len(cells) < width or len(cell.splitlines()) > 1) for cell in cells
    )
