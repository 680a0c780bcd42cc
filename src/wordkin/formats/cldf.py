"""CLDF dictionaries: linked tables of entries, senses and examples, and a metadata file.

Only files inside the dataset's folder are opened, whatever its metadata points to.
"""

from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from wordkin.errors import WordkinError
from wordkin.formats.access import has_restricting_field
from wordkin.formats.audio import audio_name, file_inside, find_audio
from wordkin.formats.json_file import read_json
from wordkin.formats.languages import language_code, words_of
from wordkin.formats.reading import Reading, ReadOptions, Skipped
from wordkin.formats.rows import read_sheets
from wordkin.lexicon.entries import About, Dictionary, Entry, Example, Sense

# Columns that CLDF has no term for, by the names that Dictionaria gives them.
_USUAL_TERMS = {
    "sense ids": "senseReference",
    "sense id": "senseReference",
    "media ids": "mediaReference",
    "semantic domain": "topics",
    "variant form": "forms",
}
_TERMS_OF_USE = ("dc:license", "dc:rights", "dc:bibliographicCitation")


class _Column(msgspec.Struct, rename="camel"):
    name: str = ""
    property_url: str = ""


class _Link(msgspec.Struct, rename="camel"):
    column_reference: list[str] | str = ""
    reference: dict[str, Any] = {}


class _Schema(msgspec.Struct, rename="camel"):
    columns: list[_Column] = []
    foreign_keys: list[_Link] = []


class _Table(msgspec.Struct, rename={"component": "dc:conformsTo", "schema": "tableSchema"}):
    url: str
    component: str = ""
    schema: _Schema = msgspec.field(default_factory=_Schema)


class _Metadata(msgspec.Struct):
    tables: list[_Table]


class _Row(NamedTuple):
    file: str
    place: str
    terms: dict[str, str]  # the cells that are understood, by CLDF's term
    fields: dict[str, str]  # the others, by their columns' names

    def __call__(self, term: str) -> str:
        return self.terms.get(term, "")

    def items(self, term: str) -> list[str]:
        return _items(self(term))

    def skipped(self, reason: str) -> Skipped:
        return Skipped(self.file, self.place, reason)


_USED = {
    "EntryTable": "id headword partOfSpeech languageReference mediaReference forms",
    "SenseTable": "id description entryReference mediaReference topics",
    "ExampleTable": "primaryText translatedText senseReference",
    "MediaTable": "id name downloadUrl",
    "LanguageTable": "id iso639P3code",
}


def read(path: Path, options: ReadOptions) -> Reading:
    path = _metadata_file(path) if path.is_dir() else path
    described = {
        t.component.rpartition("#")[2]: t for t in read_json(path, _Metadata, "CLDF").tables
    }
    if not {"EntryTable", "SenseTable"} <= described.keys():
        raise WordkinError(
            f"{path} describes no EntryTable and SenseTable, so it is not a CLDF dictionary. "
            "Import its table of words as a CSV file instead."
        )
    tables = {
        name: _rows(described[name], terms.split(), path, options) if name in described else []
        for name, terms in _USED.items()
    }
    _name_linked_entries(tables, described)
    skipped: list[Skipped] = []
    entries = _entries(tables, skipped)
    about = _about(path, tables["LanguageTable"])
    audio = find_audio(entries, path.parent)
    return Reading(Dictionary(about, tuple(entries)), skipped, audio=audio)


def _items(cell: str) -> list[str]:
    return list(filter(None, map(str.strip, cell.split(";"))))


def _metadata_file(folder: Path) -> Path:
    found = sorted(folder.glob("*metadata.json"))
    found = sorted(folder.glob("cldf/*metadata.json")) or found
    if len(found) != 1:
        raise WordkinError(
            f"{folder} is a folder with {len(found)} CLDF metadata files. Name the files to import."
        )
    return found[0]


def _rows(table: _Table, used: list[str], metadata: Path, options: ReadOptions) -> list[_Row]:
    path = file_inside(metadata.parent, table.url)
    if path is None:
        raise WordkinError(
            f"{metadata} needs {table.url}, which is not in its folder. Put it there, unzipped."
        )
    terms = {
        column.name: column.property_url.rpartition("#")[2]
        or _USUAL_TERMS.get(words_of(column.name), "")
        for column in table.schema.columns
    }
    terms = {name: term for name, term in terms.items() if term in used}
    sheet = read_sheets(path, options.encoding)[0]
    rows = []
    for row in sheet.rows[1:]:
        cells = dict(zip(sheet.rows[0].cells, row.cells, strict=False))
        known = {term: cells.pop(name, "") for name, term in terms.items()}
        fields = {name: cell for name, cell in cells.items() if cell}
        rows.append(_Row(path.name, sheet.place(row), known, fields))
    return rows


def _name_linked_entries(tables: dict[str, list[_Row]], described: dict[str, _Table]) -> None:
    """Show a synonym or a main entry by its headword, not by its id."""
    headwords = {row("id"): row("headword") for row in tables["EntryTable"]}
    for name in ("EntryTable", "SenseTable"):
        for link in described[name].schema.foreign_keys:
            if link.reference.get("resource") == described["EntryTable"].url:
                column = "".join(link.column_reference)
                for row in (row for row in tables[name] if column in row.fields):
                    ids = _items(row.fields[column])
                    row.fields[column] = "; ".join(headwords.get(each, each) for each in ids)


def _entries(tables: dict[str, list[_Row]], skipped: list[Skipped]) -> list[Entry]:
    examples: dict[str, list[Example]] = {}
    for row in tables["ExampleTable"]:
        if has_restricting_field(row.fields):
            skipped.append(row.skipped("it is a restricted example"))
            continue
        for sense_id in row.items("senseReference"):
            example = Example(row("primaryText"), row("translatedText"))
            examples.setdefault(sense_id, []).append(example)
    senses: dict[str, list[_Row]] = {}
    for row in tables["SenseTable"]:
        senses.setdefault(row("entryReference"), []).append(row)
    recordings = {row("id"): _recording(row) for row in tables["MediaTable"]}

    entries = []
    for row in tables["EntryTable"]:
        if not row("headword"):
            skipped.append(row.skipped("it has no headword"))
            continue
        own = senses.pop(row("id"), [])
        public = [each for each in own if not has_restricting_field(each.fields)]
        media = (item for each in [row, *public] for item in each.items("mediaReference"))
        entries.append(
            Entry(
                headword=row("headword"),
                senses=tuple(_sense(each, row("partOfSpeech"), examples) for each in own)
                or _class_only(row("partOfSpeech")),
                forms=tuple(dict.fromkeys(row.items("forms"))),
                audio=tuple(dict.fromkeys(filter(None, map(recordings.get, media)))),
                restricted=has_restricting_field(row.fields),
                source_id=row("id"),
                extra=row.fields,
            )
        )
    skipped += [row.skipped("its entry is missing") for rows in senses.values() for row in rows]
    return entries


def _class_only(word_class: str) -> tuple[Sense, ...]:
    """A word class belongs to a sense, so an entry with no meaning needs one to keep it."""
    return (Sense(word_class=word_class),) if word_class else ()


def _recording(row: _Row) -> str:
    """Its name, if it is audio. One on the web is never fetched, but may have been put here."""
    return audio_name(row("downloadUrl")) or audio_name(row("name"))


def _sense(row: _Row, word_class: str, examples: dict[str, list[Example]]) -> Sense:
    return Sense(
        definition=row("description"),
        word_class=word_class,
        topics=tuple(dict.fromkeys(row.items("topics"))),
        examples=tuple(examples.get(row("id"), ())),
        restricted=has_restricting_field(row.fields),
        source_id=row("id"),
        extra=row.fields,
    )


def _about(path: Path, languages: list[_Row]) -> About:
    stated = read_json(path, dict[str, Any], "CLDF")
    texts = {name: value for name, value in stated.items() if isinstance(value, str)}
    return About(
        title=texts.get("dc:title", ""),
        language=language_code(languages[0]("iso639P3code")) if languages else "",
        definition_language="",
        terms="\n".join(texts[name] for name in _TERMS_OF_USE if name in texts),
    )
