"""Toolbox dictionaries, in MDF and in the variants that FieldWorks and others write."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from wordkin.errors import WordkinError
from wordkin.formats.access import is_access_field, is_restricted
from wordkin.formats.audio import audio_name, find_audio
from wordkin.formats.languages import choose_definition_language, language_code
from wordkin.formats.markers import read_fields
from wordkin.formats.reading import Reading, ReadOptions, Skipped
from wordkin.formats.text import read_text
from wordkin.lexicon.entries import HOMOGRAPH, About, Dictionary, Entry, Example, Sense

# A marker's stem, before any "_Eng", gives its role.
_MARKERS = {
    "headword": "lx lex lxa w me hw",
    "citation": "lc",
    "subentry": "se",
    "homograph": "hm",
    "sense": "sn ms",
    "word_class": "ps pos p",
    "definition": "d def df",
    "gloss": "g gl",
    "glosses": "r",
    "example": "xv ex",
    "example_translation": "x tr",
    "topics": "sd th",
    "domain_number": "is",
    "forms": "va a pl sg u",
    "audio": "sf snd",
    "access": "acc",
    "id": "id guid",
}
_ROLES = {marker: role for role, markers in _MARKERS.items() for marker in markers.split()}
_ENTRY_ROLES = ("headword", "citation", "subentry", "homograph", "forms", "audio", "id")
_IN_ONE_LANGUAGE = ("glosses", "example_translation", "topics", "domain_number")
_MEANING_ROLES = ("definition", "gloss")
# MDF's second letter: English, national, regional, vernacular; and the French and Spanish in use.
_LANGUAGE_LETTERS = {"e": "en", "n": "national", "r": "regional", "v": "vernacular"}
_LANGUAGE_LETTERS |= {"f": "fr", "s": "es"}
_UNNAMED_LANGUAGES = ("national", "regional", "vernacular")
_LABELS = {
    "ph": "pronunciation",
    "nt": "note",
    "co": "comment",
    "et": "etymology",
    "cf": "see also",
    "mn": "main entry",
    "sy": "synonym",
    "an": "antonym",
    "sc": "scientific name",
    "lt": "literally",
    "so": "source",
    "dt": "date",
}


class _Field(NamedTuple):
    line: int
    marker: str
    role: str  # "" for one that is kept under its own name
    language: str
    value: str


def read(path: Path, options: ReadOptions) -> Reading:
    fields = list(_fields(read_text(path, options.encoding), options))
    roles = {field.marker: field.role for field in fields}
    _check_markers(roles, options, path)
    language = _definition_language(fields, options.definition_language)
    entries, skipped = [], []
    for record in _records(fields):
        parent: Entry | None = None
        for part in _parts(record):
            entry = _entry(part, language, parent)
            parent = parent or entry
            if entry.headword:
                entries.append(entry)
            else:
                skipped.append(Skipped(path.name, f"line {part[0].line}", "it has no headword"))
    known = ", ".join(f"\\{marker} as {role}" for marker, role in roles.items() if role)
    unknown = ", ".join(f"\\{marker}" for marker, role in roles.items() if not role)
    notes = [f"{path.name}: read {known}; kept as they are: {unknown or 'none'}."]
    about = About(definition_language="" if language in _UNNAMED_LANGUAGES else language)
    audio = find_audio(entries, path.parent)
    return Reading(Dictionary(about, tuple(entries)), skipped, notes, audio)


def _definition_language(fields: list[_Field], wanted: str) -> str:
    counts = Counter(f.language for f in fields if f.role in _MEANING_ROLES and f.value)
    if wanted not in ("", "en", *counts) and "national" in counts:
        return "national"  # MDF never says which language that is, but the user just has
    return choose_definition_language(counts, wanted)


def _fields(text: str, options: ReadOptions) -> Iterator[_Field]:
    chosen = {marker.lstrip("\\"): role for role, marker in options.columns.items()}
    meanings: dict[str, tuple[str, str]] = {}
    for line, marker, value in read_fields(text):
        if marker.startswith("_"):  # the file's own heading, such as \_sh
            continue
        if marker not in meanings:
            role, language = _meaning_of(marker)
            if marker in chosen:
                role = chosen[marker]
            elif role in options.columns and role != "access":
                role = "forms" if role == "headword" else ""
            meanings[marker] = role, language
        joined = " ".join(filter(None, map(str.strip, value.split("\n"))))
        yield _Field(line, marker, *meanings[marker], joined)


def _meaning_of(marker: str) -> tuple[str, str]:
    """The role and language of a marker such as `ge`, `g_Eng` or `de_fr`."""
    stem, _, suffix = marker.lower().partition("_")
    if is_access_field(marker):
        return "access", ""
    if stem not in _ROLES and re.fullmatch("[dgx][enrvfs]|r[enr]", stem):
        return _ROLES[stem[0]], language_code(suffix) or _LANGUAGE_LETTERS[stem[1]]
    return _ROLES.get(stem, ""), language_code(suffix)


def _check_markers(roles: dict[str, str], options: ReadOptions, path: Path) -> None:
    found = "Its markers are: " + (", ".join(list(roles)[:60]) or "none")
    for role, marker in options.columns.items():
        if marker and marker.lstrip("\\") not in roles:
            raise WordkinError(f"{path} has no marker {marker!r} for --column {role}. {found}.")
    needed = {"headword": {"headword"}, "definition": set(_MEANING_ROLES)}
    for role, enough in needed.items():
        if enough.isdisjoint(roles.values()) and options.columns.get(role) != "":
            raise WordkinError(
                f"{path}: cannot tell which Toolbox marker holds the {role}s. {found}. "
                f"Name the right one with --column {role}=MARKER."
            )


def _records(fields: list[_Field]) -> Iterator[list[_Field]]:
    """Records start at the first headword marker. Any other, such as \\lx_Kar, is a spelling."""
    markers = (f.marker for f in fields if f.role == "headword")
    opener = next(markers, "")
    record: list[_Field] = []
    for field in fields:
        if field.marker == opener and record:
            yield record
        if field.marker == opener:
            record = [field]
        elif record:
            record.append(field)
    if record:
        yield record


def _parts(record: list[_Field]) -> list[list[_Field]]:
    """The main entry's fields, then those of each subentry that has a meaning of its own."""
    parts: list[list[_Field]] = [[]]
    for field in record:
        if field.role == "subentry":
            parts.append([])
        parts[-1].append(field)
    main, subentries = parts[0], []
    for part in parts[1:]:
        if any(field.role in _MEANING_ROLES and field.value for field in part):
            subentries.append(part)
        else:  # only a pointer to an entry elsewhere
            main += [part[0]._replace(role=""), *part[1:]]
    return [main, *subentries]


def _entry(fields: list[_Field], language: str, parent: Entry | None) -> Entry:
    own, groups = _entry_and_senses(fields[1:])
    spelling = fields[0].value
    headword = next(iter(_values(own, "citation")), spelling)
    forms = [spelling, *_values(own, "headword", "citation"), *_items(_values(own, "forms"))]
    extra = _unknown(own)
    if numbers := _values(own, "homograph"):
        extra[HOMOGRAPH] = numbers[0]
    if parent:
        extra.setdefault("main entry", parent.headword)
    senses = (_sense(group, language) for group in groups)
    return Entry(
        headword=headword,
        senses=tuple(sense for sense in senses if sense != Sense()),
        forms=tuple(form for form in dict.fromkeys(forms) if form and form != headword),
        audio=tuple(filter(None, map(audio_name, _values(own, "audio")))),
        restricted=_is_restricted(own) or (parent is not None and parent.public() is None),
        source_id=next(iter(_values(own, "id")), ""),
        extra=extra,
    )


def _entry_and_senses(fields: list[_Field]) -> tuple[list[_Field], list[list[_Field]]]:
    """Part the entry's own fields from each sense's."""
    own, *groups = _split_at_senses(fields)
    marked = [group for group in groups if _values(group, "access")]
    if len(groups) > 1 and marked == groups[-1:]:  # at the record's end, it may mean all of it
        own += [field for field in groups[-1] if field.role == "access"]
    is_all_restricted = _is_restricted(own)
    for group in groups:
        # Forms and recordings are the entry's wherever they stand, unless that would publish them.
        if is_all_restricted or not _is_restricted(group):
            own += [field for field in group if _is_for_entry(field)]
            group[:] = [field for field in group if not _is_for_entry(field)]
    return own, groups


def _is_for_entry(field: _Field) -> bool:
    return field.role in _ENTRY_ROLES or field.marker == "dt"


def _split_at_senses(fields: list[_Field]) -> list[list[_Field]]:
    """The fields before the first sense, then those of each sense.

    A sense starts at a sense number or a second word class, once the last one has a meaning. A
    word class holds until the next, so it may come before the sense numbers or after each.
    """
    groups: list[list[_Field]] = [[]]
    word_class: list[_Field] = []
    has_meaning = False
    for field in fields:
        is_class = field.role == "word_class" and all(f.marker == field.marker for f in word_class)
        if len(groups) == 1:
            is_start = field.role not in ("", "access", *_ENTRY_ROLES)
        else:
            is_start = has_meaning and (field.role == "sense" or (is_class and bool(word_class)))
        if is_start:
            groups.append(list(word_class))
            has_meaning = False
        has_meaning |= field.role in _MEANING_ROLES and bool(field.value)
        if is_class:  # it heads the sense, in place of any earlier one
            groups[-1][: len(word_class)] = [field]
            word_class = [field]
        else:
            groups[-1].append(field)
    return groups


def _sense(fields: list[_Field], language: str) -> Sense:
    main = [field for field in fields if field.value and field.language in ("", language)]
    meanings: dict[str, str] = {}
    for role in ("gloss", "definition"):  # glosses stand in for a definition that is missing
        texts: dict[str, list[str]] = {}
        for field in fields:
            if field.role == role and field.value:
                texts.setdefault(field.language or language, []).append(field.value)
        meanings |= {code: "; ".join(each) for code, each in texts.items()}
    definition = meanings.pop(language, "")
    has_definition = bool(_values(main, "definition"))
    glosses = _items(_values(main, "glosses", "gloss" if has_definition else "glosses"))
    unknown = [
        field._replace(role="")
        for field in fields
        if field.role in ("", *_ENTRY_ROLES)
        or (field.role in _IN_ONE_LANGUAGE and field.language not in ("", language))
    ]
    return Sense(
        definition=definition,
        word_class=next(iter(_values(fields, "word_class")), ""),
        topics=_topics(main),
        examples=_examples(
            [f for f in fields if f.role == "example" or f.language in ("", language)]
        ),
        glosses=tuple(gloss for gloss in dict.fromkeys(glosses) if gloss != definition),
        other_definitions=meanings,
        restricted=_is_restricted(fields),
        source_id=next(iter(_values(fields, "sense_id")), ""),
        extra=_unknown(unknown),
    )


def _examples(fields: list[_Field]) -> tuple[Example, ...]:
    examples: list[Example] = []
    for field in fields:
        if field.role == "example" and field.value:
            examples.append(Example(field.value))
        elif field.role == "example_translation" and field.value:
            text = examples.pop().text if examples and not examples[-1].translation else ""
            examples.append(Example(text, field.value))
    return tuple(examples)


def _topics(fields: list[_Field]) -> tuple[str, ...]:
    """A semantic domain's number and name come as two fields, and make one topic."""
    numbers, names = _values(fields, "domain_number"), _values(fields, "topics")
    if len(numbers) == len(names):
        return tuple(dict.fromkeys(map(" ".join, zip(numbers, names, strict=True))))
    return tuple(dict.fromkeys(_items(numbers + names)))


def _values(fields: list[_Field], *roles: str) -> list[str]:
    return [field.value for field in fields if field.role in roles and field.value]


def _items(values: Iterable[str]) -> list[str]:
    return [item.strip() for value in values for item in value.split(";") if item.strip()]


def _is_restricted(fields: list[_Field]) -> bool:
    return any(is_restricted(f.value, f.marker) for f in fields if f.role == "access")


def _unknown(fields: list[_Field]) -> dict[str, str]:
    values: dict[str, list[str]] = {}
    for field in fields:
        if not field.role and field.value:
            stem, _, suffix = field.marker.partition("_")
            label = _LABELS[stem] + (f" ({suffix})" if suffix else "") if stem in _LABELS else ""
            values.setdefault(label or field.marker, []).append(field.value)
    return {name: "; ".join(each) for name, each in values.items()}
