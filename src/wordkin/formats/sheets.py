"""Sheets for people: reading one by its headers, and writing one."""

import csv
import io
from collections.abc import Callable, Iterable
from pathlib import Path

from wordkin.errors import WordkinError
from wordkin.files import replacing
from wordkin.formats.rows import Sheet
from wordkin.formats.table.cells import MAX_CELL_LENGTH, clean_cell, guarded, unguarded

SHEET_SUFFIXES = (".xlsx", ".csv", ".tsv")
HEADER_ROWS = 30  # how far down a header is looked for


def records(
    sheet: Sheet, role_of: Callable[[str], str], needed: set[str]
) -> list[tuple[str, dict[str, str]]] | None:
    """Each row's place and its cells by role, below a header with the needed roles, if any."""
    for at, header in enumerate(sheet.rows[:HEADER_ROWS]):
        roles = [role_of(cell) for cell in header.cells]
        if needed <= set(roles):
            columns = {role: column for column, role in reversed(list(enumerate(roles)))}
            return [
                (sheet.place(row), _by_role(columns, row.cells))
                for row in sheet.rows[at + 1 :]
                if row.cells != header.cells
            ]
    return None


def _by_role(columns: dict[str, int], cells: list[str]) -> dict[str, str]:
    return {role: unguarded(cells[at]) if at < len(cells) else "" for role, at in columns.items()}


def write_sheet(
    header: list[str], rows: Iterable[list[str]], notes: dict[str, str], path: Path
) -> None:
    """Each note gets a column of its own, filled in the first row, as in an exported table."""
    if path.suffix.lower() not in SHEET_SUFFIXES:
        raise WordkinError(
            f"wordkin cannot write {path.name}. End the name with one of: "
            f"{', '.join(SHEET_SUFFIXES)}."
        )
    notes = {name: text for name, text in notes.items() if text}
    grid = [*rows] or [[""] * len(header)]
    grid[0] = [*grid[0], *notes.values()]
    write_grid([*header, *notes], ([*map(clean_cell, cells)] for cells in grid), path)


def write_grid(header: list[str], grid: Iterable[list[str]], path: Path) -> None:
    """Write cells that are clean already."""
    write = _write_workbook if path.suffix.lower() == ".xlsx" else _write_text
    with replacing(path) as scratch:
        write(header, grid, scratch)


def _write_text(header: list[str], grid: Iterable[list[str]], path: Path) -> None:
    # Without the byte order mark, Excel takes UTF-8 for a Windows code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter="\t" if path.suffix.lower() == ".tsv" else ",")
        writer.writerow(header)
        writer.writerows(map(guarded, cells) for cells in grid)


def _write_workbook(header: list[str], grid: Iterable[list[str]], path: Path) -> None:
    import xlsxwriter

    # In memory, since the library's temporary files would hold restricted words after a failure.
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Dictionary")
        as_text = workbook.add_format({"num_format": "@"})  # so that a typed 4.10 stays 4.10
        bold = workbook.add_format({"bold": True})
        sheet.freeze_panes(1, 1)
        for at, name in enumerate(header):
            sheet.set_column(at, at, 45 if name.startswith(("def", "example")) else 20, as_text)
            sheet.write_string(0, at, name, bold)
        for number, cells in enumerate(grid, 1):
            for at, cell in enumerate(cells):
                if cell and sheet.write_string(number, at, cell, as_text) != 0:
                    raise WordkinError(
                        f"The {header[at]} of {cells[0][:40]!r} does not fit in Excel, which holds "
                        f"{MAX_CELL_LENGTH:,} characters a cell. Export as .csv or .json instead."
                    )
    path.write_bytes(packed.getvalue())
