"""Finding the morphemes that a morph could be, allowing for changes at its edges."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from wordkin.lexicon.store import Entries
from wordkin.orthography import Orthography
from wordkin.reading.morphemes import AFFIX_MARKS, Morpheme, morphemes_of, other_forms

LONGEST_END = 2  # letters that may stand for a form's last one, as ng does for k


class Option(NamedTuple):
    """A morpheme, and how one of its forms became the morph."""

    morpheme: int
    form: str
    front: str  # what stands for the form's first letter
    end: str  # and for its last

    @property
    def is_changed(self) -> bool:
        return (self.front, self.end) != (self.form[0], self.form[-1])


class Inventory:
    """Morphs and forms are keys here: in roman, in one case, and without an affix's hyphen."""

    def __init__(self, entries: Entries, orthography: Orthography) -> None:
        self._orthography = orthography
        self.morphemes: list[Morpheme] = []
        self.headwords: list[str] = []
        self._by_form = defaultdict[str, list[int]](list)
        for entry_id, entry in entries.items():
            forms = list(dict.fromkeys(map(self.key, (entry.headword, *other_forms(entry)))))
            for morpheme in morphemes_of(entry_id, entry):
                for form in filter(None, forms):
                    self._by_form[form].append(len(self.morphemes))
                self.morphemes.append(morpheme)
                self.headwords.append(forms[0])
        self._by_start = defaultdict[str, list[str]](list)  # all but the last letter
        for form in self._by_form:
            self._by_start[form[:-1]].append(form)
        self._first_letters = sorted({form[0] for form in self._by_form if self._is_bound(form)})

    def key(self, text: str) -> str:
        return self._orthography.spelling_key(text).strip(AFFIX_MARKS)

    def exact(self, morph: str) -> list[Option]:
        return [Option(at, morph, morph[0], morph[-1]) for at in self._by_form.get(morph, ())]

    def options(self, morph: str) -> list[Option]:
        """Any form may lose or change its last letter, and a suffix may change its first."""
        found = self.exact(morph) + [
            Option(at, form, form[0], end)
            for form, end in self._with_other_ends(morph)
            if form != morph
            for at in self._by_form[form]
        ]
        if len(morph) > 1:
            found += [
                Option(at, form, morph[0], end)
                for first in self._first_letters
                if first != morph[0]
                for form, end in self._with_other_ends(first + morph[1:])
                for at in self._by_form[form]
                if self.morphemes[at].kind.role in ("suffix", "ending")
            ]
        # Each morpheme once, by the form that needs least change.
        return list({option.morpheme: option for option in reversed(found)}.values())[::-1]

    def _with_other_ends(self, morph: str) -> Iterator[tuple[str, str]]:
        for size in range(min(LONGEST_END + 1, len(morph))):
            start = morph[: len(morph) - size]
            yield from ((form, morph[len(start) :]) for form in self._by_start.get(start, ()))

    def _is_bound(self, form: str) -> bool:
        return any(self.morphemes[at].kind.role != "root" for at in self._by_form[form])
