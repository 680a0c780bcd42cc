"""A LIFT file's header and ranges, to and from what holds for the dictionary as a whole."""

import json
from collections.abc import Sequence
from pathlib import PureWindowsPath
from urllib.parse import quote, unquote

from lxml import etree
from msgspec.structs import replace

from wordkin.formats.corrections import corrected, corrections
from wordkin.formats.lift import encoding
from wordkin.formats.lift.decoding import DOMAIN_TRAIT, Decoder, serialised, text_of
from wordkin.formats.lift.encoding import DATA_FIELD, add, add_form, child, remove
from wordkin.formats.lift.source import DO_NOT_PUBLISH
from wordkin.formats.safe_xml import Element, parse_xml
from wordkin.formats.xml_text import xml_text
from wordkin.lexicon.entries import About, Entry
from wordkin.lexicon.labels import split_domain

# In the dictionary's `extra`.
HEADER = "_lift_header"
RANGES = "_lift_ranges"
VERSION = "_lift_version"
HEADWORD_TAG = "_lift_headword_tag"
DEFINITION_TAG = "_lift_definition_tag"

_TERMS_FIELD = "terms-of-use"
_RANGE_IDS = ("grammatical-info", DOMAIN_TRAIT, DO_NOT_PUBLISH)


def decoder_for(about: About, publication: str = "") -> Decoder:
    return Decoder(
        xml_text(about.extra.get(HEADWORD_TAG) or about.language or "und"),
        xml_text(about.extra.get(DEFINITION_TAG) or about.definition_language or "en"),
        publication,
    )


def range_files(header: Element) -> list[str]:
    """The names that the header gives its ranges file, without the exporting computer's folders."""
    links = (each.get("href", "") for each in header.iter("range"))
    return list(dict.fromkeys(PureWindowsPath(unquote(link)).name for link in links if link))


def read_header(header: Element, ranges: str) -> tuple[About, bool]:
    """What the header says, and whether wordkin wrote it. Raises ValueError if it is damaged."""
    ours = {}
    for field in header.findall("fields/field"):
        if (name := field.get("tag")) in (_TERMS_FIELD, DATA_FIELD) and len(field):
            ours[name] = text_of(field[0])
            remove([field])
    for each in header.iter("range"):
        if "href" in each.attrib:
            each.set("href", "")
    remove(fields for fields in header.iterchildren("fields") if len(fields) == 0)
    kept = {HEADER: serialised(header), RANGES: ranges}
    about = About(terms=ours.get(_TERMS_FIELD, ""))
    if DATA_FIELD not in ours:
        return replace(about, extra={name: text for name, text in kept.items() if text}), False
    about = corrected(about, json.loads(ours[DATA_FIELD]))
    extra = {name: kept.get(name, text) for name, text in about.extra.items()}
    return replace(about, extra=extra), True


def write_header(about: About, ranges_name: str) -> Element:
    header = parse_xml(about.extra.get(HEADER, "<header/>"), "The dictionary's LIFT header")
    if HEADER not in about.extra:
        for name in _RANGE_IDS:
            add(child(header, "ranges"), "range", id=name, href="")
    for each in header.iter("range"):
        if "href" in each.attrib:
            each.set("href", f"file://{quote(ranges_name)}")
    # Of the header and ranges, note only that they were the source's and not made up here.
    extra = {name: "" if name in (HEADER, RANGES) else text for name, text in about.extra.items()}
    terms = xml_text(about.terms).strip()
    data = encoding.as_data(corrections(replace(about, extra=extra), About(terms=terms)))
    for name, text in {_TERMS_FIELD: terms, DATA_FIELD: data}.items():
        if text:
            add_form(add(child(header, "fields"), "field", tag=name), "en", text)
    return header


def write_ranges(about: About, entries: Sequence[Entry]) -> bytes:
    """The source's ranges, or else lists of the word classes and semantic domains in use."""
    if ranges := about.extra.get(RANGES):
        return ranges.encode()
    senses = [sense for entry in entries for sense in entry.senses]
    classes = {sense.word_class for sense in senses} - {""}
    topics = {topic for sense in senses for topic in sense.topics}
    domains = {topic for topic in topics if split_domain(topic)[0]}
    language = decoder_for(about).definition_tag
    root = etree.Element("lift-ranges")
    for name, values in zip(
        _RANGE_IDS, (classes, domains, {encoding.MAIN_PUBLICATION}), strict=True
    ):
        listing = add(root, "range", id=name)
        for value in sorted(values):
            short, _, label = value.partition(" ") if name == DOMAIN_TRAIT else (value, "", "")
            item = add(listing, "range-element", id=value)
            add_form(add(item, "label"), language, label or value)
            add_form(add(item, "abbrev"), language, short)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def publications(about: About) -> set[str]:
    """The publications that the ranges list."""
    if not about.extra.get(RANGES):
        return set()
    ranges = parse_xml(about.extra[RANGES].encode(), "The .lift-ranges file")
    items = ranges.iterfind(f"range[@id='{DO_NOT_PUBLISH}']/range-element")
    return {item.get("id", "") for item in items}
