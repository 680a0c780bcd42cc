"""Gets at the meaning in a definition, past lexicographers' shorthand and notes."""

import re
from typing import NamedTuple

from wordkin.lexicon.entries import Sense

_PRONOUN = r"(?:he|she|it|him|her|his|hers|its|their|them|they|\w+self|someone|something)"
_SHORTHAND = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in [
        (r"\bs/he\b|\(s\)he\b", "he"),
        (r"\bh/self\b", "himself"),
        (r"\bh/(?!\w)", "him"),
        (r"\b(?:s\.o|sb|smb)\b\.?", "someone"),
        (r"\b(?:s\.th?|sth|smth)\b\.?", "something"),
        (rf"\b({_PRONOUN})(?: ?/ ?{_PRONOUN}\b)+", r"\1"),
    ]
]
_NOTE = re.compile(r"\[[^\[\]]*\]|\{[^{}]*\}|\((?:see|cf|compare|lit|literally)\b[^()]*\)", re.I)
_ASIDE = re.compile(r"\([^()]*\)")
_PERSONS = re.compile(
    r"\b(?:i|you|he|she|it|we|they|me|him|her|us|them|my|your|his|its|our|their|someone|somebody"
    r"|something)\b(?:['’](?:s|m|re|ve|ll|d)\b)?(?: (?:am|is|are|was|were)\b)?",
    re.IGNORECASE,
)
_OPENING = re.compile(r"^(?:(?:to|be|a|an|the) )+")
_SUBJECT = re.compile(r"(?:to|i|you|he|she|it|we|they|someone) (be |am |is |are )?")


class Equivalent(NamedTuple):
    """One of the wordings that a definition lists: "sleeps" in "s/he sleeps, s/he naps"."""

    phrase: str
    is_predicate: bool  # it had a subject, or "to"
    follows_be: bool


def plain(definition: str) -> str:
    """The definition as ordinary prose: no notes, and its shorthand spelled out."""
    text = _unless_empty(_NOTE.sub(" ", definition).strip(" ;,"), definition)
    for pattern, replacement in _SHORTHAND:
        text = pattern.sub(replacement, text)
    return text


def meaning_text(sense: Sense) -> str:
    """All that a sense says of its meaning, as plain text; "" if there is no word in it."""
    definition = plain(sense.definition)
    others = [plain(gloss) for gloss in sense.glosses if gloss.lower() not in definition.lower()]
    text = "; ".join(filter(None, [definition, *others]))
    return text if any(map(str.isalnum, text)) else ""


def topic_name(topic: str) -> str:
    """A topic without the number that a semantic domain has."""
    return topic.lstrip("0123456789. ")


def bare(text: str) -> str:
    """Plain text without its asides and pronouns, which most definitions have in common."""
    text = _unless_empty(_ASIDE.sub(" ", text), text)
    return _unless_empty(_PERSONS.sub(" ", text), text)


def views(text: str) -> tuple[str, ...]:
    """Plain text as it is and bare. The mean of the two is a better vector than either."""
    return tuple(dict.fromkeys([text, bare(text)]))


def equivalents(text: str) -> list[Equivalent]:
    """The alternatives in plain text, in lower case, without subjects and articles."""
    found = []
    for part in re.split(r"[,;/]|\. ", _unless_empty(_ASIDE.sub(" ", text), text).lower()):
        part = part.strip(" .!?:\"“”'")
        subject = _SUBJECT.match(part)
        if phrase := _OPENING.sub("", bare(part)):
            found.append(Equivalent(phrase, bool(subject), bool(subject and subject[1])))
    return found


def _unless_empty(shortened: str, whole: str) -> str:
    return " ".join((shortened if re.search(r"\w", shortened) else whole).split())
