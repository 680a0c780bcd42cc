"""ELAN annotation files, in which a tier of morphs depends on a tier of words."""

import re
from collections import defaultdict

from wordkin.formats.safe_xml import Element
from wordkin.formats.segmented.analyses import Analyses, analyse, is_word

_MORPH_TIER = re.compile(r"(?<![a-z])(mb|morph)", re.IGNORECASE)


def read_elan(root: Element) -> Analyses:
    """Tiers are named freely, so the morphs are in the tier that best spells its parent."""
    tiers = {tier.get("TIER_ID", ""): tier for tier in root.iter("TIER")}
    children = defaultdict(list)
    # A tier of sounds spells the words too, so a name that says "morph" comes first.
    for name in sorted(tiers, key=lambda name: not _MORPH_TIER.search(name)):
        children[tiers[name].get("PARENT_REF")].append(tiers[name])
    sentences: Analyses = []
    for name, words in tiers.items():
        readings = (_read_tier(words, child) for child in children[name])
        sentences += next((reading for reading in readings if _are_morphs(reading)), [])
    return sentences


def _are_morphs(sentences: Analyses) -> bool:
    analyses = [word for words in sentences for word in words if word.morphs and is_word(word.word)]
    fitting = [morphs for analysis in analyses if (morphs := analysis.on_surface())]
    pieces = [morph for morphs in fitting for morph in morphs]
    are_sounds = sum(map(len, pieces)) < 1.3 * len(pieces)
    return len(fitting) > len(analyses) / 2 and len(pieces) > len(fitting) and not are_sounds


def _read_tier(words: Element, morphs: Element) -> Analyses:
    by_reference = defaultdict(list)
    for morph in morphs.iter("REF_ANNOTATION"):
        by_reference[morph.get("ANNOTATION_REF")].append(morph)
    by_start = {morph.get("TIME_SLOT_REF1"): morph for morph in morphs.iter("ALIGNABLE_ANNOTATION")}

    sentences = defaultdict(list)
    for word in words.iter("REF_ANNOTATION", "ALIGNABLE_ANNOTATION"):
        name = word.get("ANNOTATION_ID")
        parts = _in_order(by_reference.pop(name, [])) or _during(word, by_start)
        marked = " ".join(map(_value, parts))
        analysis = analyse(_value(word), marked, f"annotation {name}")
        sentences[word.get("ANNOTATION_REF", name)].append(analysis)
    return list(sentences.values())


def _in_order(parts: list[Element]) -> list[Element]:
    """The parts of a symbolic subdivision, each of which names the one before it."""
    after = {part.get("PREVIOUS_ANNOTATION"): part for part in parts}
    if len(after) < len(parts):
        return parts
    ordered, last = [], None
    while last in after:
        ordered.append(after.pop(last))
        last = ordered[-1].get("ANNOTATION_ID")
    return ordered


def _during(word: Element, by_start: dict[str | None, Element]) -> list[Element]:
    """The parts of a subdivision in time, each of which starts where the last one ends."""
    parts, slot = [], word.get("TIME_SLOT_REF1")
    while slot != word.get("TIME_SLOT_REF2") and slot in by_start:
        parts.append(by_start.pop(slot))
        slot = parts[-1].get("TIME_SLOT_REF2")
    return parts


def _value(annotation: Element) -> str:
    return annotation.findtext("ANNOTATION_VALUE", "").strip()
