"""An index from words to the sentences that hold them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from heapq import merge
from itertools import groupby, islice
from typing import NamedTuple

from wordkin.lexicon.entries import Entry
from wordkin.orthography import Orthography
from wordkin.reading.morphemes import is_affix, other_forms, words_in_form_fields
from wordkin.reading.results import Sentence

BEST_LENGTH = 6  # words
FEWEST_WORDS = 3  # in a sentence; anything shorter is mostly a heading
LONGEST_SENTENCE = 400  # characters
SHORTEST_INNER_KEY = 4  # a shorter restricted word would be found inside every sentence


class Passage(NamedTuple):
    text: str
    source: str
    translation: str = ""


def restricted_keys(entries: Iterable[Entry], orthography: Orthography) -> frozenset[str]:
    """The words and examples that the public must not see, given all entries."""

    def keys(entry: Entry) -> Iterable[str]:
        examples = (example.text for sense in entry.senses for example in sense.examples)
        bare = (" ".join(orthography.words(text)) for text in examples)
        texts = *_spellings(entry), *words_in_form_fields(entry), *filter(None, bare)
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
    def __init__(self, passages: Iterable[Passage], orthography: Orthography) -> None:
        self._orthography = orthography
        distinct: dict[str, Passage] = {}
        for passage in passages:
            if len(passage.text) <= LONGEST_SENTENCE:
                distinct.setdefault(passage.text, passage)
        # In this order, so that each word's sentences are too.
        self._passages = sorted(distinct.values(), key=_difficulty)
        self._holding = defaultdict[str, list[int]](list)
        key = cache(orthography.spelling_key)
        for number, passage in enumerate(self._passages):
            for word in set(map(key, orthography.words(passage.text))):
                self._holding[word].append(number)

    def find(self, entry: Entry, limit: int, hidden: frozenset[str]) -> list[Sentence]:
        if is_affix(entry):
            return []
        phrases = [keys for keys in map(self._keys, _spellings(entry)) if keys]
        rarest = (min((self._holding.get(key, []) for key in keys), key=len) for keys in phrases)
        passages = (self._passages[number] for number, _ in groupby(merge(*rarest)))
        sentences = (
            Sentence(passage.text, *span, passage.source, passage.translation)
            for passage in passages
            if (span := self._span(passage.text, phrases)) and not self._holds(passage, hidden)
        )
        return list(islice(sentences, limit))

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


def _spellings(entry: Entry) -> list[str]:
    return [entry.headword, *other_forms(entry)]


def _difficulty(passage: Passage) -> tuple[bool, bool, bool, int, int]:
    """Whole sentences without figures come first, translated ones before others, then by length."""
    words = len(passage.text.split())
    is_fragment = words < FEWEST_WORDS or any(map(str.isdigit, passage.text))
    is_long = words > 2 * BEST_LENGTH
    return is_fragment, is_long, not passage.translation, max(words, BEST_LENGTH), len(passage.text)
