"""Keys for matching and sorting words. They are derived from the spelling and never shown."""

import re
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import TYPE_CHECKING

from wordkin.orthography.alphabet import Alphabet, Letters, listed
from wordkin.orthography.characters import (
    ACCENT,
    APOSTROPHES,
    COLONS,
    HYPHENS,
    INVISIBLE,
    SYLLABIC,
    any_of,
    bare,
    nfc,
    nfd,
    replacer,
)
from wordkin.orthography.transliteration import script_module

if TYPE_CHECKING:
    from wordkin.orthography.tokeniser import Tokeniser

_PLAIN_FORMS = str.maketrans(
    {variant: kind[0] for kind in (APOSTROPHES, COLONS, HYPHENS) for variant in kind}
    | dict.fromkeys(INVISIBLE, "")
)
# What a loose key lacks in every language. The apostrophe often stands for ʔ, so that goes too.
_ALWAYS_LOOSE = "':·ʔˀ-=_"


def fold(text: str) -> str:
    """Remove the differences that matter in no language: case, composition and typography."""
    return nfc(nfd(text).casefold().translate(_PLAIN_FORMS))


class Orthography:
    """An alphabet put to work. `extra_letters` are further characters that words may hold."""

    def __init__(self, alphabet: Alphabet, extra_letters: Iterable[str] = "") -> None:
        self.alphabet = alphabet
        self._extra_letters = "".join(extra_letters)
        self._unify_look_alikes = _merger(alphabet.look_alikes, fold)
        self._ignorable = {self._unify(mark) for mark in alphabet.marks()}
        self._loosen = _Loosening({*_ALWAYS_LOOSE, *self._ignorable})
        self._weight = cache(self._weigh)

    def to_roman(self, text: str) -> str:
        """Put this language's syllabics into roman letters, leaving all else as it is."""
        if self.alphabet.syllabics in (None, "none") or not SYLLABIC.search(text):
            return text
        return script_module(self.alphabet.syllabics).to_roman(text)

    def spelling_key(self, text: str) -> str:
        """The same for all ways of typing one spelling. Accents and apostrophes count."""
        return " ".join(self._unify(self.to_roman(text)).split())

    def loose_key(self, text: str) -> str:
        """The spelling key without accents, apostrophes, hyphens, spaces or ignorable marks."""
        key = self.spelling_key(text)
        return key.translate(self._loosen) or key

    def sound_key(self, text: str) -> str:
        """The loose key, with letters that are often confused made the same."""
        return self._merge_confusions(self.loose_key(text))

    @cached_property
    def letters(self) -> tuple[str, ...]:
        """The letters that words are filed under, in order."""
        return tuple(place[0] for place in self._places)

    def sort_key(self, word: str) -> str:
        """Order by letter, with unlisted letters last; accents and case only break ties."""
        weights = "".join([self._weight(letter) for letter, _ in self._spell(word)])
        return f"{weights.strip()}\t{self.spelling_key(word)}\t{nfc(word)}"

    def initial(self, word: str) -> str:
        """The letter that a word is filed under: one of `letters`, unless it is unlisted."""
        for letter, _ in self._spell(word):
            if letter in self._ranks:
                return self.letters[self._ranks[letter]]
            if self._weight(letter).strip():
                return nfc(letter)
        return self.spelling_key(word)[:1]

    def strange_letters(self, word: str) -> list[str]:
        """The word's letters that the alphabet lacks, once each."""
        strange = (
            nfc(letter + accents)
            for letter, accents in self._spell(word)
            if self._ranks and letter[0].isalpha() and letter not in self._ignorable
            if letter not in self._ranks or not self._ignorable.issuperset(accents)
        )
        return list(dict.fromkeys(strange))

    def words(self, text: str) -> list[str]:
        """The words of a text, exactly as written."""
        return [text[start:end] for start, end in self.spans(text)]

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Where each word starts and ends."""
        return self._tokeniser.spans(text)

    def _unify(self, text: str) -> str:
        return self._unify_look_alikes(fold(text))

    def _spell(self, word: str) -> list[tuple[str, str]]:
        """Cut a word into letters, each with any accents that are not part of that letter."""
        key = self._unify(word) if self._lists_syllabics else self.spelling_key(word)
        return self._letter_pattern.findall(nfd(key))

    def _weigh(self, letter: str) -> str:
        """A letter's part in a sort key. A space comes before all letters, and marks are empty."""
        if letter in self._ranks:
            return chr(ord("!") + self._ranks[letter])
        if letter.isalnum() and letter not in self._ignorable:
            return chr(ord("!") + len(self.letters)) + letter
        return " " if letter in " _" else ""

    # The rest is built on first use, since a search needs only some of it.

    @cached_property
    def _merge_confusions(self) -> Callable[[str], str]:
        return _merger(self.alphabet.confusions, self.loose_key)

    @cached_property
    def _lists_syllabics(self) -> bool:
        return any(map(SYLLABIC.match, self.letters))

    @cached_property
    def _places(self) -> list[list[str]]:
        places = self.alphabet.places()
        return [place for place in places if self._unify(place[0]) not in self._ignorable]

    @cached_property
    def _ranks(self) -> dict[str, int]:
        ranks: dict[str, int] = {}
        for rank, place in enumerate(self._places):
            for letter in place:
                ranks.setdefault(nfd(self._unify(letter)), rank)
        return ranks

    @cached_property
    def _letter_pattern(self) -> re.Pattern[str]:
        multigraphs = (letter for letter in self._ranks if len(letter) > 1)
        return re.compile(f"({any_of(multigraphs)}|.)({ACCENT.pattern}*)")

    @cached_property
    def _tokeniser(self) -> "Tokeniser":
        from wordkin.orthography.tokeniser import Tokeniser

        letters = [letter for place in self.alphabet.places() for letter in place]
        letters += [form for group in self.alphabet.look_alikes or () for form in listed(group)]
        return Tokeniser("".join(letters), "".join(self.alphabet.marks()), self._extra_letters)


class _Loosening(dict[int, str]):
    """A table for `str.translate` that works out each character when it is first met."""

    def __init__(self, dropped: set[str]) -> None:
        self._dropped = dropped

    def __missing__(self, code: int) -> str:
        character = chr(code)
        self[code] = "" if character.isspace() or character in self._dropped else bare(character)
        return self[code]


def _merger(groups: Iterable[Letters] | None, key: Callable[[str], str]) -> Callable[[str], str]:
    """Give a function that writes all members of a group alike. Groups that overlap are one."""
    merged: list[list[str]] = []
    for group in groups or ():
        members = [member for member in map(key, listed(group)) if member]
        overlapping = [other for other in merged if not set(other).isdisjoint(members)]
        merged = [other for other in merged if other not in overlapping]
        merged.append([member for other in (*overlapping, members) for member in other])
    shortest: dict[str, str] = {}
    for members in filter(None, merged):
        shortest |= dict.fromkeys(members, min(members, key=len))

    # Single letters go first, so that "u o" and "u uu" together also turn oo into u.
    singles = str.maketrans({old: new for old, new in shortest.items() if len(old) == 1})
    longer = replacer(
        {old.translate(singles): new.translate(singles) for old, new in shortest.items() if old[1:]}
    )
    return lambda text: longer(text.translate(singles))
