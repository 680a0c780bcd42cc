"""An index from words to the sentences that hold them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import chain, islice
from typing import NamedTuple

from wordkin.lexicon.entries import Entry
from wordkin.orthography import Orthography
from wordkin.reading.morphemes import is_affix, spellings, words_in_form_fields
from wordkin.reading.results import Sentence

BEST_LENGTH = 6  # words
FEWEST_WORDS = 3  # in a sentence; anything shorter is mostly a heading
LONGEST_SENTENCE = 400  # characters
SHORTEST_INNER_KEY = 4  # a shorter restricted word would be found inside every sentence

_RUN = re.compile(r"[^\W_]+")


class Passage(NamedTuple):
    text: str
    source: str
    translation: str = ""


def restricted_keys(entries: Collection[Entry], orthography: Orthography) -> frozenset[str]:
    """The words and examples that the public must not see, given all entries."""
    if all(entry.is_all_public for entry in entries):
        return frozenset()

    def keys(entry: Entry) -> Iterable[str]:
        examples = (example.text for sense in entry.senses for example in sense.examples)
        bare = (" ".join(orthography.words(text)) for text in examples)
        texts = *spellings(entry), *words_in_form_fields(entry), *filter(None, bare)
        return map(orthography.spelling_key, texts)

    public: set[str] = set()
    restricted: set[str] = set()
    for entry in entries:
        if shown := entry.public():
            public.update(keys(shown))
        if not entry.is_all_public:
            restricted.update(keys(entry))
    return frozenset(map(orthography.loose_key, restricted - public))


class Concordance:
    """It indexes mere runs of letters, which is quick, and finds the words of a sentence on use."""

    def __init__(self, orthography: Orthography) -> None:
        self._orthography = orthography
        self._passages: dict[str, Passage] = {}
        self._indexed: set[str] = set()
        self._holding = defaultdict[str, list[str]](list)

    def update(self, passages: Iterable[Passage]) -> None:
        """Hold these and no others. Only new ones are indexed, so a correction costs little."""
        distinct: dict[str, Passage] = {}
        for passage in passages:
            if len(passage.text) <= LONGEST_SENTENCE:
                distinct.setdefault(passage.text, passage)
        for text in distinct.keys() - self._indexed:
            for run in self._runs(text):
                self._holding[run].append(text)
        self._indexed.update(distinct)
        self._passages = distinct

    def find(self, entry: Entry, limit: int, hidden: frozenset[str]) -> list[Sentence]:
        if is_affix(entry):
            return []
        phrases = [keys for keys in map(self._keys, spellings(entry)) if keys]
        texts = set(chain.from_iterable(map(self._may_hold, phrases)))
        passages = sorted(filter(None, map(self._passages.get, texts)), key=_difficulty)
        sentences = (
            Sentence(passage.text, *span, passage.source, passage.translation)
            for passage in passages
            if (span := self._span(passage.text, phrases)) and not self._holds(passage, hidden)
        )
        return list(islice(sentences, limit))

    def _may_hold(self, phrase: list[str]) -> list[str]:
        """The texts that have its rarest run."""
        holders = (self._holding.get(run, []) for run in self._runs(" ".join(phrase)))
        return min(holders, key=len, default=[])

    def _runs(self, text: str) -> set[str]:
        spaced = text.replace("\u200b", " ")  # a zero-width space parts words, but is in no key
        return set(_RUN.findall(self._orthography.spelling_key(spaced)))

    def _keys(self, text: str) -> list[str]:
        words = self._orthography.words(text.replace("_", " "))
        return list(map(self._orthography.spelling_key, words))

    def _span(self, text: str, phrases: list[list[str]]) -> tuple[int, int] | None:
        spans = self._orthography.spans(text)
        keys = [self._orthography.spelling_key(text[start:end]) for start, end in spans]
        for phrase in phrases:
            for at in range(len(keys)):
                if keys[at : at + len(phrase)] == phrase:
                    return spans[at][0], spans[at + len(phrase) - 1][1]
        return None

    def _holds(self, passage: Passage, hidden: frozenset[str]) -> bool:
        """A restricted word also counts inside a longer one, which may be its inflection."""
        if not hidden:
            return False
        text = " ".join(passage)
        words = [self._orthography.loose_key(word) for word in self._orthography.words(text)]
        letters = f"{self._orthography.loose_key(text)} {''.join(words)}"
        return not hidden.isdisjoint(words) or any(
            key in letters for key in hidden if len(key) >= SHORTEST_INNER_KEY
        )


def _difficulty(passage: Passage) -> tuple[bool, bool, bool, int, int, str]:
    """Whole sentences without figures come first, translated ones before others, then by length."""
    text, words = passage.text, len(passage.text.split())
    is_fragment = words < FEWEST_WORDS or bool(re.search(r"\d", text))
    is_long = words > 2 * BEST_LENGTH
    return is_fragment, is_long, not passage.translation, max(words, BEST_LENGTH), len(text), text
