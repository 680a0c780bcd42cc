"""Deciding whether a query is in the definition language, and mending its typing slips."""

import re
from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from wordkin.arrays import Mask
from wordkin.encoders.sentence import SentenceEncoder
from wordkin.encoders.wording import plain
from wordkin.orthography.characters import nfc, unaccented
from wordkin.search.index import Index
from wordkin.search.terms import KEYWORD

_QUESTION = re.compile(
    r"^(?:how (?:do|would|can) (?:you|i|we) say|how to say|what do (?:you|we) call(?: it when)?"
    r"|(?:what is |what['’]s |is there )?(?:the |a )?word (?:for(?: when)?|that means|meaning)) +"
    r"(?=\W*\w)",
    re.IGNORECASE,
)
_IN_LANGUAGE = re.compile(r"(?<=\S) +in +(\w+(?:['’]\w+)*)\W*$")
# English contractions and French elisions. Any other apostrophe suggests the dictionary's language.
_CLITIC = re.compile(r"(?<=\w\w)['’](?:s|t|d|ll|re|ve)\b|(?<=\bi)['’]\w+|\b(?:qu|[cdjlmnst])['’]")
_WORD = re.compile(r"\w+(?:['’]\w+)*")
SHORTEST_MENDED = 4


class Description(NamedTuple):
    text: str
    certain: bool  # false if it could as well be a word of the dictionary's language


class QueryReader:
    def __init__(self, index: Index, encoder: SentenceEncoder) -> None:
        self._index = index
        self._encoder = encoder

    def description(self, query: str, visible: Mask) -> Description | None:
        """The query as a meaning to look for, unless too little of it could be one."""
        text = plain(self._without_question(nfc(query).strip()).lower())
        text = KEYWORD.sub(lambda match: self._accented.get(match[0], match[0]), text)
        words = _WORD.findall(_CLITIC.sub(" ", text))
        doubtful = [word for word in words if not self._is_familiar(word, visible)]
        guesses = {word: self._guess(word, text.endswith(word), visible) for word in doubtful}
        half = sum(map(len, words)) / 2
        if sum(len(word) for word in doubtful if not guesses[word]) >= half:
            return None
        mended = KEYWORD.sub(lambda match: guesses.get(match[0]) or match[0], text)
        return Description(mended, certain=sum(map(len, doubtful)) < half)

    def _without_question(self, query: str) -> str:
        """Of "how do you say dog in Cree", only "dog"."""
        rest, was_question = _QUESTION.subn("", query)
        if ending := _IN_LANGUAGE.search(rest):
            name = ending[1]
            is_rare = self._encoder.pieces(name.lower()) > 1
            if not name.isalpha() or (name[0].isupper() and (was_question or is_rare)):
                return rest[: ending.start()]
        return rest

    def _is_familiar(self, word: str, visible: Mask) -> bool:
        return word.isalnum() and (
            word.isdigit()
            or self._is_in_a_definition(word, visible)
            or self._encoder.pieces(word) == 1
        )

    def _is_in_a_definition(self, word: str, visible: Mask) -> bool:
        stem = self._index.terms.stem(word)
        return bool(visible[self._index.meanings.keywords.definitions[stem]].any())

    def _guess(self, word: str, may_be_unfinished: bool, visible: Mask) -> str | None:
        """The word itself if it is only rare, else the one that it starts or is a slip for."""
        if len(word) < SHORTEST_MENDED:
            return None
        if not word.isalpha():  # such as "o'clock"
            known = [self._is_in_a_definition(part, visible) for part in KEYWORD.findall(word)]
            return word if known and all(known) else None
        if self._index.terms.stem(word) in self._index.everyday_stems:
            return word
        slips = 1 if len(word) < 8 else 2
        near = process.extract(word, self._vocabulary, scorer=OSA.distance, score_cutoff=slips)
        # Of equal slips, leaving a letter out is the likeliest.
        guesses = [other for other, _, _ in sorted(near, key=lambda n: (n[1], -len(n[0])))]
        if may_be_unfinished:
            guesses = self._starting_with(word) + guesses
        for guess in guesses:
            if self._is_in_a_definition(guess, visible):
                return guess
        # The encoder has long pieces for real words, and has to spell nonsense out.
        return word if 3 * self._encoder.pieces(word) <= len(word) else None

    def _starting_with(self, start: str) -> list[str]:
        """The definitions' words that do, commonest first."""
        words = self._alphabetical
        found = words[bisect_left(words, start) : bisect_left(words, start + "\U0010ffff")]
        return sorted(found, key=self._index.meanings.vocabulary.__getitem__)

    @cached_property
    def _alphabetical(self) -> list[str]:
        return sorted(self._vocabulary)

    @cached_property
    def _vocabulary(self) -> list[str]:
        return list(self._index.meanings.vocabulary)

    @cached_property
    def _accented(self) -> dict[str, str]:
        """The definitions' accented words by their plain spellings, where those are no words."""
        vocabulary = self._index.meanings.vocabulary
        plain_words = {
            unaccented(word): word for word in reversed(vocabulary) if not word.isascii()
        }
        return {key: word for key, word in plain_words.items() if key not in vocabulary}
