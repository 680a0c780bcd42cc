"""Deciding which row of a sheet is its header, and which role each column plays."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wordkin.errors import WordkinError
from wordkin.formats.languages import choose_definition_language, plain_name, words_of
from wordkin.formats.reading import ReadOptions
from wordkin.formats.rows import Row
from wordkin.formats.table.names import (
    Heading,
    grammatical_feature,
    heading,
    language_of_headers,
    names_a_translation,
)

# The roles that --column can give.
ROLES = (
    "headword",
    "definition",
    "word_class",
    "topics",
    "example",
    "example_translation",
    "glosses",
    "forms",
    "audio",
    "access",
    "homograph",
    "id",
    "sense_id",
)
_ONE_COLUMN = ("headword", "word_class", "homograph", "id", "sense_id", "entry_number")
_CHOSEN = -1  # the rank of a column that the user named
_HEADER_WITHIN = 20  # rows


class Column(NamedTuple):
    at: int
    name: str
    role: str  # "" for one that is kept under its own name
    rank: int = 0
    language: str = ""
    number: int = 1


class UnclearColumnsError(WordkinError):
    """A sheet whose headwords or definitions cannot be told from its header."""


class Layout:
    """The columns of one sheet, by role."""

    def __init__(self, columns: Iterable[Column]) -> None:
        self.columns = list(columns)
        self.roles: dict[str, list[Column]] = {}
        for column in self.columns:
            self.roles.setdefault(column.role, []).append(column)

    def __getitem__(self, role: str) -> list[Column]:
        return self.roles.get(role, [])

    def cell(self, cells: list[str], role: str) -> str:
        columns = self[role]
        return cells[columns[0].at] if columns else ""

    def describe(self, rows: list[Row]) -> str:
        by_role = {role: ", ".join(c.name for c in self[role]) for role in self.roles if role}
        known = "; ".join(f"{names} as {role}" for role, names in by_role.items())
        unknown = ", ".join(column.name for column in self[""] if _sample(column, rows))
        return f"read {known}" + (f"; kept as they are: {unknown}" if unknown else "")


def check_roles(columns: dict[str, str]) -> None:
    for role in columns:
        if role not in ROLES:
            raise WordkinError(f"--column has no role {role!r}. Choose from: {', '.join(ROLES)}.")


def find_header(rows: list[Row], options: ReadOptions) -> tuple[int, list[Column]]:
    """Where the data starts, and the columns. Titles may stand above the header."""
    filled = [sum(map(bool, row.cells)) for row in rows[:_HEADER_WITHIN]]
    problems = []
    for at, count in enumerate(filled):
        is_title = count == 1 and max(filled) > 1 and at < len(filled) - 1
        is_amid_data = sum(above >= count for above in filled[:at]) > 1
        if is_title or is_amid_data:
            continue
        header, data = rows[at].cells, rows[at + 1 :]
        if options.columns.get("headword", "").isdigit() and not _has_names(header, options):
            header, data = [""] * max(len(row.cells) for row in rows), rows[at:]
        try:
            return len(rows) - len(data), identify(header, data, options)
        except UnclearColumnsError as problem:
            problems.append((count, problem))
    raise max(problems, key=lambda each: each[0])[1]


def _has_names(cells: list[str], options: ReadOptions) -> bool:
    """Whether a row is a header, where columns were chosen by number."""
    roles = (heading(cell, options.language).role for cell in cells)
    return any(
        role and role == _heading(at, cells[at], options).role for at, role in enumerate(roles)
    )


def identify(header: list[str], data: list[Row], options: ReadOptions) -> list[Column]:
    """The columns under this header. Every definition column is still a candidate."""
    columns = [
        Column(at, name or f"column {at + 1}", *_heading(at, name, options))
        for at, name in enumerate(header)
    ]
    columns = [_checked(column, data) for column in columns]
    columns = list(_with_example_translations(columns))
    for role in _ONE_COLUMN:
        rivals = sorted((c for c in columns if c.role == role), key=lambda c: (c.rank, c.number))
        if role == "headword" and len({(c.rank, c.number) for c in rivals[:2]}) < len(rivals[:2]):
            raise _unclear("headword", header, rivals)
        for loser in rivals[1:]:
            columns[loser.at] = loser._replace(role="notes")

    roles = {column.role for column in columns}
    unknown = [c for c in columns if not c.role and _holds_words(c, data)]
    if "headword" not in roles:
        unknown = unknown or [c for c in columns if c.role == "forms"]  # as in "Syllabics, English"
        if "definition" not in roles or len(unknown) != 1 or not header[unknown[0].at]:
            raise _unclear("headword", header, unknown)
        columns[unknown[0].at] = unknown[0]._replace(role="headword")
    elif "definition" not in roles and unknown and _needs_definitions(header, options):
        raise _unclear("definition", header, unknown)
    return _with_unique_names([c._replace(role="") if c.role == "notes" else c for c in columns])


def _needs_definitions(header: list[str], options: ReadOptions) -> bool:
    """A table of endings has none: its grammatical columns say what each one means."""
    features = sum(grammatical_feature(name) is not None for name in header)
    return features < 2 and options.columns.get("definition") != ""


def _with_example_translations(columns: list[Column]) -> Iterator[Column]:
    """In "Word, Meaning, Example, Translation", it is the example that is translated."""
    has_definition = False
    translated = {column.number for column in columns if column.role == "example_translation"}
    for column in columns:
        before = columns[column.at - 1]
        could_translate = column.role == "definition" and column.rank != _CHOSEN
        follows_example = has_definition and before.role == "example"
        is_free = before.number not in translated
        if could_translate and follows_example and is_free and names_a_translation(column.name):
            column = column._replace(role="example_translation", number=before.number)
        has_definition |= column.role == "definition"
        yield column


def is_named(column: Column, names: str) -> bool:
    """Whether --column means this column: by its name or number, or one of several, as `A|B`."""
    known_as = (plain_name(column.name), str(column.at + 1))
    return any(plain_name(name.strip()) in known_as for name in [names, *names.split("|")])


def _heading(at: int, name: str, options: ReadOptions) -> Heading:
    usual = heading(name, options.language)
    for role, names in options.columns.items():
        if names and is_named(Column(at, name or f"column {at + 1}", ""), names):
            return Heading(role, _CHOSEN, usual.language)
    # An access column counts even beside a chosen one: overlooking it would publish words.
    return Heading() if options.columns.get(usual.role) and usual.role != "access" else usual


def _checked(column: Column, data: list[Row]) -> Column:
    """Take a role back from a column whose cells show that its name means something else."""
    if column.rank == _CHOSEN:
        return column
    if words_of(column.name) == "type":  # FirstVoices tells words from phrases here
        is_mistaken = _sample(column, data) <= {"word", "phrase"}
    elif words_of(column.name) == "nb":  # a number in French, but a note in English
        is_mistaken = _holds_words(column, data)
    else:  # "Entry" and "Sense" often hold numbers
        is_text = column.role in ("headword", "definition")
        is_mistaken = is_text and column.rank > 0 and _holds_numbers(column, data)
    return column._replace(role="notes") if is_mistaken else column


def _sample(column: Column, data: list[Row]) -> set[str]:
    cells = (row.cells[column.at] for row in data[:500] if column.at < len(row.cells))
    return {cell.casefold() for cell in cells if cell}


def _holds_numbers(column: Column, data: list[Row]) -> bool:
    return bool(_sample(column, data)) and not _holds_words(column, data)


def _holds_words(column: Column, data: list[Row]) -> bool:
    return any(not cell.isdigit() for cell in _sample(column, data))


def _with_unique_names(columns: list[Column]) -> list[Column]:
    seen = set()
    for column in columns:
        if column.name in seen:
            columns[column.at] = column._replace(name=f"{column.name} (column {column.at + 1})")
        seen.add(column.name)
    return columns


def _unclear(role: str, header: list[str], candidates: list[Column]) -> UnclearColumnsError:
    names = ", ".join(f"{at} {name[:40]!r}" for at, name in enumerate(header[:60], 1) if name)
    example = candidates[0].name if candidates else "NAME"
    if role == "definition":
        otherwise = "If there are no definitions, pass --column definition= with no name."
    else:
        otherwise = "If there is no header row, use numbers: --column headword=1 "
        otherwise += "--column definition=2."
    return UnclearColumnsError(
        f"cannot tell which column holds the {role}s. The columns are: {names}. "
        f'Name the right one, as in --column "{role}={example}". {otherwise}'
    )


def definition_languages(columns: list[Column], stated: str) -> list[Column]:
    """The columns, each definition with its language: its own, the sheet's, or the header's."""
    headword = next(column.name for column in columns if column.role == "headword")
    return [
        column._replace(language=stated or language_of_headers(headword, column.name))
        if column.role == "definition" and not column.language
        else column
        for column in columns
    ]


def settle(columns: list[Column], wanted: str) -> tuple[Layout, str]:
    """Choose among the definition columns. Gives the layout and the definitions' language."""
    definitions = [column for column in columns if column.role == "definition"]
    languages = dict.fromkeys((column.language for column in definitions), 1)
    if "" in languages and (not wanted or wanted not in languages):
        # Beside "French", a plain "Definition" is the main one. Beside "English", it is English.
        language = "en" if "en" in languages else ""
        main = {column for column in definitions if column.language in ("", language)}
    else:
        language = choose_definition_language(languages, wanted)
        main = {column for column in definitions if column.language == language}
    best = min((column.rank for column in main), default=0)
    translations = [column for column in columns if column.role == "example_translation"]
    translations.sort(key=lambda column: (column.language not in ("", language), column.rank))
    examples = [column for column in columns if column.role == "example"]
    firsts = {(column.role, column.number): column for column in reversed(examples + translations)}

    def role(column: Column) -> str:
        if column in main:
            return "definition" if column.rank == best else "glosses"
        if column.role == "definition":
            return "other_definition"
        if column.role in ("example", "example_translation"):
            return column.role if column == firsts[column.role, column.number] else ""
        return column.role

    return Layout(column._replace(role=role(column)) for column in columns), language
