"""Numbers and names must reach the translation, or the reader must be told."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

import regex
from rapidfuzz import fuzz, process

from wordkin.corpus.pairs import Pair
from wordkin.translation.writing import WORD

# A lone digit against a letter is a letter, as 3 is in Arapaho and 7 in Squamish.
_NUMBER = regex.compile(r"\d+(?:[.,:]\d+)+|\d\d+|(?<![\p{L}\p{M}]['’]?)\d(?!['’]?\p{L})")
_THOUSANDS = regex.compile(r",(?=\d{3}\b)")
_FEWEST_SIGHTINGS = 2
_NEAR_SPELLING = 75  # out of 100


class Cargo(NamedTuple):
    """What a sentence holds that is to be copied, not translated."""

    numbers: list[str]
    names: list[str]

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
        )

    def _number_faults(self, text: str) -> tuple[list[str], list[str]]:
        found = _NUMBER.findall(text)
        return _lacking(self.numbers, found), _lacking(found, self.numbers)

    def _lost_names(self, text: str) -> list[str]:
        # A name may have taken an ending.
        return [name for name in self.names if not regex.search(rf"(?i)\b{name}", text)]


def cargo_of(sentence: str, ordinary_words: Collection[str]) -> Cargo:
    """A name is a word with a capital that neither the sentence's start nor custom explains."""
    words = [] if sentence.isupper() else WORD.findall(sentence)
    names = [word for word in words[1:] if _is_name(word, ordinary_words)]
    if words and _is_name(words[0], ordinary_words):
        starts_full_name = bool(names) and f"{words[0]} {names[0]}" in sentence
        if starts_full_name or not words[0].istitle():
            names.insert(0, words[0])
    return Cargo(_NUMBER.findall(sentence), list(dict.fromkeys(names)))


def learn_ordinary_words(pairs: Iterable[Pair]) -> frozenset[str]:
    """The source's words that people usually translate, such as Minister, rather than copy."""
    seen: Counter[str] = Counter()
    copied: Counter[str] = Counter()
    for source, target in pairs:
        words = set(WORD.findall(source.lower()))
        seen.update(words)
        copied.update(words.intersection(WORD.findall(target.lower())))
    return frozenset(
        word
        for word, count in seen.items()
        if count >= _FEWEST_SIGHTINGS and copied[word] < count / 2
    )


def _is_name(word: str, ordinary_words: Collection[str]) -> bool:
    return len(word) > 1 and word[0].isupper() and word.lower() not in ordinary_words


def _lacking(wanted: list[str], found: list[str]) -> list[str]:
    plain = {_THOUSANDS.sub("", number) for number in found}
    return [number for number in dict.fromkeys(wanted) if _THOUSANDS.sub("", number) not in plain]
