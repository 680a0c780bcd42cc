"""The `[alphabet]` table of wordkin.toml, as a language worker writes it."""

from collections import Counter
from typing import NoReturn, TypeAlias

import msgspec

from wordkin.errors import WordkinError
from wordkin.orthography.characters import nfc, unaccented

# Several letters, written either "a b c" or ["a", "b", "c"].
Letters: TypeAlias = str | tuple[str, ...]

SYLLABICS = ("inuktitut", "cree", "none")
LONGEST_LETTER = 5


class Alphabet(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How a language is spelled. `resolve_alphabet` fills in the fields that are left out."""

    # In sort order. Letters that share a place are joined by a slash: "a/á c ch".
    letters: Letters | None = None
    # Marks that sorting and loose matching pass over.
    ignorable: Letters | None = None
    # Each group holds ways of typing one and the same letter.
    look_alikes: tuple[Letters, ...] | None = None
    # Each group holds different letters that writers often mix up.
    confusions: tuple[Letters, ...] | None = None
    # Whose syllabics to read, if any turn up.
    syllabics: str | None = None

    def __post_init__(self) -> None:
        self._check_letters()
        for mark in self.marks():
            if len(mark) != 1:
                _refuse("ignorable", f'"{mark}" is not one mark. Put a space between marks')
        for field, groups in ("look_alikes", self.look_alikes), ("confusions", self.confusions):
            for group in map(listed, groups or ()):
                _check_commas(field, group)
                if len(group) < 2:
                    _refuse(
                        field,
                        f'"{"".join(group)}" stands alone. Put the letters that go together '
                        f'inside one pair of quotes, as in {field} = ["k g", "t d"]',
                    )
        if self.syllabics not in (None, *SYLLABICS):
            _refuse("syllabics", f'"{self.syllabics}" is not one of: {", ".join(SYLLABICS)}')

    def places(self) -> list[list[str]]:
        """The letters at each place in the sort order."""
        return [place.replace("/", " ").split() or ["/"] for place in listed(self.letters)]

    def marks(self) -> list[str]:
        """The ignorable marks, less the dotted circle on which an accent may be shown."""
        return [mark.removeprefix("◌") for mark in listed(self.ignorable)]

    def _check_letters(self) -> None:
        letters = [letter for place in self.places() for letter in place]
        _check_commas("letters", letters)
        for letter, count in Counter(letters).items():
            if count > 1:
                _refuse("letters", f'"{letter}" is listed {count} times. Keep one')
            if len(nfc(unaccented(letter))) > LONGEST_LETTER:
                _refuse(
                    "letters",
                    f'"{letter}" is too long for one letter. Put a space between letters, '
                    'as in letters = "a c ch d"',
                )


def listed(letters: Letters | None) -> list[str]:
    return nfc(letters if isinstance(letters, str) else " ".join(letters or ())).split()


def _check_commas(field: str, letters: list[str]) -> None:
    for letter in letters:
        if "," in letter and letter != ",":
            _refuse(field, f'"{letter}" has a comma. Separate letters with spaces only')


def _refuse(field: str, problem: str) -> NoReturn:
    raise WordkinError(f"In wordkin.toml, under [alphabet], {field}: {problem}.")
