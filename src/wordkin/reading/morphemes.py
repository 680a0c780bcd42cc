"""A dictionary's entries as the pieces that words are built from."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

from wordkin.formats.languages import words_of
from wordkin.lexicon.entries import Entry, Sense
from wordkin.orthography.characters import HYPHENS
from wordkin.reading.glosses import GRAMMAR, features_of, grammar_gloss, short_gloss

AFFIX_MARKS = "–=" + HYPHENS
_MARKS = tuple(AFFIX_MARKS)
LEAST_LIKENESS = 0.5  # of a headword and a word that is to count as one of its forms

Role = Literal["root", "prefix", "suffix", "ending"]
_ROLES: tuple[Role, ...] = ("suffix", "prefix")


class Kind(NamedTuple):
    """Morphemes of one kind stand in the same places in a word."""

    role: Role
    word_class: str = ""
    takes: str = ""  # "n" or "v", if it is known to follow only nouns or only verbs
    makes: str = ""  # likewise, what the word is up to its end

    @property
    def follows(self) -> bool:
        """Whether it is joined to the end of something."""
        return self.role in ("suffix", "ending")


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
    def is_rare(self) -> bool:
        """Whether it is an ending whose readings all have a feature such as the dual."""
        rare = set(GRAMMAR["rare"])
        readings = (features_of(sense).values() for sense in self.glossed_senses)
        return self.kind.role == "ending" and not any(map(rare.isdisjoint, readings))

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
    word_class = sense.word_class.casefold()
    fields = {words_of(name): value for name, value in (entry.extra | sense.extra).items()}
    is_prefix = entry.headword.endswith(_MARKS) and not entry.headword.startswith(_MARKS)
    if not (sense.definition_or_other or sense.glosses) and (features := features_of(sense)):
        names = {feature.name for feature in features}
        takes = "n" if "case" in names else "v" if names & {"mood", "tense"} else ""
        if len(features) > 1:
            return Kind("prefix", word_class) if is_prefix else Kind("ending", word_class, takes)
    if function := GRAMMAR["functions"].get(fields.get("function", word_class)):
        return Kind("suffix", word_class, *function)
    if fields.get("function") in GRAMMAR["clitic_functions"]:
        return Kind("suffix", word_class)
    if is_prefix or entry.headword.startswith(_MARKS):
        return Kind("prefix" if is_prefix else "suffix", word_class)
    morph_type = next((value for name, value in fields.items() if name.endswith("morph type")), "")
    role = _named_role(morph_type or word_class)
    return Kind(
        role, word_class, makes=GRAMMAR["stems"].get(word_class, "") if role == "root" else ""
    )


@lru_cache(maxsize=1024)
def _named_role(name: str) -> Role:
    words = set(words_of(name).split())
    return next((role for role in _ROLES if words & set(GRAMMAR["roles"][role].split())), "root")


def spellings(entry: Entry) -> list[str]:
    """The headword, its forms, and those in fields such as "Form after vowel" or "Allomorphs".

    Some dictionaries put only spaces between forms. Such a list is told from a phrase by its
    words, which all look like the headword.
    """
    forms = [entry.headword]
    for form in entry.forms:
        words = form.split()
        is_list = len(words) > 1 and all(_is_like(entry.headword, word) for word in words)
        forms += words if is_list else [form]
    forms += (word for word in words_in_form_fields(entry) if _is_like(entry.headword, word))
    return list(dict.fromkeys(forms))


def words_in_form_fields(entry: Entry) -> Iterator[str]:
    extras = entry.extra, *(sense.extra for sense in entry.senses)
    fields = (field for extra in extras for field in extra.items())
    for text in dict.fromkeys(text for name, text in fields if _is_form_field(name)):
        yield from text.replace(",", " ").replace(";", " ").split()


@lru_cache(maxsize=1024)
def _is_form_field(name: str) -> bool:
    return not {"form", "forms", "allomorph", "allomorphs"}.isdisjoint(words_of(name).split())


def _is_like(headword: str, word: str) -> bool:
    likeness = Indel.normalized_similarity(headword.casefold(), word.casefold())
    return " " not in headword and likeness >= LEAST_LIKENESS
