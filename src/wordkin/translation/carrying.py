"""Numbers and names must reach the translation, or the reader must be told."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import regex
from rapidfuzz.distance import Levenshtein

from wordkin.translation.writing import WORD

# The source's words that people translate, such as Minister, rather than copy. Each has the
# beginnings of the words that usually stand for it, if any do.
Renderings: TypeAlias = dict[str, list[str]]

_THOUSANDS = regex.compile(r",(?=\d{3}\b)")
_DIGIT_IN_WORD = regex.compile(r"(?<=\p{L})\d(?=\p{L})")
_LETTERS_SHARE = 0.01  # of the sentences, which have a digit inside a word if it is a letter


class Cargo(NamedTuple):
    """What a sentence holds that must not get lost."""

    numbers: list[str]
    names: list[str]  # to be copied
    known_names: Renderings  # to be written as people write them
    number_pattern: regex.Pattern[str]

    def repaired(self, text: str) -> str:
        """Put right a number with one digit amiss, where it is plain which one was meant."""
        lost, invented = self._number_faults(text)
        if len(lost) == len(invented) == 1 and Levenshtein.distance(lost[0], invented[0]) == 1:
            return self.number_pattern.sub(lambda n: lost[0] if n[0] in invented else n[0], text)
        return text

    def warnings(self, text: str) -> tuple[str, ...]:
        lost, invented = self._number_faults(text)
        return (
            *(f"The number {number} is missing." for number in lost),
            *(f"The number {number} is not in the original." for number in invented),
            *(f"The name {name} is missing." for name in self._lost_names(text)),
            *(
                f"The name {name} seems to be missing."
                for name, stems in self.known_names.items()
                if not any(_starts_a_word(stem, text) for stem in (name, *stems))
            ),
        )

    def _number_faults(self, text: str) -> tuple[list[str], list[str]]:
        found = self.number_pattern.findall(text)
        return _lacking(self.numbers, found), _lacking(found, self.numbers)

    def _lost_names(self, text: str) -> list[str]:
        return [name for name in self.names if not _starts_a_word(name, text)]


def cargo_of(sentence: str, renderings: Renderings, digit_letters: str = "") -> Cargo:
    """A name is a word with a capital that the start of the sentence does not explain."""
    words = [] if sentence.isupper() else WORD.findall(sentence)
    names = list(filter(_has_capital, words[1:]))
    if words and _has_capital(words[0]):
        starts_full_name = bool(names) and f"{words[0]} {names[0]}" in sentence
        if starts_full_name or not words[0].istitle():
            names.insert(0, words[0])
    return Cargo(
        _number_pattern(digit_letters).findall(sentence),
        [name for name in dict.fromkeys(names) if name.lower() not in renderings],
        {name: stems for name in names if (stems := renderings.get(name.lower()))},
        _number_pattern(digit_letters),
    )


def learn_digit_letters(texts: Sequence[str]) -> str:
    """Such as 3 in Arapaho, and 7 in Squamish."""
    counts = Counter(digit for text in texts for digit in set(_DIGIT_IN_WORD.findall(text)))
    return "".join(sorted(d for d, count in counts.items() if count > _LETTERS_SHARE * len(texts)))


@cache
def _number_pattern(digit_letters: str) -> regex.Pattern[str]:
    """A digit that may be a letter is one only if it stands alone, against another letter."""
    apart = r"(?<![\p{L}\p{M}]['’]?)\d(?!['’]?\p{L})"
    return regex.compile(rf"\d+(?:[.,:]\d+)+|\d\d+|[^\D{digit_letters}]|{apart}")


def _has_capital(word: str) -> bool:
    return len(word) > 1 and word[0].isupper()


def _starts_a_word(start: str, text: str) -> bool:
    """A name may have taken an ending."""
    return any(word.startswith(start.lower()) for word in WORD.findall(text.lower()))


def _lacking(wanted: list[str], found: list[str]) -> list[str]:
    plain = {_THOUSANDS.sub("", number) for number in found}
    return [number for number in dict.fromkeys(wanted) if _THOUSANDS.sub("", number) not in plain]
