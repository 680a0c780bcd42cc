"""Translation Memory eXchange, the file in which translators' programs swap their memories."""

from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from wordkin.corpus.pairs import Direction, Pair
from wordkin.files import replacing
from wordkin.formats.languages import language_key, language_keys
from wordkin.formats.parallel.units import XML_LANG, Unit, names_a_machine, plain_text
from wordkin.formats.safe_xml import Element
from wordkin.formats.xml_text import xml_text

_START = """<?xml version="1.0" encoding="UTF-8"?>
<tmx version="1.4">
<header creationtool="wordkin" creationtoolversion="{version}" segtype="sentence" o-tmf="wordkin"
  adminlang="en" srclang={source} datatype="plaintext">{note}</header>
<body>
"""


def tmx_units(root: Element) -> Iterator[Unit]:
    for unit in root.iter("{*}tu"):
        texts: dict[str, str] = {}
        for variant in unit.iterchildren("{*}tuv"):
            if language := language_key(variant.get(XML_LANG) or variant.get("lang", "")):
                texts[language] = texts.get(language) or plain_text(variant.find("{*}seg"))
        yield Unit(texts, _by_machine(unit))


def _by_machine(unit: Element) -> bool:
    """TMX has no mark of its own: programs sign as `MT!`, or name the origin in a property."""
    notes = {prop.get("type", "").lower(): prop.text or "" for prop in unit.iter("{*}prop")}
    if notes.get("x-confirmationlevel", "").startswith(("Translated", "Approved")):
        return False
    authors = (part.get("changeid") or part.get("creationid") for part in (unit, *unit))
    return "MT!" in authors or any(
        names_a_machine(text) if "origin" in kind else names_a_machine(kind) and _is_yes(text)
        for kind, text in notes.items()
    )


def _is_yes(text: str) -> bool:
    return text.strip().lower() not in ("", "no", "false", "0")


def write_tmx(pairs: Iterable[Pair], direction: Direction, path: Path, terms: str = "") -> None:
    """Write TMX 1.4, with the terms of use as a note in its header."""
    languages = [quoteattr(language) for language in language_keys(direction)]
    note = f"<note>{escape(xml_text(terms))}</note>" if terms else ""
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        file.write(_START.format(version=version("wordkin"), source=languages[0], note=note))
        for pair in pairs:
            variants = (
                f"  <tuv xml:lang={language}><seg>{escape(xml_text(text))}</seg></tuv>\n"
                for language, text in zip(languages, pair, strict=True)
            )
            file.write(f"<tu>\n{''.join(variants)}</tu>\n")
        file.write("</body>\n</tmx>\n")
