"""Writing a dictionary as a sheet with one row for each sense, and only the columns it needs."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import msgspec

from wordkin.formats.corrections import corrections
from wordkin.formats.languages import is_language_code, language_code
from wordkin.formats.reading import ReadOptions
from wordkin.formats.sheets import write_grid
from wordkin.formats.table import names
from wordkin.formats.table.cells import clean_cell, guarded
from wordkin.formats.table.entries import (
    KEY_ROLES,
    LIST_BREAK,
    RowData,
    entry_key,
    join_lines,
    read_line,
)
from wordkin.formats.table.layout import Layout, definition_languages, identify, settle
from wordkin.lexicon.entries import HOMOGRAPH, About, Dictionary, Entry, Sense

Cells = dict[str, str]  # by column name

_ALWAYS = ("headword", "definition", "definition_language")
_FIRST = ("headword", "homograph", "word_class", "definition", "topics")
_LAST = ("id", "sense_id", "entry_number", *names.ABOUT_COLUMNS, names.ROW_DATA, names.ABOUT_DATA)
_PIECE_LENGTH = 15_000  # characters, each of which Excel may count as two


def write(dictionary: Dictionary, path: Path) -> None:
    language = language_code(dictionary.about.definition_language) or "en"
    groups = [_entry_rows(entry, language) for entry in dictionary.entries]
    _number_entries(groups)
    header = _header(row for rows in groups for row in rows)
    layout, _ = settle(
        definition_languages(identify(header, [], ReadOptions()), language), language
    )
    for entry, rows in zip(dictionary.entries, groups, strict=True):
        _add_corrections(entry, rows, layout)
    rows = [row for rows in groups for row in rows]
    _add_about(dictionary.about, rows)
    header = _header(rows)
    grid = ([row.get(name, "") for name in header] for row in rows)
    write_grid(header, grid, path)


def _entry_rows(entry: Entry, language: str) -> list[Cells]:
    rows = [_sense_cells(sense, language) for sense in entry.senses or [Sense()]]
    for row in rows:
        row["headword"] = entry.headword
        row["homograph"] = entry.extra.get(HOMOGRAPH, "")
        row["id"] = entry.source_id
        row["entry_access"] = "restricted" if entry.restricted else ""
    lead = _lead_row(rows)
    lead["forms"] = "; ".join(entry.forms)
    lead["audio"] = "; ".join(name for name in entry.audio if not LIST_BREAK.search(name))
    for name, text in entry.extra.items():
        if name != HOMOGRAPH and _is_shown(name):
            lead[names.ENTRY_FIELD + name] = text
    return [_cleaned(row) for row in rows]


def _lead_row(rows: list[Cells]) -> Cells:
    """The row that holds what belongs to the whole entry: a public one, if there is any."""
    return next((row for row in rows if not row.get("access")), rows[0])


def _sense_cells(sense: Sense, language: str) -> Cells:
    cells = {
        "word_class": sense.word_class,
        "definition": sense.definition,
        "topics": "; ".join(sense.topics),
    }
    for number, example in enumerate(sense.examples[:999], 1):
        suffix = f"_{number}" if number > 1 else ""
        cells[f"example{suffix}"] = example.text
        cells[f"example_translation{suffix}"] = example.translation
    for code, text in sense.other_definitions.items():
        if is_language_code(code) and code != language:
            cells[f"definition [{code}]"] = text
    cells["keywords"] = "; ".join(sense.glosses)
    cells["access"] = "restricted" if sense.restricted else ""
    cells["sense_id"] = sense.source_id
    for name, text in sense.extra.items():
        if _is_shown(name):
            cells[_column_for(name)] = text
    return cells


def _is_shown(field: str) -> bool:
    """Whether a field gets a column. The others travel in the row's wordkin data."""
    return (
        bool(field) and not field.startswith("_") and field == " ".join(clean_cell(field).split())
    )


@lru_cache(maxsize=1024)
def _column_for(field: str) -> str:
    """A field's own name, unless a column of that name would be taken for something else."""
    is_plain = names.heading(field).role in ("", "notes") and guarded(field) == field
    is_plain = is_plain and not field.startswith((names.ENTRY_FIELD, names.SENSE_FIELD))
    return field if is_plain else names.SENSE_FIELD + field


def _cleaned(cells: Cells) -> Cells:
    return {name: clean for name, text in cells.items() if text and (clean := clean_cell(text))}


def _number_entries(groups: list[list[Cells]]) -> None:
    """Number the entries whose rows would otherwise be parted, or joined to a homograph's."""
    keys = [
        {entry_key(*(row.get(name, "") for name in KEY_ROLES)) for row in rows} for rows in groups
    ]
    uses = Counter(key for each in keys for key in each)
    for number, (rows, own) in enumerate(zip(groups, keys, strict=True), 1):
        if sum(uses[key] for key in own) > 1:
            for row in rows:
                row["entry_number"] = str(number)


def _header(rows: Iterable[Cells]) -> list[str]:
    used = dict.fromkeys(_ALWAYS) | dict.fromkeys(name for row in rows for name in row)
    middle = [name for name in used if name not in _FIRST + _LAST]
    middle.sort(key=lambda name: not name.startswith("example"))
    return [name for name in (*_FIRST, *middle, *_LAST) if name in used]


def _add_corrections(entry: Entry, rows: list[Cells], layout: Layout) -> None:
    lines = [read_line([row.get(c.name, "") for c in layout.columns], layout) for row in rows]
    lead = _lead_row(rows)
    for at, (row, line) in enumerate(zip(rows, lines, strict=True)):
        data = RowData()
        if row is lead:
            data.entry = corrections(entry, join_lines(lines))
        if entry.senses and line.entry.senses != entry.senses[at : at + 1]:
            data.sense = corrections(entry.senses[at], next(iter(line.entry.senses), Sense()))
        if data.entry or data.sense is not None:
            row[names.ROW_DATA] = _json(data)


def _add_about(about: About, rows: list[Cells]) -> None:
    """The terms of use and the like stand in the first row, in columns of their own."""
    stated = _cleaned({name: getattr(about, field) for name, field in names.ABOUT_COLUMNS.items()})
    fields = {field: stated.get(name, "") for name, field in names.ABOUT_COLUMNS.items()}
    changes = corrections(about, msgspec.convert(fields, About))
    data = _json(changes) if changes else ""
    pieces = [data[at : at + _PIECE_LENGTH] for at in range(0, len(data), _PIECE_LENGTH)]
    rows.extend({} for _ in range(len(rows), max(len(pieces), 1)))
    rows[0] |= stated
    for at, piece in enumerate(pieces):
        rows[at][names.ABOUT_DATA] = f"{at + 1:04}:{piece};"


def _json(data: object) -> str:
    return msgspec.json.encode(data).decode()
