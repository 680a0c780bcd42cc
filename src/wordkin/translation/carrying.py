"""Numbers and names must reach the translation, or the reader must be told."""

from typing import NamedTuple, TypeAlias

import regex
from rapidfuzz import fuzz, process

from wordkin.translation.writing import WORD

# The source's words that people translate, such as Minister, rather than copy. Each has the
# beginnings of the words that usually stand for it, if any do.
Renderings: TypeAlias = dict[str, list[str]]

# A lone digit against a letter is a letter, as 3 is in Arapaho and 7 in Squamish.
_NUMBER = regex.compile(r"\d+(?:[.,:]\d+)+|\d\d+|(?<![\p{L}\p{M}]['’]?)\d(?!['’]?\p{L})")
_THOUSANDS = regex.compile(r",(?=\d{3}\b)")
_NEAR_SPELLING = 75  # out of 100


class Cargo(NamedTuple):
    """What a sentence holds that must not get lost."""

    numbers: list[str]
    names: list[str]  # to be copied
    known_names: Renderings  # to be written as people write them

    def repaired(self, text: str) -> str:
        """Put right a miscopied number or name, where it is plain which one was meant."""
        lost, invented = self._number_faults(text)
        if len(lost) == len(invented) == 1:
            text = _NUMBER.sub(lambda found: lost[0] if found[0] in invented else found[0], text)
        for name in self._lost_names(text):
            others = {other.lower() for other in self.names}
            words = [word for word in WORD.findall(text) if word.lower() not in others]
            near = process.extractOne(
                name, words, scorer=fuzz.ratio, processor=str.lower, score_cutoff=_NEAR_SPELLING
            )
            if near:
                text = regex.sub(rf"\b{near[0]}\b", name, text, count=1)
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
        found = _NUMBER.findall(text)
        return _lacking(self.numbers, found), _lacking(found, self.numbers)

    def _lost_names(self, text: str) -> list[str]:
        return [name for name in self.names if not _starts_a_word(name, text)]


def cargo_of(sentence: str, renderings: Renderings) -> Cargo:
    """A name is a word with a capital that the start of the sentence does not explain."""
    words = [] if sentence.isupper() else WORD.findall(sentence)
    names = list(filter(_has_capital, words[1:]))
    if words and _has_capital(words[0]):
        starts_full_name = bool(names) and f"{words[0]} {names[0]}" in sentence
        if starts_full_name or not words[0].istitle():
            names.insert(0, words[0])
    return Cargo(
        _NUMBER.findall(sentence),
        [name for name in dict.fromkeys(names) if name.lower() not in renderings],
        {name: stems for name in names if (stems := renderings.get(name.lower()))},
    )


def _has_capital(word: str) -> bool:
    return len(word) > 1 and word[0].isupper()


def _starts_a_word(start: str, text: str) -> bool:
    """A name may have taken an ending."""
    return any(word.startswith(start.lower()) for word in WORD.findall(text.lower()))


def _lacking(wanted: list[str], found: list[str]) -> list[str]:
    plain = {_THOUSANDS.sub("", number) for number in found}
    return [number for number in dict.fromkeys(wanted) if _THOUSANDS.sub("", number) not in plain]
