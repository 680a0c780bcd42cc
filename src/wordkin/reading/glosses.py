"""Short glosses: from a definition, or from an ending's grammatical fields."""

import re
import textwrap
import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path

from wordkin.formats.table.names import Feature, grammatical_feature
from wordkin.lexicon.entries import Sense
from wordkin.search.terms import KEYWORD, STOP_WORDS

GRAMMAR = tomllib.loads(
    Path(__file__).with_name("data").joinpath("grammar.toml").read_text("utf-8")
)
LONGEST_GLOSS = 32
MOST_VALUES = 2  # of one feature in a gloss, as in "nom/gen"
STEM_LETTERS = 4  # two words that start with this many alike are taken for one

Features = dict[Feature, str]

_STOP_WORDS = frozenset(" ".join(STOP_WORDS.values()).split())
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|^\d\)")
_QUOTED_EQUIVALENT = re.compile(r""":\s*['‘"“](.+?)['’"”](?!\w)""")
_KEYWORD_MARK = re.compile(r"(?<!\S)/(?=\w)")


def short_gloss(sense: Sense) -> str:
    """The first equivalent that the definition gives, or else the sense's own gloss."""
    definition = sense.definition_or_other
    plain = _KEYWORD_MARK.sub("", _ASIDE.sub(" ", definition)).strip() or definition
    first = next(filter(str.strip, plain.split(";")), "")
    if quoted := _QUOTED_EQUIVALENT.search(first):
        first = quoted[1]
    first = " ".join(first.split())
    own = " ".join("".join(sense.glosses[:1]).split())
    choices = [first, own, re.split("[,:] ", first)[0]]
    fitting = (choice for choice in choices if 0 < len(choice) <= LONGEST_GLOSS)
    return next(fitting, None) or _shortened(first or own)


def _shortened(text: str) -> str:
    lines = textwrap.wrap(text, LONGEST_GLOSS - 1)
    return lines[0] + "…" if lines else ""


def share_a_word(definition: str, other: str) -> bool:
    return not _stems(definition).isdisjoint(_stems(other))


def _stems(definition: str) -> set[str]:
    words = set(KEYWORD.findall(definition.casefold())) - _STOP_WORDS
    return {word[:STEM_LETTERS] for word in words if len(word) > 2}


def features_of(sense: Sense) -> Features:
    found = ((grammatical_feature(name), value) for name, value in sense.extra.items())
    return {feature: _abbreviated(feature, value) for feature, value in found if feature}


def _abbreviated(feature: Feature, value: str) -> str:
    return str(GRAMMAR["abbreviations"].get(feature.name, {}).get(value.casefold(), value))


def grammar_gloss(readings: Sequence[Features]) -> str:
    """What an ending's readings have in common, as in "dat.pl", "nom/gen.pl" or "ind.1sg>3pl"."""
    named = dict.fromkeys(feature for reading in readings for feature in reading)
    parts = [
        _either(reading.get(feature, "") for reading in readings)
        for feature in named
        if feature.name not in ("person", "number")
    ]
    own, subject, patient, possessor = (
        _either(_person_and_number(reading, argument) for reading in readings)
        for argument in ("", "subject", "object", "possessor")
    )
    parts += own, subject + (patient and f">{patient}"), possessor and f"{possessor}.poss"
    return ".".join(filter(None, parts))


def _person_and_number(reading: Features, argument: str) -> str:
    return "".join(reading.get(Feature(name, argument), "") for name in ("person", "number"))


def _either(values: Iterable[str]) -> str:
    """Nothing, where the readings differ too much, or where some of them lack the feature."""
    distinct = list(dict.fromkeys(values))
    if not all(distinct):
        return ""
    if len(distinct) <= MOST_VALUES:
        return "/".join(distinct)
    person = distinct[0][0]
    return person if person.isdigit() and all(each[0] == person for each in distinct) else ""
