"""Leaving out the pairs that would teach a translator nothing, and setting some aside."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from statistics import median

from wordkin.corpus.pairs import Pair
from wordkin.corpus.sentences import fingerprint, sentence_key

LONGEST_SENTENCE = 1000  # characters
# How many times longer or shorter than is usual in its corpus a translation may be.
LENGTH_TOLERANCE = 2.5
# Added to both lengths, because those of short sentences vary much more.
LENGTH_SLACK = 15
# More pairs than this that share their sentences are a formula, and are not held out.
LARGEST_HELD_GROUP = 4

EMPTY = "empty"
DUPLICATE = "duplicate"
NO_WORDS = "no words in it"
COPY = "untranslated copy"
MISMATCHED = "lengths badly matched"
TOO_LONG = "too long to be a sentence"

# The row of dots in a table of contents, with the page numbers that it leads to.
LEADER = re.compile(r"\.(?: ?\.){4,}+(?:[\d ,]*+$)?")
_LETTER = re.compile(r"[^\W\d_]")


def clean(pairs: Iterable[Pair]) -> tuple[list[Pair], dict[str, int]]:
    """The pairs worth learning from, in order, and how many were dropped for each reason.

    Those kept have single spaces, no line breaks and no rows of dots.
    """
    sound = []
    seen: set[int] = set()
    dropped: Counter[str] = Counter()
    for pair in pairs:
        tidied = Pair(_tidy(pair.source), _tidy(pair.target))
        if not (pair.source.strip() and pair.target.strip()):
            dropped[EMPTY] += 1
        elif fault := _fault(tidied, seen):
            dropped[fault] += 1
        else:
            sound.append(pair if tidied == pair else tidied)  # so that no text is held twice
    kept = _well_matched(sound)
    dropped[MISMATCHED] = len(sound) - len(kept)
    return kept, {reason: count for reason, count in dropped.most_common() if count}


def _tidy(text: str) -> str:
    return " ".join(LEADER.sub(" ", text).split())


def _fault(pair: Pair, seen: set[int]) -> str | None:
    """What is wrong with a pair, if anything. A sound one is added to `seen`."""
    if not (_LETTER.search(pair.source) and _LETTER.search(pair.target)):
        return NO_WORDS
    if max(len(pair.source), len(pair.target)) > LONGEST_SENTENCE:
        return TOO_LONG
    source, target = sentence_key(pair.source), sentence_key(pair.target)
    if source == target:
        return COPY
    if (both := fingerprint(f"{source}\n{target}")) in seen:
        return DUPLICATE
    seen.add(both)
    return None


def _well_matched(pairs: list[Pair]) -> list[Pair]:
    ratios = [(len(a) + LENGTH_SLACK) / (len(b) + LENGTH_SLACK) for a, b in pairs]
    usual = median(ratios or [1])
    least, most = usual / LENGTH_TOLERANCE, usual * LENGTH_TOLERANCE
    return [pair for pair, ratio in zip(pairs, ratios, strict=True) if least <= ratio <= most]


def hold_out(pairs: Sequence[Pair], size: int) -> tuple[list[Pair], list[Pair]]:
    """Part the pairs into those to train on and up to `size`, at most half, to measure with.

    Pairs that share a sentence stay together. Those with the lowest fingerprints are held out, so
    the choice does not depend on their order, and new pairs can only take the place of old ones.
    """
    room = min(size, len(pairs) // 2)
    held: set[int] = set()
    for group in _groups(pairs) if room > 0 else ():
        if len(group) <= min(LARGEST_HELD_GROUP, room - len(held)):
            held.update(group)
        if len(held) == room:
            break
    train = [pair for number, pair in enumerate(pairs) if number not in held]
    return train, [pairs[number] for number in sorted(held)]


def _groups(pairs: Sequence[Pair]) -> Iterable[list[int]]:
    """The numbers of the pairs that shared sentences link, by their lowest source fingerprint."""
    import numpy as np
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    prints = np.fromiter((fingerprint(sentence_key(side)) for p in pairs for side in p), np.int64)
    distinct, sentences = np.unique(prints, return_inverse=True)
    sources, targets = sentences[::2], sentences[1::2]
    links = coo_array((np.ones(len(pairs)), (sources, targets)), shape=(len(distinct),) * 2)
    count, group_of = connected_components(links, directed=False)
    lowest = np.full(count, len(distinct))
    np.minimum.at(lowest, group_of[sources], sources)
    ranks = lowest[group_of[sources]]
    for _, group in groupby(np.argsort(ranks), key=ranks.__getitem__):
        yield [int(number) for number in group]
