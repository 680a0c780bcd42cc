"""Finding entries from a word of the language, however it is spelled or inflected."""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import OSA, Indel, LCSseq, Prefix

from wordkin.arrays import Mask, Postings, Rows, best_rows
from wordkin.corpus.segmented import LONGEST_WORD
from wordkin.lexicon.entries import Entry
from wordkin.orthography import Orthography
from wordkin.search.affixes import SHORTEST_STEM, Affixes
from wordkin.search.results import Match

SHORTLIST = 1000  # spellings that share most pairs of letters with the query
CANDIDATES = 30  # those of them that get the full scoring
# Costs are negative log probabilities. A match must explain the query better than chance does.
CHANCE_COST = 2.7  # for each letter
SLIP_COST = 6.0  # a letter added, dropped, changed, or swapped with its neighbour
OMISSION_BONUS = 2.0  # a letter can be left out in one way, but added or changed in many
MARK_COST = 0.5  # an accent, an apostrophe, or one of the alphabet's confusions
UNFINISHED_COST = 7.0
UNUSUAL_LETTER_COST = 1.5
RARE_LETTER = 0.001  # as a share of all letters
ENOUGH_FOR_LETTERS = 100  # words; fewer do not show which letters a language lacks
LEAST_ODDS, GOOD_ODDS = 3.0, 7.0
# For a stem that the segmenter cuts out of the query:
LEFT_OVER_ODDS = 1.0  # each letter that it puts down to other morphs
JOIN_COST = 0.5  # each letter that differs where it meets the next morph
INNER_STEM_COST = 8.0  # it does not come first

# The kinds of spelling that lead to an entry, in order of preference.
HEADWORD, OTHER_FORM, INNER_WORD = range(3)


class WordMatch(NamedTuple):
    entry: int
    match: Match
    score: float
    good: bool = True


class WordIndex(Struct):
    """Each way of writing each entry, in the order of `loose`."""

    loose: list[str]
    spellings: list[str]
    sounds: list[str]
    entries: Rows
    kinds: Rows
    lengths: Rows  # of `sounds`
    pairs: Postings  # of letters in `sounds`
    letters: frozenset[str]
    affixes: Affixes

    def starting_with(
        self, word: str, orthography: Orthography, visible: Mask, count: int
    ) -> list[WordMatch]:
        """The word itself, then longer ones: at least the best `count`, perhaps some twice."""
        spelling, loose = orthography.spelling_key(word), orthography.loose_key(word)
        if not loose:
            return []
        rows = self._starting_rows(loose, visible)
        found = []
        for row in sorted(rows, key=lambda row: len(self.loose[row]))[: 2 * count + 20]:
            kind = int(self.kinds[row])
            likeness = Indel.normalized_similarity(spelling, self.spellings[row])
            if kind == INNER_WORD or self.loose[row] != loose:
                match, score = Match.PREFIX, 0.8 + 0.1 * likeness
            elif likeness == 1:
                match, score = Match.EXACT, 1
            else:
                match, score = Match.VARIANT, 0.91 + 0.06 * likeness
            found.append(WordMatch(int(self.entries[row]), match, score - 0.005 * kind))
        return found

    def near(self, word: str, orthography: Orthography, visible: Mask) -> Iterator[WordMatch]:
        """Entries of which the word may be a misspelling or an inflected form."""
        spelling, sound = orthography.spelling_key(word), orthography.sound_key(word)
        if not SHORTEST_STEM <= len(sound) <= LONGEST_WORD:
            return
        unusual = self._unusual_letters(orthography.loose_key(word))
        for row in self._candidates(sound, visible):
            other, entry = self.sounds[row], int(self.entries[row])
            slips = OSA.distance(sound, other)
            marks = max(OSA.distance(spelling, self.spellings[row]) - slips, 0)
            slip_cost = SLIP_COST * slips - OMISSION_BONUS * max(len(other) - len(sound), 0)
            cost, match = min(
                (slip_cost if 3 * slips <= len(sound) else math.inf, Match.SPELLING),
                (self.affixes.cost(other, sound) if slips else math.inf, Match.INFLECTION),
                (UNFINISHED_COST if other.startswith(sound) else math.inf, Match.SPELLING),
            )
            cost += MARK_COST * (marks + int(self.kinds[row]))
            odds = CHANCE_COST * len(sound) - cost - UNUSUAL_LETTER_COST * unusual
            if odds >= LEAST_ODDS:
                yield WordMatch(entry, match, _score(odds), odds >= GOOD_ODDS)

    def built_on(
        self, morphs: Sequence[str], orthography: Orthography, visible: Mask
    ) -> Iterator[WordMatch]:
        """Entries for runs of a word's morphs: the longer and the earlier, the better."""
        keys = [orthography.loose_key(morph) for morph in morphs]
        word = "".join(keys)
        for first, last in combinations(range(len(keys) + 1), 2):
            run = "".join(keys[first:last])
            # A short run needs more to go on: the first place, and no foreign letter in the word.
            if run == word or len(run) < 2 + bool(first) + 2 * self._unusual_letters(word):
                continue
            odds = LEAST_ODDS + CHANCE_COST * len(run) + LEFT_OVER_ODDS * (len(word) - len(run))
            for row, changes in self._as_morph(run, visible):
                cost = JOIN_COST * (changes + int(self.kinds[row])) + INNER_STEM_COST * bool(first)
                yield WordMatch(int(self.entries[row]), Match.STEM, _score(odds - cost))

    def _as_morph(self, run: str, visible: Mask) -> Iterator[tuple[int, int]]:
        """Rows spelled like this, but for a last letter that the next morph changed or took."""
        shapes = {run, run[:-1]} if len(run) > SHORTEST_STEM else {run}
        for row in self._starting_rows(min(shapes, key=len), visible):
            if (other := self.loose[row]) == run or other[:-1] in shapes:
                yield row, Indel.distance(run, other)

    def _unusual_letters(self, loose: str) -> int:
        """Keys make do with any letter, but a word full of foreign ones is not of this language."""
        if len(self.loose) < ENOUGH_FOR_LETTERS:
            return 0
        return sum(letter not in self.letters for letter in loose)

    def _starting_rows(self, loose: str, visible: Mask) -> list[int]:
        start, end = (bisect_left(self.loose, key) for key in (loose, loose + "\U0010ffff"))
        rows: list[int] = (start + np.flatnonzero(visible[self.entries[start:end]])).tolist()
        return rows

    def _candidates(self, sound: str, visible: Mask) -> list[int]:
        # What counts is how much of the entry's word is in the query; the query may be far longer.
        holders = np.concatenate([self.pairs[pair] for pair in set(_letter_pairs(sound))])
        rough = np.bincount(holders, minlength=len(self.sounds)).astype(np.float32)
        rough -= np.float32(0.4) * self.lengths.astype(np.float32)
        rows = np.sort(best_rows(np.where(visible[self.entries], rough, -np.inf), SHORTLIST))
        sounds = [self.sounds[row] for row in rows.tolist()]
        shared, leading = (
            process.cdist([sound], sounds, scorer=measure.similarity, dtype=np.float32)[0]
            for measure in (LCSseq, Prefix)
        )
        promise = shared + 0.3 * leading - 0.6 * self.lengths[rows]
        return list(map(int, rows[best_rows(promise, CANDIDATES)]))


def _letter_pairs(sound: str) -> Iterator[str]:
    return map("".join, pairwise(f"^{sound}"))


def _score(odds: float) -> float:
    """Below that of any prefix."""
    return 0.79 * odds / (odds + 5)


def index_words(entries: Sequence[Entry], orthography: Orthography) -> WordIndex:
    rows = sorted(
        (orthography.loose_key(word), position, kind, word)
        for position, entry in enumerate(entries)
        for word, kind in _written_forms(entry).items()
    )
    sounds = [orthography.sound_key(word) for *_, word in rows]
    letters = Counter("".join(loose for loose, *_ in rows))
    return WordIndex(
        [loose for loose, *_ in rows],
        [orthography.spelling_key(word) for *_, word in rows],
        sounds,
        np.array([position for _, position, _, _ in rows], np.int32),
        np.array([kind for _, _, kind, _ in rows], np.int32),
        np.array([len(sound) for sound in sounds], np.int32),
        Postings.of(map(_letter_pairs, sounds)),
        frozenset(
            letter for letter, count in letters.items() if count > RARE_LETTER * letters.total()
        ),
        Affixes.learn(_likely_inflections(entries, orthography)),
    )


def _written_forms(entry: Entry) -> dict[str, int]:
    alternatives = re.split(r"[,;/] +", entry.headword)
    inner = re.split(r"[\s_,;/]+", entry.headword.strip())
    return (
        {word: INNER_WORD for word in inner if word}
        | dict.fromkeys([*alternatives, *entry.forms], OTHER_FORM)
        | {entry.headword: HEADWORD}
    )


def _likely_inflections(
    entries: Sequence[Entry], orthography: Orthography
) -> Iterator[tuple[str, str]]:
    """Each public headword with its listed forms, and with the word most like it in an example."""
    sound = cache(orthography.sound_key)
    for entry in filter(None, map(Entry.public, entries)):
        headword = sound(entry.headword)
        yield from ((headword, sound(form)) for form in entry.forms)
        for example in (example for sense in entry.senses for example in sense.examples):
            words = list(map(sound, orthography.words(example.text)))
            if best := process.extractOne(
                headword, words, scorer=Indel.normalized_similarity, score_cutoff=0.5
            ):
                yield headword, best[0]
