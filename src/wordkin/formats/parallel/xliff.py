"""XLIFF 1 and 2, the file in which a document travels with its translation."""

from collections.abc import Iterator

from wordkin.formats.languages import language_key
from wordkin.formats.parallel.units import XML_LANG, Unit, names_a_machine, plain_text
from wordkin.formats.safe_xml import Element

# In these states a target is a placeholder, often a copy of the source.
_UNTRANSLATED = ("new", "needs-translation", "needs-adaptation", "needs-l10n", "initial")
# In these a person has vouched for it, whoever drafted it.
_CHECKED = ("final", "signed-off", "reviewed")


def xliff_units(root: Element) -> Iterator[Unit]:
    for file in root.iter("{*}file"):
        source_language = file.get("source-language") or root.get("srcLang")
        target_language = file.get("target-language") or root.get("trgLang")
        for unit in filter(_is_for_translation, file.iter("{*}trans-unit", "{*}segment")):
            source, target = unit.find("{*}source"), unit.find("{*}target")
            languages = _language(source_language, source), _language(target_language, target)
            # Version 1 keeps the state on the target, and version 2 on the segment.
            marks = dict(unit.items()) | ({} if target is None else dict(target.items()))
            drafts = _drafted_in_trados(unit)
            for name, original, translation in _segments(unit, source, target):
                texts = original, "" if marks.get("state") in _UNTRANSLATED else translation
                by_machine = _by_machine(marks) or name in drafts
                yield Unit(dict(zip(languages, texts, strict=True)), by_machine)


def _is_for_translation(unit: Element) -> bool:
    choices = (each.get("translate") for each in (unit, *unit.iterancestors()))
    return next(filter(None, choices), "yes") != "no"


def _language(of_file: str | None, side: Element | None) -> str:
    return language_key(of_file or ("" if side is None else side.get(XML_LANG, "")))


def _segments(
    unit: Element, source: Element | None, target: Element | None
) -> list[tuple[str, str, str]]:
    """The id, source and target of each sentence that is marked off in a unit, or of the whole."""
    sources, targets = _marked(unit.find("{*}seg-source")), _marked(target)
    if sources and targets:
        return [(name, text, targets.get(name, "")) for name, text in sources.items()]
    return [("", plain_text(source), plain_text(target))]


def _marked(side: Element | None) -> dict[str, str]:
    marks = [] if side is None else side.findall(".//{*}mrk[@mtype='seg']")
    return {mark.get("mid", ""): plain_text(mark) for mark in marks}


def _by_machine(marks: dict[str, str]) -> bool:
    if marks.get("state") in _CHECKED or marks.get("approved") == "yes":
        return False
    return any(
        names_a_machine(marks.get(name)) for name in ("state", "state-qualifier", "subState")
    )


def _drafted_in_trados(unit: Element) -> set[str | None]:
    """The ids of the sentences that a machine translated and nobody has confirmed."""
    return {
        segment.get("id")
        for segment in unit.iterfind("{*}seg-defs/{*}seg")
        if names_a_machine(segment.get("origin")) and segment.get("conf", "Draft") == "Draft"
    }
