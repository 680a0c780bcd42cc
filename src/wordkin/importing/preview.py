"""What an import would do, so that a person can check it first."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from wordkin.errors import WordkinError
from wordkin.formats import ReadOptions, Skipped
from wordkin.formats.audio import audio_name
from wordkin.formats.rows import TABLE_SUFFIXES, read_sheets
from wordkin.formats.table.layout import UnclearColumnsError, find_header
from wordkin.importing.changes import Changes
from wordkin.lexicon.contents import Contents
from wordkin.lexicon.entries import About, Entry

ROWS_SHOWN = 5
COLUMNS_SHOWN = 60


class TableTop(Struct, frozen=True):
    """The first rows of a table, from its header on."""

    rows: list[list[str]]
    roles: list[str]  # of each column; none if the header could not be understood
    has_header: bool


class Plan(Struct, frozen=True):
    about: About
    contents: Contents
    first_entries: list[Entry]
    changes: Changes
    skipped: list[Skipped]
    notes: list[str]


class Preview(Struct, frozen=True):
    """Either a plan, or the problem that would stop the import."""

    table: TableTop | None
    plan: Plan | None = None
    problem: str = ""


def dictionary_files(folder: Path) -> list[Path]:
    """Of files that were handed over together, those to import. The rest are read with them."""
    files = [path for path in sorted(folder.iterdir()) if not audio_name(path.name)]
    if not files:
        raise WordkinError("These are all recordings. Choose the dictionary's file with them.")
    return [path for path in files if path.name.lower().endswith("metadata.json")] or files


def table_top(paths: Sequence[Path], options: ReadOptions) -> TableTop | None:
    """The first sheet whose header is understood, or else the first sheet."""
    try:
        table = next(path for path in paths if path.suffix.lower() in TABLE_SUFFIXES)
        sheets = [s.rows for s in read_sheets(table, options.encoding) if s.rows and not s.hidden]
    except (StopIteration, WordkinError):
        return None
    for rows in sheets:
        with suppress(UnclearColumnsError):
            start, columns = find_header(rows, options)
            top = _squared([row.cells for row in rows[max(start - 1, 0) : start + ROWS_SHOWN]])
            return TableTop(top, [column.role for column in columns], has_header=start > 0)
    if not sheets or sheets[0][0].cells[0].startswith("\\"):  # a Toolbox file has no columns
        return None
    return TableTop(_squared([row.cells for row in sheets[0][: 1 + ROWS_SHOWN]]), [], False)


def _squared(rows: list[list[str]]) -> list[list[str]]:
    width = min(max(map(len, rows)), COLUMNS_SHOWN)
    return [(row + [""] * width)[:width] for row in rows]
