"""Tables with a sentence and its translation in each row."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from wordkin.corpus.pairs import Direction, Pair
from wordkin.errors import WordkinError
from wordkin.formats.access import has_restricting_field, is_access_field
from wordkin.formats.languages import is_known_language, language_key, words_of
from wordkin.formats.rows import Row, Sheet, read_sheets
from wordkin.formats.sheets import HEADER_ROWS
from wordkin.formats.table.cells import unguarded

log = logging.getLogger(__name__)

_SIDES = Direction("source", "target")
_SOURCE = {"source", "src", "original", "sentence", "text"}
_TARGET = {"target", "tgt", "trg", "translation", "translated"}
# Words that may stand beside a language in a header: "English translation", "iu-Cans-CA".
_FILLER = _SOURCE | _TARGET | {"sentences", "translations", "phrase", "language", "version", "in"}
_FILLER |= {"roman", "syllabics", "sro", "latn", "cans", "ca", "us", "gb", "mx", "br", "gl"}
_NOT_SENTENCES = {"", "id", "no", "number", "line", "note", "notes", "comment", "comments", "date"}


class _Header(NamedTuple):
    row: Row
    source: int
    target: int


def read_table(path: Path, languages: Direction, encoding: str) -> list[Pair]:
    sheets = [sheet for sheet in read_sheets(path, encoding) if sheet.rows and not sheet.hidden]
    headers = [_find_header(sheet, languages, path) for sheet in sheets]
    if sheets and not any(headers):
        return _without_header(sheets, languages, path)
    pairs = []
    for sheet, header in zip(sheets, headers, strict=True):
        if header:
            pairs += _below(header, sheet, path)
        else:
            log.warning("%s: left out sheet %s, which names no languages.", path.name, sheet.name)
    return pairs


def _find_header(sheet: Sheet, languages: Direction, path: Path) -> _Header | None:
    top = sheet.rows[:HEADER_ROWS]
    ways: list[tuple[Callable[[str], str], Direction]] = [(_language, languages), (_side, _SIDES)]
    for meaning, wanted in ways:
        for row in top:
            meanings = [meaning(cell) for cell in row.cells]
            if not {*wanted} <= {*meanings}:
                continue
            if twice := [each for each in wanted if meanings.count(each) > 1]:
                problem = f"{sheet.place(row)}: more than one column could be {twice[0]}"
                raise _unclear(path, problem, languages)
            return _Header(row, *map(meanings.index, wanted))
    first = next((row for row in top if sum(map(bool, row.cells)) > 1), None)
    return first and _half_named(first, languages)


def _half_named(row: Row, languages: Direction) -> _Header | None:
    """A header that names one language, and has just one other column that could be the other."""
    columns = [
        at
        for at, cell in enumerate(row.cells)
        if words_of(cell) not in _NOT_SENTENCES and not is_access_field(cell)
    ]
    if len(columns) != 2:
        return None
    for named, other in (columns, columns[::-1]):
        language = _language(row.cells[named])
        if language in languages and not is_known_language(_language(row.cells[other])):
            is_source = language == languages.source
            return _Header(row, named, other) if is_source else _Header(row, other, named)
    return None


def _language(cell: str) -> str:
    return language_key("".join(word for word in words_of(cell).split() if word not in _FILLER))


def _side(cell: str) -> str:
    words = set(words_of(cell).split())
    if not words or not words <= _SOURCE | _TARGET:
        return ""
    return _SIDES.target if words & _TARGET else _SIDES.source


def _below(header: _Header, sheet: Sheet, path: Path) -> list[Pair]:
    names = header.row.cells
    rows = [row for row in sheet.rows if row.number > header.row.number and row.cells != names]
    if spilt := next((row for row in rows if any(row.cells[len(names) :])), None):
        raise WordkinError(
            f"{path}, {sheet.place(spilt)} has more cells than the header. Put quotation marks "
            "round a sentence that holds the separator, or give each column a header."
        )
    access = {name: at for at, name in enumerate(names) if is_access_field(name)}
    public = [
        row
        for row in rows
        if not has_restricting_field({name: _cell(row, at) for name, at in access.items()})
    ]
    if restricted := len(rows) - len(public):
        log.warning("%s: left out %d marked as restricted.", path.name, restricted)
    return [Pair(_cell(row, header.source), _cell(row, header.target)) for row in public]


def _without_header(sheets: list[Sheet], languages: Direction, path: Path) -> list[Pair]:
    if len(sheets) > 1:
        raise _unclear(path, "there are several sheets, and none names the languages", languages)
    rows = sheets[0].rows
    for row in rows[:HEADER_ROWS]:
        named = [cell for cell in row.cells if is_known_language(_language(cell))]
        if len({*map(_language, named)}) > 1:
            problem = f"{sheets[0].place(row)}: the languages are {' and '.join(named)}"
            raise _unclear(path, problem, languages)
    columns = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
    if len(columns) != 2:
        problem = f"no header names the languages, and the columns are {len(columns)}, not 2"
        raise _unclear(path, problem, languages)
    return [Pair(_cell(row, columns[0]), _cell(row, columns[1])) for row in rows]


def _cell(row: Row, column: int) -> str:
    return unguarded(row.cells[column]) if column < len(row.cells) else ""


def _unclear(path: Path, problem: str, languages: Direction) -> WordkinError:
    return WordkinError(
        f"{path}, {problem}. Head one column {languages.source} and one {languages.target}, "
        "or name the table's own languages as the pair."
    )
