"""How people usually render each word of the source, so that a lost name can be noticed."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from wordkin.translation.carrying import Renderings
from wordkin.translation.training.vocabulary import Vocabulary
from wordkin.translation.writing import WORD

_FEWEST_SIGHTINGS = 2
_STEM_LETTERS = 4  # endings vary too much to go by whole words
_LEAST_DICE = 0.15
_MOST_STEMS = 4


def learn_renderings(sources: Sequence[str], targets: Sequence[str]) -> Renderings:
    """For each word that is usually not copied, the stems that turn up where it does."""
    source_words = [set(WORD.findall(text.lower())) for text in sources]
    target_words = [set(WORD.findall(text.lower())) for text in targets]
    words, stems = Vocabulary(()), Vocabulary(())
    in_source = _occurrences(source_words, words)
    in_both = _occurrences([a & b for a, b in zip(source_words, target_words, strict=True)], words)
    in_target = _occurrences([{w[:_STEM_LETTERS] for w in each} for each in target_words], stems)

    seen = in_source.sum(0)
    ordinary = np.flatnonzero((seen >= _FEWEST_SIGHTINGS) & (in_both.sum(0) < seen / 2))
    together = (in_source[:, ordinary].T @ in_target).tocoo()
    dice = 2 * together.data / (seen[ordinary][together.row] + in_target.sum(0)[together.col])
    close = np.flatnonzero(dice >= _LEAST_DICE)

    word_names, stem_names = words.pieces, stems.pieces
    found: dict[str, list[tuple[float, str]]] = {word_names[at]: [] for at in ordinary}
    for at in close:
        found[word_names[ordinary[together.row[at]]]].append(
            (dice[at], stem_names[together.col[at]])
        )
    return {word: _closest(scored) for word, scored in found.items()}


def _closest(scored: list[tuple[float, str]]) -> list[str]:
    best = sorted(scored, reverse=True)[:_MOST_STEMS]
    return [stem for dice, stem in best if dice >= best[0][0] / 2]


def _occurrences(sentences: list[set[str]], vocabulary: Vocabulary) -> csr_array:
    """A row for each sentence, and a column for each word."""
    columns = [at for words in sentences for at in vocabulary.number(sorted(words))]
    starts = np.cumsum([0, *map(len, sentences)])
    shape = len(sentences), len(vocabulary)
    return csr_array((np.ones(len(columns), np.float32), columns, starts), shape)
