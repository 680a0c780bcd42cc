"""Word files. Only the text in them is touched; every other part is copied as it is."""

import io
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

from lxml import etree

from wordkin.errors import WordkinError
from wordkin.formats.documents.passages import Passage, find_passages, namespace
from wordkin.formats.limits import MAX_FILE_BYTES, MEGABYTE, ZIP_ERRORS, open_zip
from wordkin.formats.safe_xml import Element, parse_xml
from wordkin.formats.xml_text import xml_text

# The parts that hold text, in the order in which it is given out.
_TEXT_PARTS = ("document", "footnotes", "endnotes", "header", "footer")
_NOTE_SHADE = "FFF2CC"


class WordFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._members = _unpack(path)
        own, _ = _passages(self._parse())
        self.segments = [passage.text for passage in own]

    def translated(self, translations: Sequence[str], note: str) -> bytes:
        parts = self._parse()
        own, copies = _passages(parts)
        by_text = dict(zip(self.segments, translations, strict=True))
        for passage, translation in zip(own, translations, strict=True):
            passage.replace(xml_text(translation))
        for passage in copies:
            passage.replace(xml_text(by_text[passage.text]))
        if note:
            _add_note(next(iter(parts.values())), note)
        changed = {
            name: etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True)
            for name, root in parts.items()
        }
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in (self._members | changed).items():
                archive.writestr(name, content)
        return packed.getvalue()

    def _parse(self) -> dict[str, Element]:
        parts = {
            name: parse_xml(content, f"{name} in {self._path}")
            for kind in _TEXT_PARTS
            for name, content in self._members.items()
            if re.fullmatch(rf"word/{kind}\d*\.xml", name)
        }
        if not parts or next(iter(parts.values())).find("{*}body") is None:
            raise _unreadable(self._path)
        return parts


def _unpack(path: Path) -> dict[str, bytes]:
    with open_zip(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
            raise WordkinError(
                f"{path} unpacks to over {MAX_FILE_BYTES // MEGABYTE} MB. Split it into several "
                "files, or take out its largest pictures."
            )
        try:
            return {name: archive.read(name) for name in archive.namelist()}
        except (*ZIP_ERRORS, ValueError) as error:
            raise _unreadable(path) from error


def _unreadable(path: Path) -> WordkinError:
    return WordkinError(
        f"{path} is damaged or not a Word document. Open it in Word and save it again as .docx."
    )


def _passages(parts: dict[str, Element]) -> tuple[list[Passage], list[Passage]]:
    """Those to translate, and the copies of text boxes that Word keeps for older programs."""
    passages = [passage for root in parts.values() for passage in find_passages(root)]
    shown = {passage.text for passage in passages if not passage.is_fallback}
    own: list[Passage] = []
    copies: list[Passage] = []
    for passage in passages:
        (copies if passage.is_fallback and passage.text in shown else own).append(passage)
    return own, copies


def _add_note(document: Element, note: str) -> None:
    """Start the document with a shaded paragraph in bold."""
    w = namespace(document)
    (body, *_) = document.findall("{*}body")
    paragraph = etree.SubElement(body, f"{w}p")
    shade = {f"{w}val": "clear", f"{w}color": "auto", f"{w}fill": _NOTE_SHADE}
    etree.SubElement(etree.SubElement(paragraph, f"{w}pPr"), f"{w}shd", shade)
    run = etree.SubElement(paragraph, f"{w}r")
    etree.SubElement(etree.SubElement(run, f"{w}rPr"), f"{w}b")
    etree.SubElement(run, f"{w}t").text = xml_text(note)
    body.insert(0, paragraph)
