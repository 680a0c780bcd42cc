"""The ways in which an entry is written, among them those in fields that only a name marks."""

from collections.abc import Iterator
from functools import lru_cache

from rapidfuzz.distance import Indel

from wordkin.formats.languages import words_of
from wordkin.lexicon.entries import Entry

LEAST_LIKENESS = 0.5  # of a headword and a word that is to count as one of its forms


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
    forms += (word for word in _words_in_form_fields(entry) if _is_like(entry.headword, word))
    return list(dict.fromkeys(forms))


def telling_forms(entry: Entry) -> list[str]:
    """All that might be its word, and so must be kept out where the entry is restricted."""
    return list(dict.fromkeys([*spellings(entry), *entry.forms, *_words_in_form_fields(entry)]))


def telling_texts(entry: Entry) -> list[str]:
    """Those forms, and its examples."""
    examples = (example.text for sense in entry.senses for example in sense.examples)
    return [*telling_forms(entry), *examples]


def _words_in_form_fields(entry: Entry) -> Iterator[str]:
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
