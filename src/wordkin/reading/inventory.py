"""Finding the morphemes that a morph could be, allowing for changes at its edges."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from wordkin.lexicon.store import Entries
from wordkin.orthography import Orthography
from wordkin.reading.morphemes import AFFIX_MARKS, Morpheme, morphemes_of, spellings

LONGEST_CHANGE = 2  # letters that may stand for a form's last one, or be put before its first
SHORTEST_REST = 2  # letters of a form that must be left beside one that is replaced
SHORTEST_ROOT = 2  # and of a root that loses one
MORPHS_KEPT = 10_000  # with their options

_CLUSTER = re.compile("([b-df-hj-np-tv-z])[b-df-hj-np-tv-z]?([b-df-hj-np-tv-z])")


class Option(NamedTuple):
    """A morpheme, and how one of its forms became the morph."""

    morpheme: int
    form: str
    front: str  # what stands for the form's first letter
    end: str  # and for its last
    is_assimilated: bool = False  # the form is not listed, but made from one that is

    @property
    def is_changed(self) -> bool:
        return self.is_assimilated or (self.front, self.end) != (self.form[0], self.form[-1])


def morph_key(orthography: Orthography, text: str) -> str:
    """In roman, in one case, and without an affix's hyphen."""
    return orthography.spelling_key(text).strip(AFFIX_MARKS)


class Inventory:
    """Morphs and forms are keys here."""

    def __init__(self, entries: Entries, orthography: Orthography) -> None:
        self.morphemes: list[Morpheme] = []
        self.forms: list[list[str]] = []  # of each morpheme, the headword first
        self._by_form = defaultdict[str, list[int]](list)
        for entry_id, entry in entries.items():
            keys = (morph_key(orthography, form) for form in spellings(entry))
            forms = list(dict.fromkeys(filter(None, keys)))
            shapes = dict.fromkeys([*forms, *_assimilated(forms)])
            for morpheme in morphemes_of(entry_id, entry) if forms else ():
                for form in shapes:
                    self._by_form[form].append(len(self.morphemes))
                self.morphemes.append(morpheme)
                self.forms.append(forms)
        self._by_start = defaultdict[str, list[str]](list)  # all but the last letter
        for form in self._by_form:
            self._by_start[form[:-1]].append(form)
        pairs = zip(self.morphemes, self.forms, strict=True)
        self._suffix_letters = sorted({forms[0][0] for each, forms in pairs if each.kind.follows})
        self.options = lru_cache(MORPHS_KEPT)(self._options)

    def has_word(self, key: str) -> bool:
        found = self._by_form.get(key, ())
        return any(self.morphemes[at].kind.role == "root" and key in self.forms[at] for at in found)

    def _options(self, morph: str) -> list[Option]:
        """Each morpheme once, by the form that needs least change."""
        best: dict[int, Option] = {}
        found = (*self._with_same_front(morph), *self._with_other_front(morph))
        for option in sorted(found, key=lambda option: option.is_assimilated):
            best.setdefault(option.morpheme, option)
        return list(best.values())

    def _with_same_front(self, morph: str) -> Iterator[Option]:
        """The forms that are the morph, or would be with their last letter lost or replaced."""
        ends = [(morph, morph[-1:])]
        for size in range(LONGEST_CHANGE + 1):
            kept = len(morph) - size
            if kept >= (SHORTEST_REST if size else 1):
                ends += ((form, morph[kept:]) for form in self._by_start.get(morph[:kept], ()))
        for form, end in ends:
            for at in self._by_form.get(form, ()):
                if end or len(morph) >= SHORTEST_ROOT or self.morphemes[at].kind.follows:
                    yield Option(at, form, form[0], end, form not in self.forms[at])

    def _with_other_front(self, morph: str) -> Iterator[Option]:
        """The suffixes that would be the morph with letters put in front, or the first replaced."""
        sizes = range(1, min(LONGEST_CHANGE + 1, len(morph)))
        guesses = [(morph[size:], morph[: size + 1]) for size in sizes]
        if len(morph) > 1:
            guesses += [(letter + morph[1:], morph[0]) for letter in self._suffix_letters]
        for guess, front in guesses:
            for option in self._with_same_front(guess):
                is_suffix = self.morphemes[option.morpheme].kind.follows
                if is_suffix and option.end in ("", option.form[-1]):
                    yield option._replace(front=front)


def _assimilated(forms: list[str]) -> list[str]:
    """The forms with each cluster of consonants as its last one doubled, or as its first."""
    clustered = filter(_CLUSTER.search, forms)
    return [_CLUSTER.sub(double, form) for form in clustered for double in (r"\2\2", r"\1\1")]
