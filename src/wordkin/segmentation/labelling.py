"""Choosing the words that a person's time is best spent on."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from msgspec import Struct

from wordkin.corpus.segmented import Morphs, cuts_of
from wordkin.errors import WordkinError
from wordkin.lexicon.entries import Dictionary
from wordkin.segmentation.headwords import headword_keys
from wordkin.segmentation.results import SegmentedWord
from wordkin.segmentation.segmenter import Segmenter
from wordkin.segmentation.spelling import Spelling

MOST_WORDS = 30_000  # the commonest are weighed
DOUBT_REACH = 3  # letters on each side of a doubtful boundary


class WordToLabel(Struct, frozen=True):
    word: str
    morphs: Morphs  # the model's guess
    confidence: float
    count: int


def count_words(texts: Sequence[str], dictionary: Dictionary, spelling: Spelling) -> Counter[str]:
    """The words of the texts, or else of the headwords, less any that are restricted."""
    public, restricted = headword_keys(dictionary, spelling)
    lines = [line for text in texts for line in text.splitlines()]
    words = chain.from_iterable(map(spelling.words, lines)) if texts else sorted(public)
    counts = Counter(word.lower() for word in words if spelling.key(word) not in restricted)
    if not counts:
        raise WordkinError("There are no words to choose from. Name a file of ordinary text.")
    return counts


def worth_labelling(segmenter: Segmenter, counts: Counter[str], limit: int) -> list[WordToLabel]:
    """The words likely to be cut wrongly most often, with one word for each kind of doubt."""
    common = [[word] for word, _ in counts.most_common(MOST_WORDS)]
    words = [word for [word] in segmenter.segment_sentences(common, alternatives=1)]
    doubtful = [word for word in words if word.alternatives]
    doubtful.sort(key=lambda word: counts[word.word] * (word.confidence - 1))
    chosen: dict[str, SegmentedWord] = {}
    for word in doubtful:
        chosen.setdefault(_doubt(word), word)
    return [
        WordToLabel(word.word, word.morphs, word.confidence, counts[word.word])
        for word in list(chosen.values())[:limit]
    ]


def _doubt(word: SegmentedWord) -> str:
    """The letters around the first boundary on which the two best guesses differ."""
    place = min(set(cuts_of(word.morphs)) ^ set(cuts_of(word.alternatives[0].morphs)), default=0)
    return word.word[max(place - DOUBT_REACH, 0) : place + DOUBT_REACH]
