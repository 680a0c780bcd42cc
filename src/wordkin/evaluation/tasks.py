"""Bear and Cook's five tasks, and what a dictionary's tags mean for each."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from wordkin.errors import WordkinError
from wordkin.lexicon.labels import label_key
from wordkin.settings import ClassSettings

TASKS = ("part of speech", "noun animacy", "verb animacy", "verb transitivity", "verb type")
ANIMACIES = ("animate", "inanimate")
TRANSITIVITIES = ("transitive", "intransitive")
# A tag that spells one of these out, such as "Transitive verb", needs no entry in any table.
PARTS_OF_SPEECH = (
    *("noun", "verb", "pronoun", "particle", "preverb", "adjective", "adverb", "conjunction"),
    *("interjection", "numeral", "preposition", "postposition"),
)
ALGONQUIAN = {
    tag: meaning
    for meaning, tags in {
        "noun": "n",
        "noun animate": "na, nad, nda",
        "noun inanimate": "ni, nid, ndi",
        "verb": "v",
        "verb animate intransitive": "vai, ai, verb ai",
        "verb inanimate intransitive": "vii, ii, verb ii",
        "verb animate transitive": "vta, ta, verb ta",
        "verb inanimate transitive": "vti, ti, verb ti",
        "particle": "pc, ipc",
        "preverb": "pv, ipv",
        "pronoun": "pr, pra, pri, pron",
    }.items()
    for tag in tags.split(", ")
}
_PARADIGM = re.compile(r"-\d\w*$")  # as in Cree's VAI-1


class Grammar(NamedTuple):
    """What a tag says; "" where it says nothing."""

    part: str = ""
    animacy: str = ""
    transitivity: str = ""

    def answers(self) -> dict[str, str]:
        """Its class in each task; "" in those that it has no part in."""
        noun, verb = (self if self.part == part else Grammar() for part in ("noun", "verb"))
        verb_type = verb.animacy and verb.transitivity and f"{verb.animacy} {verb.transitivity}"
        classes = (self.part, noun.animacy, verb.animacy, verb.transitivity, verb_type)
        return dict(zip(TASKS, classes, strict=True))


def grammar_of(tag: str, settings: ClassSettings) -> Grammar:
    key = label_key(tag)
    stated = {label_key(name): meaning for name, meaning in settings.tags.items()}.get(key)
    preset = ALGONQUIAN if settings.preset == "algonquian" else {}
    meaning = preset.get(_PARADIGM.sub("", key), key) if stated is None else stated
    words = re.findall(r"\w+", meaning.lower())
    parts = [word for word in words if word not in ANIMACIES + TRANSITIVITIES]
    if stated is None:
        parts = [word for word in parts if word in PARTS_OF_SPEECH]
    elif words and len(parts) != 1:
        raise WordkinError(
            f"In wordkin.toml, the tag {tag!r} is said to mean {stated!r}. Give one word for its "
            "part of speech, then any of: animate, inanimate, transitive, intransitive."
        )
    return Grammar(_only(parts, parts), _only(words, ANIMACIES), _only(words, TRANSITIVITIES))


def of_both_animacies(headwords: Sequence[str], grammars: Sequence[Grammar]) -> list[bool]:
    """For each sense, whether its headword is animate in one sense and inanimate in another."""
    words = list(zip(headwords, grammars, strict=True))
    animacies = defaultdict(set)
    for headword, grammar in words:
        animacies[headword, grammar.part].add(grammar.animacy)
    return [animacies[headword, grammar.part] >= set(ANIMACIES) for headword, grammar in words]


def _only(words: Sequence[str], choices: Sequence[str]) -> str:
    found = set(words) & set(choices)
    return found.pop() if len(found) == 1 else ""
