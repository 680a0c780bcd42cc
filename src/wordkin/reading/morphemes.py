"""A dictionary's entries as the pieces that words are built from."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

from wordkin.formats.languages import words_of
from wordkin.lexicon.entries import Entry, Sense
from wordkin.orthography.characters import HYPHENS
from wordkin.reading.glosses import GRAMMAR, features_of, grammar_gloss, short_gloss

AFFIX_MARKS = HYPHENS + "–="
LEAST_LIKENESS = 0.5  # of a headword and a word that is to count as one of its forms

Role = Literal["root", "prefix", "suffix", "ending"]
_ROLES: tuple[Role, ...] = ("suffix", "prefix")


class Kind(NamedTuple):
    """Morphemes of one kind stand in the same places in a word."""

    role: Role
    word_class: str = ""
    function: str = ""


class Morpheme(NamedTuple):
    """An entry, or those of its senses that are of one kind."""

    entry: int
    headword: str
    kind: Kind
    senses: tuple[Sense, ...]

    @property
    def glossed_senses(self) -> list[Sense]:
        """Of an ending, the unmarked readings: those with fewest features are far the commonest."""
        if self.kind.role != "ending":
            return list(self.senses)
        fewest = min(len(features_of(sense)) for sense in self.senses)
        return [sense for sense in self.senses if len(features_of(sense)) == fewest]

    @property
    def gloss(self) -> str:
        if self.kind.role == "ending":
            return grammar_gloss(list(map(features_of, self.glossed_senses)))
        return next(filter(None, map(short_gloss, self.senses)), "")

    @property
    def definition(self) -> str:
        meanings = (
            sense.definition_or_other or grammar_gloss([features_of(sense)])
            for sense in self.senses
        )
        return "; ".join(dict.fromkeys(filter(None, meanings)))


def morphemes_of(entry_id: int, entry: Entry) -> list[Morpheme]:
    by_kind: dict[Kind, list[Sense]] = {}
    for sense in entry.senses or (Sense(),):
        by_kind.setdefault(_kind(entry, sense), []).append(sense)
    return [
        Morpheme(entry_id, entry.headword, kind, (*senses,)) for kind, senses in by_kind.items()
    ]


def is_affix(entry: Entry) -> bool:
    return all(morpheme.kind.role != "root" for morpheme in morphemes_of(0, entry))


def _kind(entry: Entry, sense: Sense) -> Kind:
    fields = {words_of(name): value for name, value in (entry.extra | sense.extra).items()}
    function = fields.get("function", "")
    function = function if function in GRAMMAR["functions"]["fields"].split() else ""
    morph_type = next((value for name, value in fields.items() if name.endswith("morph type")), "")
    role = _named_role(morph_type or sense.word_class)
    if not (sense.definition_or_other or sense.glosses) and len(features_of(sense)) > 1:
        role = "prefix" if entry.headword[-1] in AFFIX_MARKS else "ending"
    elif function or (entry.headword[0] in AFFIX_MARKS):
        role = "suffix"
    elif entry.headword[-1] in AFFIX_MARKS:
        role = "prefix"
    return Kind(role, sense.word_class.casefold(), function)


@lru_cache(maxsize=1024)
def _named_role(name: str) -> Role:
    if name.casefold() in GRAMMAR["functions"]["classes"].split():
        return "suffix"
    words = set(words_of(name).split())
    return next((role for role in _ROLES if words & set(GRAMMAR["roles"][role].split())), "root")


def other_forms(entry: Entry) -> list[str]:
    """An entry's forms, and those in fields such as "Form after vowel" or "Allomorphs".

    Some dictionaries put only spaces between forms. Such a list is told from a phrase by its
    words, which all look like the headword.
    """
    forms: list[str] = []
    for form in entry.forms:
        words = form.split()
        is_list = len(words) > 1 and all(_is_like(entry.headword, word) for word in words)
        forms += words if is_list else [form]
    forms += (word for word in _words_in_form_fields(entry) if _is_like(entry.headword, word))
    return list(dict.fromkeys(forms))


def _words_in_form_fields(entry: Entry) -> Iterator[str]:
    fields = (field for each in (entry, *entry.senses) for field in each.extra.items())
    for text in dict.fromkeys(text for name, text in fields if _is_form_field(name)):
        yield from text.replace(",", " ").replace(";", " ").split()


@lru_cache(maxsize=1024)
def _is_form_field(name: str) -> bool:
    return not {"form", "forms", "allomorph", "allomorphs"}.isdisjoint(words_of(name).split())


def _is_like(headword: str, word: str) -> bool:
    likeness = Indel.normalized_similarity(headword.casefold(), word.casefold())
    return " " not in headword and likeness >= LEAST_LIKENESS
