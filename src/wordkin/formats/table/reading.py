"""Reading any number of tables, and their sheets, as one dictionary."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from wordkin.errors import WordkinError, plural
from wordkin.formats.audio import find_audio
from wordkin.formats.corrections import Corrections, corrected, decoded
from wordkin.formats.languages import language_code
from wordkin.formats.limits import check_area
from wordkin.formats.reading import Reading, ReadOptions, Skipped
from wordkin.formats.rows import Row, Sheet, read_sheets
from wordkin.formats.table.cells import unguarded
from wordkin.formats.table.entries import Line, join_lines, read_line
from wordkin.formats.table.layout import (
    Column,
    Layout,
    UnclearColumnsError,
    definition_languages,
    find_header,
    is_named,
    settle,
)
from wordkin.formats.table.names import ABOUT_COLUMNS, ABOUT_DATA, ROW_DATA
from wordkin.lexicon.entries import About, Dictionary

_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|REF!|VALUE!|N/A|DIV/0!|NUM!|NULL!)|Err:\d{3}")


class _Table(NamedTuple):
    path: Path
    sheet: Sheet
    start: int  # of the data, among the sheet's rows
    columns: list[Column]

    @property
    def rows(self) -> list[Row]:
        return self.sheet.rows[self.start :]

    def values(self, role: str) -> list[str]:
        places = [column.at for column in self.columns if column.role == role]
        cells = (row.cells[at] for at in places for row in self.rows if at < len(row.cells))
        return list(filter(None, cells))

    def names(self, *roles: str) -> set[str]:
        return {column.name.casefold() for column in self.columns if column.role in roles}


def read(paths: Sequence[Path], options: ReadOptions) -> Reading:
    notes: list[str] = []
    skipped: list[Skipped] = []
    tables = [table for path in paths for table in _tables(path, options, notes)]
    _check_chosen_columns(tables, options)
    about = _about(tables, notes)
    layouts, language = _layouts(tables, about.definition_language, options)

    words: dict[tuple[str, ...], list[Line]] = {}
    audio: dict[str, Callable[[], bytes]] = {}
    described: dict[str, list[str]] = {}
    for table, layout in zip(tables, layouts, strict=True):
        lines = list(_lines(table, layout, skipped))
        for line in lines:
            words.setdefault(line.key, []).append(line)
        audio |= find_audio((line.entry for line in lines), table.path.parent)
        described.setdefault(layout.describe(table.rows), []).append(
            _label(table.path, table.sheet)
        )
    notes[:0] = [f"{'; '.join(labels)}: {roles}." for roles, labels in described.items()]
    entries = tuple(map(join_lines, words.values()))
    about = replace(about, definition_language=language or about.definition_language)
    marks_access = any(table.names("access", "entry_access") for table in tables)
    return Reading(Dictionary(about, entries), skipped, notes, audio, marks_access)


def _label(path: Path, sheet: Sheet) -> str:
    return f"{path.name}, sheet {sheet.name}" if sheet.name else path.name


def _tables(path: Path, options: ReadOptions, notes: list[str]) -> list[_Table]:
    """The sheets of one file that belong to the dictionary. The rest are named in the notes."""
    tables: list[_Table] = []
    problems = []
    for sheet in read_sheets(path, options.encoding):
        if not sheet.rows:
            continue
        try:
            table = _Table(path, sheet, *find_header(sheet.rows, options))
            reason = _reason_to_leave_out(table, tables)
        except UnclearColumnsError as problem:
            problems.append(f"{_label(path, sheet)}: {problem}")
            reason = "no header names its headwords and definitions"
        if reason:
            size = plural(len(sheet.rows), "row")
            notes.append(f"{_label(path, sheet)}: left out ({size}); {reason}.")
        else:
            tables.append(_without_guards(table))
    if not tables:
        raise WordkinError(problems[0] if problems else f"{path} has no rows to import.")
    return tables


def _reason_to_leave_out(table: _Table, earlier: list[_Table]) -> str:
    if table.sheet.hidden:
        return "it is hidden"
    main = ("headword", "definition")
    if not earlier or table.names("access") or table.names(*main) == earlier[0].names(*main):
        return ""
    if not table.names("definition") and earlier[0].names("definition"):
        return "it has no definitions"
    known = {word for each in earlier for word in each.values("headword")}
    words = table.values("headword")
    if sum(word in known for word in words) * 2 > len(words):
        return "it repeats an earlier sheet's words under other headers; import it alone to use it"
    return ""


def _without_guards(table: _Table) -> _Table:
    """Only in wordkin's own text files is an apostrophe before `=` or `-` not a letter."""
    if not table.sheet.name and table.names("definition_language"):
        for row in table.rows:
            row.cells[:] = map(unguarded, row.cells)
    return table


def _check_chosen_columns(tables: list[_Table], options: ReadOptions) -> None:
    columns = [column for table in tables for column in table.columns]
    for role, name in options.columns.items():
        if name and not any(is_named(column, name) for column in columns):
            names = ", ".join(dict.fromkeys(column.name for column in columns))
            raise WordkinError(
                f"{tables[0].path} has no column {name!r} for --column {role}. "
                f"Choose from: {names}."
            )


def _about(tables: list[_Table], notes: list[str]) -> About:
    """What an export said of the whole dictionary, wherever sorting has moved it to."""
    stated = {
        field: next((value for table in tables for value in table.values(name)), "")
        for name, field in ABOUT_COLUMNS.items()
    }
    about = msgspec.convert(stated, About)
    pieces = next(filter(None, (table.values(ABOUT_DATA) for table in tables)), [])
    # Each piece is written as 0001:...; so that it can be put in order and keeps its spaces.
    data = "".join(piece.partition(":")[2][:-1] for piece in sorted(set(pieces)))
    try:
        return corrected(about, decoded(data or "{}", Corrections))
    except ValueError:
        notes.append(f"Some of the {ABOUT_DATA} column is missing, so it was not used.")
        return about


def _layouts(tables: list[_Table], stated: str, options: ReadOptions) -> tuple[list[Layout], str]:
    """Each table's layout, choosing the same language of definitions wherever there is one."""
    columns = [definition_languages(table.columns, language_code(stated)) for table in tables]
    wanted = options.definition_language or language_code(stated)
    chosen = {settle(each, wanted)[1] for each in columns} - {""}
    if len(chosen) > 1:
        offered = [{c.language for c in each if c.role == "definition"} for each in columns]
        shared = chosen.intersection(*(each for each in offered if each and "" not in each))
        if not shared:
            raise WordkinError(
                f"These tables define their words in different languages "
                f"({', '.join(sorted(chosen))}). Put them in one table, with a column for each."
            )
        chosen = {wanted if wanted in shared else min(shared)}
    language = chosen.pop() if chosen else ""
    return [settle(each, language)[0] for each in columns], language


def _lines(table: _Table, layout: Layout, skipped: list[Skipped]) -> Iterator[Line]:
    sheet, width = table.sheet, len(table.columns)
    check_area(len(sheet.rows), width, table.path)
    header = sheet.rows[table.start - 1].cells if table.start else None
    about_columns = {c.at for role in (*ABOUT_COLUMNS, ABOUT_DATA) for c in layout[role]}
    for row in sheet.rows[: max(table.start - 1, 0)]:
        skipped.append(Skipped(table.path.name, sheet.place(row), "it is above the header"))
    for row in table.rows:
        cells = row.cells + [""] * (width - len(row.cells))
        if reason := _reason_to_skip(cells, header, layout):
            if any(cell and at not in about_columns for at, cell in enumerate(cells)):
                skipped.append(Skipped(table.path.name, sheet.place(row), reason))
            continue
        try:
            yield read_line(cells, layout)
        except ValueError as error:
            raise WordkinError(
                f"{table.path}, {sheet.place(row)}: the {ROW_DATA} cell is damaged. Copy it again "
                "from the export, or empty it."
            ) from error


def _reason_to_skip(cells: list[str], header: list[str] | None, layout: Layout) -> str:
    headword = layout.cell(cells, "headword")
    if not headword:
        return "it has no headword"
    if cells == header:
        return "it repeats the header"
    if _SPREADSHEET_ERROR.fullmatch(headword):
        return f"its headword is the spreadsheet error {headword}; type it again as text"
    if any(cells[len(layout.columns) :]):
        return "it has more cells than the header; put quotation marks round text with commas"
    return ""
