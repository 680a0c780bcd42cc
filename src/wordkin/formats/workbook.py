"""The cells of Excel and OpenDocument workbooks, as text."""

import re
import zipfile
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import NamedTuple

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from wordkin.errors import WordkinError
from wordkin.formats.limits import ZIP_ERRORS, check_area, check_size, open_zip

_VISIBLE = SheetVisibleEnum.Visible
_CELL_ADDRESS = re.compile(rb"""\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(?:covered-)?(table|table-row|table-cell)(?=[\s/>])([^<>]*)")
_ODS_REPEATS = re.compile(rb"""-repeated=["'](\d+)""")
_ODS_SPAN = re.compile(rb"""rows-spanned=["'](\d+)""")
_ODS_NAME = re.compile(rb'table:name="([^"]*)')


class _Merge(NamedTuple):
    top: int
    bottom: int
    column: int


def read_workbook(path: Path) -> Iterator[tuple[str, list[list[str]], bool]]:
    """Each sheet's name, its cells from A1 on, and whether it is hidden."""
    check_size(path)
    try:
        ods_merges = _inspect_archive(path) if zipfile.is_zipfile(path) else None
        with CalamineWorkbook.from_path(path) as workbook:
            for about in workbook.sheets_metadata:
                if about.typ != SheetTypeEnum.WorkSheet:
                    continue
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=ods_merges is None)
                if ods_merges is None:
                    merges = [_Merge(a[0], b[0], a[1]) for a, b in sheet.merged_cell_ranges]
                else:
                    merges = ods_merges.get(about.name, [])
                yield about.name, _grid(sheet, merges, path), about.visible != _VISIBLE
    except (CalamineError, ValueError, *ZIP_ERRORS) as error:
        raise WordkinError(
            f"{path} cannot be read as a workbook ({error}). Open it in a spreadsheet program and "
            "save it again as .xlsx, with no password."
        ) from error


def _inspect_archive(path: Path) -> dict[str, list[_Merge]] | None:
    """Refuse a workbook that is too large. Gives the merged cells if it is OpenDocument.

    Calamine makes room for every cell up to the furthest one, so that must be known beforehand.
    """
    with open_zip(path) as archive:
        if "content.xml" in archive.namelist():
            return _inspect_ods(archive.read("content.xml"), path)
        for name in archive.namelist():
            if "worksheets/" in name and name.endswith(".xml"):
                height, columns = 0, {b"A"}
                for address in _CELL_ADDRESS.finditer(archive.read(name)):
                    height = max(height, int(address[2]))
                    columns.add(address[1])
                check_area(height, max(map(_column_number, columns)), path)
    return None


def _inspect_ods(content: bytes, path: Path) -> dict[str, list[_Merge]]:
    """Follow the rows and cells as they repeat. Calamine knows only Excel's merged cells."""
    merges: dict[str, list[_Merge]] = {}
    name = ""
    top = bottom = column = width = 0
    for tag in _ODS_TAG.finditer(content):
        kind, attributes = tag.groups()
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(attributes)) else 1
        if kind == b"table":
            name = unescape(b"".join(_ODS_NAME.findall(attributes)).decode())
            bottom = width = 0
        elif kind == b"table-row":
            top, bottom, column = bottom, bottom + repeats, 0
        else:
            if span := _ODS_SPAN.search(attributes):
                merges.setdefault(name, []).append(_Merge(top, top + int(span[1]) - 1, column))
            column += repeats
            if b"value" in attributes:
                width = max(width, column)
                check_area(bottom, width, path)
    return merges


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


def _grid(sheet: CalamineSheet, merges: list[_Merge], path: Path) -> list[list[str]]:
    check_area(sheet.total_height, sheet.total_width, path)
    values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    grid = [[_text(value) for value in row] for row in values]
    # A cell merged down several rows, such as a headword or an access mark, holds for them all.
    for top, bottom, column in merges:
        for row in grid[top + 1 : bottom + 1]:
            if column < len(row) and any(row):
                row[column] = grid[top][column]
    return grid


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)
