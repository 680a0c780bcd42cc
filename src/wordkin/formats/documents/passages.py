"""The running text of a Word file, which lies scattered over runs, links and fields."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from wordkin.formats.safe_xml import Element

_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_BREAKS = ("tab", "ptab", "br", "cr")
_MARKS = ("footnoteReference", "endnoteReference", "drawing", "sym")
# Fields that show people's words. Word computes what the others show: pages, dates, numbers.
_WORDED_FIELD = re.compile(r"\s*(HYPERLINK|TOC|INDEX|FORMTEXT|SHAPE)\b", re.IGNORECASE)
_MOST_SPANS = 200  # in one passage, since each link or field is looked for in all of its text
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(eq=False)
class _Field:
    instruction: str = ""


class _Setting(NamedTuple):
    """What sets a piece of text apart from its neighbours, other than its style."""

    holder: Element | _Field | None  # the link, field or form control that it is in
    computed: bool
    marks_before: int  # footnote marks and pictures, which keep their places between words


class _Span(NamedTuple):
    setting: _Setting
    nodes: list[Element]

    @property
    def text(self) -> str:
        return "".join(node.text or "" for node in self.nodes)

    @property
    def is_held(self) -> bool:
        return self.setting.holder is not None

    @property
    def is_fixed(self) -> bool:
        return self.setting.computed or (self.is_held and not _LETTER.search(self.text))

    def write(self, text: str) -> None:
        """Put the text in the longest run, whose style is most likely that of the whole."""
        longest = max(self.nodes, key=lambda node: len(node.text or ""))
        for node in self.nodes:
            node.text = text if node is longest else ""
        longest.set(_XML_SPACE, "preserve")
        # Word would fill a control that is bound to a property, such as the title, from that again.
        for control in longest.iterancestors("{*}sdt"):
            for properties in control.findall("{*}sdtPr"):
                for binding in properties.findall("{*}dataBinding"):
                    properties.remove(binding)


class Passage:
    """A paragraph, or the part of one between tabs and line breaks."""

    def __init__(self, spans: list[_Span]) -> None:
        self._spans = spans
        self._padded = "".join(span.text for span in spans)
        self.text = self._padded.strip()
        self.is_fallback = any(True for _ in spans[0].nodes[0].iterancestors("{*}Fallback"))

    def replace(self, translation: str) -> None:
        """A link or field whose text is in the translation goes there; the rest lies between."""
        if translation == self.text:
            return
        rest = self._padded.replace(self.text, translation, 1)
        waiting: list[_Span] = []
        for at, span in enumerate(self._spans):
            found = _find(span, rest)
            before, after = (rest[: found.start()], rest[found.end() :]) if found else ("", "")
            if found and _has_room(waiting, before) and _has_room(self._spans[at + 1 :], after):
                _spread(before, waiting)
                rest, waiting = after, []
            else:
                waiting.append(span)
        _spread(rest, waiting)


def _find(span: _Span, text: str) -> re.Match[str] | None:
    wanted = span.text.strip()
    if not (span.is_held and wanted):
        return None
    return re.search(rf"(?<!\w){re.escape(wanted)}(?!\w)", text, re.IGNORECASE)


def _has_room(spans: list[_Span], text: str) -> bool:
    return not text.strip() or any(not span.is_fixed for span in spans)


def _spread(text: str, spans: list[_Span]) -> None:
    """Share out the words in proportion, so that each link and mark stays about where it was."""
    for span in spans:
        if span.is_fixed and (found := _find(span, text)):  # or it would be shown twice
            text = text[: found.start()] + text[found.end() :].removeprefix(" ")
    words = re.findall(r"\s*\S+\s*$|\s*\S+|\s+", text)
    left = sum(len(span.text) for span in spans if not span.is_fixed)
    for at, span in enumerate(spans):
        if span.is_fixed:
            continue
        count = max(round(len(words) * len(span.text) / max(left, 1)), span.is_held)
        left -= len(span.text)
        share, words = "".join(words[:count]), words[count:]
        if at > 0 and spans[at - 1].is_fixed:
            share = f" {share.lstrip()}"
        # The space before a link or field stays outside it.
        if at + 1 < len(spans) and spans[at + 1].is_held and (words or spans[at + 1].is_fixed):
            share, words[:1] = f"{share.rstrip()} ", [word.lstrip() for word in words[:1]]
        span.write(share)


def namespace(root: Element) -> str:
    """Word's own, in braces. Strict files have another than ordinary ones."""
    return "".join(str(root.tag).rpartition("}")[:2])


def find_passages(root: Element) -> Iterator[Passage]:
    """The passages of one part of a Word file that have words to translate."""
    stretches: dict[tuple[Element, int], list[tuple[_Setting, Element]]] = {}
    for place, setting, node in _text_nodes(root):
        stretches.setdefault(place, []).append((setting, node))
    for stretch in stretches.values():
        spans = [
            _Span(setting, [node for _, node in group])
            for setting, group in groupby(stretch, key=lambda each: each[0])
        ]
        for start in range(0, len(spans), _MOST_SPANS):
            some = spans[start : start + _MOST_SPANS]
            if any(not span.is_fixed and _LETTER.search(span.text) for span in some):
                yield Passage(some)


def _text_nodes(root: Element) -> Iterator[tuple[tuple[Element, int], _Setting, Element]]:
    """Each piece of text, with its paragraph and the count of breaks before it there."""
    w = namespace(root)
    fields: list[_Field] = []  # those that have begun and not ended; they can span paragraphs
    breaks: Counter[Element] = Counter()
    marks: Counter[Element] = Counter()
    for node in root.iterfind(f".//{w}r/*"):
        tag = str(node.tag).removeprefix(w)
        paragraph = next(node.iterancestors(f"{w}p"), root)
        if tag == "noBreakHyphen":
            tag, node.tag, node.text = "t", f"{w}t", "\u2011"
        if tag in _BREAKS:
            breaks[paragraph] += 1
        elif tag in _MARKS:
            marks[paragraph] += 1
        elif tag == "t" and node.text and next(node.iterancestors(f"{w}moveFrom"), None) is None:
            setting = _Setting(*_holder(node, fields), marks[paragraph])
            yield (paragraph, breaks[paragraph]), setting, node
        elif tag == "instrText" and fields:
            fields[-1].instruction += node.text or ""
        elif node.get(f"{w}fldCharType") == "begin":
            fields.append(_Field())
        elif node.get(f"{w}fldCharType") == "end":
            del fields[-1:]


def _holder(node: Element, fields: list[_Field]) -> tuple[Element | _Field | None, bool]:
    """The link, field or form control that a piece of text is in, and whether Word computes it."""
    if fields:
        return fields[-1], not _WORDED_FIELD.match(fields[-1].instruction)
    w = namespace(node)
    holder = next(node.iterancestors(f"{w}p", f"{w}hyperlink", f"{w}fldSimple", f"{w}sdt"), None)
    if holder is None or holder.tag == f"{w}p":
        return None, False
    instruction = holder.get(f"{w}instr")
    return holder, instruction is not None and not _WORDED_FIELD.match(instruction)
