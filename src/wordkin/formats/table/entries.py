"""From the cells of a row to senses, and from the rows of a word to its entry."""

import re
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from wordkin.formats.access import is_restricted
from wordkin.formats.audio import audio_name
from wordkin.formats.corrections import Corrections, corrected, decoded
from wordkin.formats.table.layout import Layout
from wordkin.formats.table.names import ENTRY_FIELD, ROW_DATA, SENSE_FIELD
from wordkin.lexicon.entries import HOMOGRAPH, Entry, Example, Sense
from wordkin.orthography.characters import nfc

KEY_ROLES = ("headword", "entry_number", "word_class", "homograph", "id")
LIST_BREAK = re.compile(r"[;|\r\n]")
_NO_SENSE = Sense()


class RowData(msgspec.Struct, omit_defaults=True):
    """What an export notes beside a row, where its cells do not say everything."""

    entry: Corrections = {}
    sense: Corrections | None = None  # if there is any, the row is a sense even when it is blank


class Line(NamedTuple):
    """One row, as an entry of its own."""

    key: tuple[str, ...]
    entry: Entry
    corrections: Corrections


def read_line(cells: list[str], layout: Layout) -> Line:
    """Raises ValueError if the row's wordkin data is damaged."""
    noted = layout.cell(cells, ROW_DATA)
    data = decoded(noted, RowData) if noted else RowData()
    fields = {c.name: cells[c.at] for c in layout[""] if cells[c.at]}
    extra = {
        name.removeprefix(ENTRY_FIELD): fields.pop(name)
        for name in list(fields)
        if name.startswith(ENTRY_FIELD)
    }
    if homograph := layout.cell(cells, "homograph"):
        extra[HOMOGRAPH] = homograph
    links = _items(cells, layout, "audio")
    if not all(map(audio_name, links)):  # not file names, so keep what they are
        fields |= {c.name: cells[c.at] for c in layout["audio"] if cells[c.at]}

    first, *more = _senses(cells, layout, fields)
    is_blank = data.sense is None and first == _NO_SENSE
    entry = Entry(
        headword=layout.cell(cells, "headword"),
        senses=tuple(more) if is_blank else (corrected(first, data.sense or {}), *more),
        forms=_items(cells, layout, "forms"),
        audio=tuple(filter(None, map(audio_name, links))),
        restricted=_is_restricted(cells, layout, "entry_access"),
        source_id=layout.cell(cells, "id"),
        extra=extra,
    )
    corrected(entry, data.entry)  # so that damage is found while its row is known
    return Line(entry_key(*(layout.cell(cells, role) for role in KEY_ROLES)), entry, data.entry)


def entry_key(headword: str, number: str, word_class: str, *others: str) -> tuple[str, ...]:
    """What the rows of one entry share, from their KEY_ROLES. A number joins any classes."""
    spelling = nfc(headword)
    return (spelling, number) if number else (spelling, word_class.casefold(), *others)


def join_lines(lines: list[Line]) -> Entry:
    """The one entry that these rows make."""
    entry = lines[0].entry
    if len(lines) > 1:
        parts = [line.entry for line in lines]
        if not all(map(_has_restricted_sense, parts)):
            parts = [_kept_to_itself(p) if _has_restricted_sense(p) else p for p in parts]
        entry = replace(
            entry,
            senses=tuple(sense for part in parts for sense in part.senses),
            forms=tuple(dict.fromkeys(form for part in parts for form in part.forms)),
            audio=tuple(dict.fromkeys(name for part in parts for name in part.audio)),
            restricted=any(part.restricted for part in parts),
            extra={name: text for part in parts for name, text in part.extra.items()},
        )
    return corrected(entry, next((line.corrections for line in lines if line.corrections), {}))


def _has_restricted_sense(part: Entry) -> bool:
    return any(sense.restricted for sense in part.senses)


def _kept_to_itself(part: Entry) -> Entry:
    """A restricted row's forms and recordings must not join the public part of its entry."""
    first, *more = part.senses
    own = {"forms": "; ".join(part.forms), "audio": "; ".join(part.audio)}
    first = replace(first, extra=first.extra | {name: text for name, text in own.items() if text})
    return replace(part, senses=(first, *more), forms=(), audio=())


def _senses(cells: list[str], layout: Layout, fields: dict[str, str]) -> list[Sense]:
    """One sense, and another for each of "Translation 2" and so on."""
    definitions = [cells[c.at] for c in layout["definition"] if cells[c.at]] or [""]
    others: dict[str, list[str]] = {}
    for column in layout["other_definition"]:
        if cells[column.at]:
            others.setdefault(column.language or "und", []).append(cells[column.at])
    shared = Sense(
        word_class=layout.cell(cells, "word_class"),
        topics=_items(cells, layout, "topics"),
        restricted=_is_restricted(cells, layout, "access"),
    )
    first = replace(
        shared,
        definition=definitions[0],
        examples=_examples(cells, layout),
        glosses=_items(cells, layout, "glosses"),
        other_definitions={language: "; ".join(texts) for language, texts in others.items()},
        source_id=layout.cell(cells, "sense_id"),
        extra={name.removeprefix(SENSE_FIELD): text for name, text in fields.items()},
    )
    return [first, *(replace(shared, definition=text) for text in definitions[1:])]


def _examples(cells: list[str], layout: Layout) -> tuple[Example, ...]:
    texts, translations = (
        {column.number: cells[column.at] for column in layout[role] if cells[column.at]}
        for role in ("example", "example_translation")
    )
    numbers = sorted(texts | translations)
    return tuple(Example(texts.get(n, ""), translations.get(n, "")) for n in numbers)


def _items(cells: list[str], layout: Layout, role: str) -> tuple[str, ...]:
    items = (item.strip() for c in layout[role] for item in LIST_BREAK.split(cells[c.at]))
    return tuple(dict.fromkeys(filter(None, items)))


def _is_restricted(cells: list[str], layout: Layout, role: str) -> bool:
    return any(is_restricted(cells[c.at], c.name) for c in layout[role])
