"""Making an <entry> or a <sense> say what wordkin's record says.

The element starts as the XML that the record was read from, or else empty, and only what differs
is changed. So everything that wordkin does not understand stays as it was.
"""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import TypeVar

from lxml import etree
from msgspec.structs import replace

from wordkin.formats.access import is_access_field
from wordkin.formats.audio import audio_name
from wordkin.formats.corrections import Corrections, corrections
from wordkin.formats.languages import is_language_code
from wordkin.formats.lift import source
from wordkin.formats.lift.decoding import (
    DOMAIN_TRAIT,
    TOPIC_TRAIT,
    TOPIC_TRAITS,
    Decoder,
    field_name,
    serialised,
    text_of,
)
from wordkin.formats.safe_xml import Element, parse_xml
from wordkin.formats.xml_text import xml_text
from wordkin.lexicon.entries import HOMOGRAPH, Entry, Sense
from wordkin.lexicon.labels import split_domain

DATA_FIELD = "wordkin-data"  # holds the corrections for what LIFT has no place for
MODIFIED = "_date_modified"  # in an entry's `extra`, the dateModified to write
MAIN_PUBLICATION = "Main Dictionary"  # the one that every FieldWorks project has

Part = TypeVar("Part", Entry, Sense)
T = TypeVar("T")


def add(parent: Element, tag: str, /, **attributes: str) -> Element:
    return etree.SubElement(
        parent, tag, {name: xml_text(text) for name, text in attributes.items()}
    )


def add_form(parent: Element, language: str, text: str, tag: str = "form") -> None:
    add(add(parent, tag, lang=language), "text").text = xml_text(text).strip() or None


def lift_time() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def as_data(changes: Corrections) -> str:
    return json.dumps(changes)  # as ASCII, which no editor's Unicode normalisation can alter


def without_source(part: Part) -> Part:
    kept = (source.KEY, source.DEPTH, MODIFIED)
    return replace(
        part, extra={name: text for name, text in part.extra.items() if name not in kept}
    )


class Encoder:
    def __init__(self, decoder: Decoder) -> None:
        self.decoder = decoder
        self.now = lift_time()

    def whole_entry(self, entry: Entry) -> Element:
        """The entry with its senses. If it differs from its source, it is dated as modified."""
        root = self.entry(entry)
        is_changed = _is_changed(entry, root)
        self._add_corrections(root, replace(entry, senses=()), self.decoder.entry(root)[0])
        # Each with whether it passes a restriction down, and the places of its source's senses.
        parents = [(root, False, _places(root, "sense"))]
        for sense in entry.senses:
            depth = sense.extra.get(source.DEPTH, "")
            del parents[(int(depth[:3]) if depth.isdecimal() else 0) + 1 :]
            parent, inherited, places = parents[-1]
            element = self.sense(sense, inherited)
            is_changed |= _is_changed(sense, element)
            self._add_corrections(element, sense, self.decoder.sense(element)[0])
            element.tag = "sense" if parent is root else "subsense"
            _put_in_place(element, parent, next(places, None))
            parents.append((element, sense.restricted, _places(element, "subsense")))
        remove(each for each in root.iter("sense", "subsense") if is_placeholder(each))
        if date := entry.extra.get(MODIFIED, self.now * (is_changed and source.KEY in entry.extra)):
            root.set("dateModified", xml_text(date))
        return root

    def entry(self, entry: Entry) -> Element:
        """The entry without its senses."""
        element = _source_of(entry, "entry")
        seen, _ = self.decoder.entry(element)
        tag = self.decoder.headword_tag
        if entry.source_id != seen.source_id:
            _set(element, "id", entry.source_id)
        if (number := entry.extra.get(HOMOGRAPH, "")) != seen.extra.get(HOMOGRAPH, ""):
            _set(element, "order", number if number.isdecimal() else "")
        if entry.headword != seen.headword:
            self._set_headword(element, entry.headword, seen.headword)
            seen, _ = self.decoder.entry(element)
        if entry.forms != seen.forms:
            forms = element.xpath("(citation|lexical-unit|variant)/form")
            gone = set(seen.forms) - set(entry.forms)
            remove(form for form in forms if text_of(form) in gone)
            for form in _missing(entry.forms, seen.forms):
                add_form(add(element, "variant"), tag, form)
        if entry.audio != seen.audio:
            gone = set(seen.audio) - set(entry.audio)
            links = element.iter("media", "form")
            remove(each for each in links if audio_name(each.get("href") or text_of(each)) in gone)
            for name in _missing(entry.audio, seen.audio):
                add(add(element, "pronunciation"), "media", href=name)
        self._set_shared(element, entry, seen)
        return element

    def sense(self, sense: Sense, inherited: bool = False) -> Element:
        """The sense without its subsenses."""
        element = _source_of(sense, "sense")
        seen, _ = self.decoder.sense(element, inherited)
        if sense.source_id != seen.source_id:
            _set(element, "id", sense.source_id)
        if sense.word_class != seen.word_class:
            remove(element.iterchildren("grammatical-info"))
            if sense.word_class:
                add(element, "grammatical-info", value=sense.word_class)
        if _meanings(sense) != _meanings(seen):
            self._set_meanings(element, sense, seen)
        if sense.examples != seen.examples:
            self._set_examples(element, sense, seen)
        if sense.topics != seen.topics:
            traits = (t for t in element.iterchildren("trait") if t.get("name") in TOPIC_TRAITS)
            topics = set(sense.topics)
            remove(trait for trait in traits if trait.get("value") not in topics)
            for topic in _missing(sense.topics, seen.topics):
                name = DOMAIN_TRAIT if split_domain(topic)[0] else TOPIC_TRAIT
                add(element, "trait", name=name, value=topic)
        self._set_shared(element, sense, seen)
        return element

    def _set_headword(self, element: Element, headword: str, old: str) -> None:
        tag = self.decoder.headword_tag
        forms = [f for f in element.xpath("(citation|lexical-unit)/form") if text_of(f) == old]
        for form in forms:
            form[:] = []
            add(form, "text").text = xml_text(headword)
        if not forms:
            add_form(child(element, "lexical-unit"), tag, headword)

    def _set_meanings(self, element: Element, sense: Sense, seen: Sense) -> None:
        main, tag = self.decoder.language, self.decoder.definition_tag
        old = seen.other_definitions | {main: seen.definition}
        new = {
            code: text for code, text in sense.other_definitions.items() if is_language_code(code)
        }
        new[main] = sense.definition
        changed = {code for code in new | old if new.get(code, "") != old.get(code, "")}
        written = set(filter(new.get, changed))
        # A gloss that was left behind would be read back as the definition that is gone.
        for path, codes in ("definition/form", changed), ("gloss", changed - written):
            remove(form for form in element.xpath(path) if self.decoder.language_of(form) in codes)
        for code in sorted(written, key=lambda code: (code != main, code)):
            add_form(child(element, "definition"), tag if code == main else code, new[code])
        glosses = self.decoder.sense(element)[0].glosses
        gone = set(glosses) - set(sense.glosses)
        remove(
            form
            for form in element.xpath("gloss|reversal/form")
            if self.decoder.language_of(form) == main and text_of(form) in gone
        )
        for gloss in _missing(sense.glosses, glosses):
            if element.find("definition") is None:  # a gloss would be taken for the definition
                add_form(add(element, "reversal", type=tag), tag, gloss)
            else:
                add_form(element, tag, gloss, "gloss")

    def _set_examples(self, element: Element, sense: Sense, seen: Sense) -> None:
        gone = set(seen.examples) - set(sense.examples)
        remove(e for e in element.iterchildren("example") if self.decoder.example(e) in gone)
        for example in _missing(sense.examples, seen.examples):
            added = add(element, "example")
            add_form(added, self.decoder.headword_tag, example.text)
            if example.translation:
                add_form(
                    add(added, "translation"), self.decoder.definition_tag, example.translation
                )

    def _set_shared(self, element: Element, part: Part, seen: Part) -> None:
        """The notes, fields and restriction, which entries and senses have alike."""
        changed = {
            name
            for name in part.extra | seen.extra
            if part.extra.get(name, "") != seen.extra.get(name) and _is_field(name, element)
        }
        remove(each for each in element if changed and field_name(each) in changed)
        for name in sorted(changed):
            if text := part.extra.get(name):
                field = add(element, "note") if name == "note" else add(element, "field", type=name)
                add_form(field, self.decoder.definition_tag, text)
        if part.restricted and not seen.restricted:
            add(element, "trait", name=source.DO_NOT_PUBLISH, value=MAIN_PUBLICATION)

    def _add_corrections(self, element: Element, part: Part, read_back: Part) -> None:
        if changes := corrections(without_source(part), read_back):
            add_form(add(element, "field", type=DATA_FIELD), "en", as_data(changes))


def _source_of(part: Part, tag: str) -> Element:
    xml = part.extra.get(source.KEY)
    return parse_xml(xml, "An entry's LIFT data") if xml else etree.Element(tag)


def _is_changed(part: Part, element: Element) -> bool:
    return part.extra.get(source.KEY) != serialised(element)


def _meanings(sense: Sense) -> tuple[object, ...]:
    return sense.definition, sense.other_definitions, sense.glosses


def _is_field(name: str, element: Element) -> bool:
    """Whether a name in `extra` can stand as a <field> and be read back as no more than that."""
    is_order = name == HOMOGRAPH and element.tag == "entry"
    is_ours = name.startswith("_") or name in ("", DATA_FIELD)
    return not (is_order or is_ours or is_access_field(name))


def is_placeholder(element: Element) -> bool:
    return len(element) == 0 and not element.attrib and element.text is None


def _places(parent: Element, tag: str) -> Iterator[Element]:
    return filter(is_placeholder, parent.findall(tag))


def _put_in_place(element: Element, parent: Element, place: Element | None) -> None:
    """Put a sense where the source had one, or else at the end."""
    if is_placeholder(element):
        element.text = "\n"  # a blank sense is still a sense
    if place is None:
        parent.append(element)
    else:
        parent.replace(place, element)


def _missing(wanted: tuple[T, ...], present: tuple[T, ...]) -> list[T]:
    there = set(present)
    return [item for item in wanted if item and item not in there]


def _set(element: Element, attribute: str, value: str) -> None:
    if value:
        element.set(attribute, xml_text(value))
    else:
        element.attrib.pop(attribute, "")


def child(element: Element, tag: str) -> Element:
    found = element.find(tag)
    return add(element, tag) if found is None else found


def remove(elements: Iterable[Element]) -> None:
    for element in list(elements):
        if (parent := element.getparent()) is not None:
            parent.remove(element)
