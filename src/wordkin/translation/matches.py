"""Telling that a sentence is the same as a known one, or nearly."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from wordkin.corpus.sentences import sentence_key
from wordkin.orthography.alphabet import listed
from wordkin.orthography.characters import SYLLABIC, replacer
from wordkin.orthography.profiles import profiled_alphabet
from wordkin.orthography.transliteration import transliterator

LEAST_SIMILARITY = 0.6
RUN = 5  # characters in each run that is indexed
POSTINGS_READ = 20_000  # for one sentence, those of its rarest runs first
CANDIDATES = 200  # sentences that are compared letter by letter
_BATCH = 20_000  # sentences that are indexed at once

# Roman spellings that are one in syllabics, besides those of an alphabet's look-alikes.
_SPELLINGS = {"inuktitut": {"lh": "ł", "ŋŋ": "nng", "ŋ": "ng"}}


@cache
def matching_key(language: str) -> Callable[[str], str]:
    """Give `sentence_key` for a language, made blind to its script if it has two.

    The memory stores these keys' fingerprints, so a change here is a change of the file's format.
    """
    alphabet = profiled_alphabet(language)
    if not alphabet.syllabics:
        return sentence_key
    to_roman = transliterator(language, "roman")
    groups = map(listed, alphabet.look_alikes or ())
    alike = {other: first for first, *others in groups for other in others}
    respell = replacer(alike | _SPELLINGS.get(alphabet.syllabics, {}))
    return lambda text: respell(sentence_key(to_roman(text) if SYLLABIC.search(text) else text))


class NearIndex:
    """Finds keys by the runs of letters that they share, since long words seldom recur whole."""

    def __init__(self, keys: Sequence[str]) -> None:
        self._keys = keys
        self._lengths = np.fromiter(map(len, keys), np.int32)
        starts = range(0, len(keys) + 1, _BATCH)
        self._postings = np.concatenate([_postings(keys[at : at + _BATCH], at) for at in starts])
        self._postings.sort()

    def near(self, key: str, limit: int) -> list[tuple[int, float]]:
        """The positions of the most similar keys, each with its similarity from 0 to 1."""
        found = process.extract(
            key,
            {number: self._keys[number] for number in self._candidates(key)},
            scorer=Levenshtein.normalized_similarity,
            score_cutoff=LEAST_SIMILARITY,
            limit=limit,
        )
        return [(number, similarity) for _, similarity, number in found]

    def _candidates(self, key: str) -> list[int]:
        if len(self._keys) <= CANDIDATES:
            return list(range(len(self._keys)))
        runs = _postings([key], 0)
        starts = self._postings.searchsorted(runs)
        sizes = self._postings.searchsorted(runs + 2**32) - starts
        rarest = np.argsort(sizes)
        affordable = rarest[np.cumsum(sizes[rarest]) - sizes[rarest] < POSTINGS_READ]
        read = [self._postings[starts[at] : starts[at] + sizes[at]] for at in affordable]
        numbers, shared = np.unique(np.concatenate([runs[:0], *read]) % 2**32, return_counts=True)
        scores = shared / (len(key) + abs(self._lengths[numbers] - len(key)))
        return [int(number) for number in numbers[np.argsort(-scores, kind="stable")[:CANDIDATES]]]


def _postings(keys: Sequence[str], first_number: int) -> NDArray[np.int64]:
    """Runs of letters, each as its hash in the upper 32 bits and its key's number in the lower.

    To save room, only those that start a word and a fixed third of the others are taken.
    """
    padded = [f" {key}".ljust(RUN) + " " for key in keys]
    text = "".join(padded) + " " * RUN
    letters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    numbers = np.repeat(np.arange(len(keys)) + first_number, [len(key) for key in padded])
    hashes = np.zeros(len(numbers), np.uint32)
    for offset in range(RUN):
        hashes = (hashes + letters[offset : offset + len(hashes)]) * np.uint32(0x9E3779B1)
    hashes >>= 2  # leaves room for the sign, and for the end of the last run's range
    taken = (hashes % 3 == 0) | (letters[: len(hashes)] == ord(" "))
    within_one_key = numbers == np.append(numbers, [-1] * RUN)[RUN - 1 : -1]
    taken &= within_one_key
    postings: NDArray[np.int64] = hashes[taken].astype(np.int64) << 32 | numbers[taken]
    return postings
