"""What TMX and XLIFF share: units of text in several languages, with formatting inside."""

import logging
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from wordkin.corpus.pairs import Direction, Pair
from wordkin.errors import WordkinError
from wordkin.formats.safe_xml import Element

log = logging.getLogger(__name__)

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

# These wrap words of the sentence. Other tags hold the codes of the original file, or nothing.
_WRAPPERS = ("hi", "g", "mrk", "pc")
_BREAK = re.compile(r"lb|pb|(x-|xlf:)?(lb|pb|br|tab)|<br\s*/?>|\\n|\s+", re.IGNORECASE)
_MACHINE = re.compile(r"(?<![a-z])(n?mt|machine.?translat\w*)(?![a-z])", re.IGNORECASE)


class Unit(NamedTuple):
    texts: dict[str, str]  # by language key; under "" if the file names no language
    by_machine: bool = False


def pairs_of(units: Iterable[Unit], languages: Direction, path: Path) -> list[Pair]:
    pairs = []
    found: set[str] = set()
    drafts = 0
    for texts, by_machine in units:
        found.update(texts)
        if languages.source not in texts and languages.target not in texts:
            continue
        if by_machine:
            drafts += 1
        else:
            source, target = (texts.get(each, texts.get("", "")) for each in languages)
            pairs.append(Pair(source, target))
    if found and len(found & {*languages, ""}) < 2:
        raise WordkinError(
            f"{path} does not have both {languages.source} and {languages.target}. Its languages "
            f"are: {', '.join(sorted(found - {''})) or 'not named'}. Name two of them as the pair."
        )
    if drafts:
        log.warning("%s: left out %d marked as a machine's translation.", path.name, drafts)
    return pairs


def names_a_machine(label: str | None) -> bool:
    return bool(_MACHINE.search(label or ""))


def plain_text(element: Element | None) -> str:
    """The words of a segment, without its formatting."""
    return "" if element is None else " ".join("".join(_texts(element)).split())


def _texts(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        tag = str(child.tag).rpartition("}")[2]
        if tag in _WRAPPERS:
            if child.get("mtype") != "x-sdl-deleted":
                yield from _texts(child)
        elif tag == "cp" or _is_break(child):  # <cp> stands for a control character
            yield " "
        yield child.tail or ""


def _is_break(code: Element) -> bool:
    hints = [code.get(name) for name in ("type", "ctype", "subType", "equiv", "equiv-text")]
    return any(_BREAK.fullmatch(hint or "") for hint in [*hints, code.text])
