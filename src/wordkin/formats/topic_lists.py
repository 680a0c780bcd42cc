"""Lists of topics: plain names, SIL's SemDom.xml, or the domains in a .lift-ranges file."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from wordkin.errors import WordkinError, plural
from wordkin.formats.languages import language_code, words_of
from wordkin.formats.lift.decoding import DOMAIN_TRAIT
from wordkin.formats.rows import Sheet, read_sheets
from wordkin.formats.safe_xml import Element, read_xml
from wordkin.formats.sheets import records
from wordkin.formats.table.entries import LIST_BREAK
from wordkin.formats.table.names import heading
from wordkin.formats.text import read_text
from wordkin.lexicon.labels import split_domain

MOST_TOPICS = 5000
_OWN_ROLES = {"name": "topics", "examples": "words", "example words": "words", "words": "words"}
# How SIL's descriptions open.
_INSTRUCTION = re.compile(r"^Use this \w+ for ((\w+ )?words (related to |referring to |for )?)?")


class Topic(NamedTuple):
    label: str  # as a dictionary would have it: "1.1 Sky"
    name: str  # "Sky", in the language of the definitions if the list has it
    examples: tuple[str, ...] = ()  # words that belong to it

    @property
    def number(self) -> str:
        number, name = split_domain(self.label)
        return number if name else ""


def read_topics(path: Path, language: str, encoding: str = "") -> list[Topic]:
    if path.suffix.lower() in (".xml", ".lift-ranges"):
        root = read_xml(path)
        found = [*_semantic_domains(root, language), *_range_elements(root, language)]
    elif path.suffix.lower() in (".txt", ""):  # a plain list, whose commas separate nothing
        found = [_plain(line) for line in read_text(path, encoding).splitlines()]
    else:
        sheets = (sheet for sheet in read_sheets(path, encoding) if not sheet.hidden)
        found = [topic for sheet in sheets for topic in _table(sheet, path)]
    topics = _merged(topic for topic in found if any(map(str.isalnum, topic.name)))
    if not 2 <= len(topics) <= MOST_TOPICS:
        raise WordkinError(
            f"{path} has {plural(len(topics), 'topic')}, and a list needs from 2 to "
            f"{MOST_TOPICS:,}. Give a text file with a topic on each line, a sheet with a column "
            "`topic`, SemDom.xml, or a .lift-ranges file that has semantic domains."
        )
    return topics


def read_word_topics(path: Path, encoding: str = "") -> list[tuple[str, str]]:
    """Pairs of a word and a topic, from a table with a column for each."""
    sheets = (sheet for sheet in read_sheets(path, encoding) if not sheet.hidden)
    rows = (row for s in sheets for row in records(s, _role, {"headword", "topics"}) or ())
    pairs = [
        (cells["headword"], topic.strip())
        for _, cells in rows
        for topic in LIST_BREAK.split(cells["topics"])
        if cells["headword"] and topic.strip()
    ]
    if not pairs:
        raise WordkinError(f"{path} has no words with topics. Head its columns `word` and `topic`.")
    return pairs


def _role(header: str) -> str:
    return heading(header).role


def _list_role(header: str) -> str:
    return _OWN_ROLES.get(words_of(header)) or _role(header)


def _plain(label: str, examples: str = "") -> Topic:
    label = " ".join(label.split())
    return Topic(label, split_domain(label)[1] or label, (examples,))


def _table(sheet: Sheet, path: Path) -> list[Topic]:
    if (rows := records(sheet, _list_role, {"topics"})) is not None:
        return [_plain(cells["topics"], cells.get("words", "")) for _, cells in rows]
    if wide := next((row for row in sheet.rows if sum(map(bool, row.cells)) > 1), None):
        raise WordkinError(
            f"{path}, {sheet.place(wide)}: which cell is the topic? Head its column `topic`, and "
            "any column of example words `examples`."
        )
    return [_plain("".join(row.cells)) for row in sheet.rows]


def _semantic_domains(root: Element, language: str) -> Iterator[Topic]:
    for domain in root.iter("CmSemanticDomain"):
        number = _wording(domain.iterfind("Abbreviation/AUni"), "en")
        names = domain.findall("Name/AUni")
        questions = domain.iterfind("Questions/CmDomainQ")
        yield Topic(
            f"{number} {_wording(names, 'en')}".strip(),  # FieldWorks knows it by its English name
            _wording(names, language),
            tuple(_wording(each.iterfind("ExampleWords/AUni"), language) for each in questions),
        )


def _range_elements(root: Element, language: str) -> Iterator[Topic]:
    """These have no example words, so the first sentence of the description stands in."""
    for element in root.iterfind(f"range[@id='{DOMAIN_TRAIT}']/range-element"):
        topic = _plain(element.get("id", ""))
        name = _wording(element.iterfind("label/form"), language) or topic.name
        description = _wording(element.iterfind("description/form"), language).partition(". ")[0]
        yield Topic(topic.label, name, (_INSTRUCTION.sub("", description),))


def _wording(forms: Iterable[Element], language: str) -> str:
    """The text in this language, else in English, else in any."""
    texts = {
        language_code(form.get("ws") or form.get("lang", "")): "".join(form.itertext()).strip()
        for form in forms
    }
    return texts.get(language) or texts.get("en") or next(filter(None, texts.values()), "")


def _merged(topics: Iterable[Topic]) -> list[Topic]:
    """A topic that is listed twice is one topic, with the examples of both."""
    merged: dict[str, tuple[Topic, list[str]]] = {}
    for topic in topics:
        _, examples = merged.setdefault(topic.label.casefold(), (topic, []))
        examples += filter(None, topic.examples)
    return [first._replace(examples=tuple(examples)) for first, examples in merged.values()]
