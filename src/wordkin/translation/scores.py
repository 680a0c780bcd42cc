"""sacrebleu's lower-cased BLEU and chrF, kept by sentence so that they can be resampled."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics.base import Metric
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from wordkin.corpus.pairs import Pair
from wordkin.translation.translator import Manifest


class Counts(NamedTuple):
    """sacrebleu's own significance tests reach its statistics through the same two methods."""

    metric: Metric
    rows: NDArray[np.int64]

    def total(self, drawn: NDArray[np.intp] | slice = slice(None)) -> float:
        return float(self.metric._compute_score_from_stats(self.rows[drawn].sum(0).tolist()).score)

    def each(self) -> NDArray[np.float64]:
        return np.array([self.total(slice(at, at + 1)) for at in range(len(self.rows))])


class Scorer:
    """All text is scored in roman letters, so that the script makes no difference."""

    def __init__(self, pairs: Sequence[Pair], manifest: Manifest) -> None:
        self._roman = manifest.target.writing.to_roman
        self._sources = [manifest.source.writing.to_roman(pair.source) for pair in pairs]
        references = [[self._roman(pair.target) for pair in pairs]]
        self.metrics: dict[str, Metric] = {
            "bleu": BLEU(lowercase=True, force=True, references=references),
            "chrf": CHRF(lowercase=True, references=references),
        }

    def counts(self, translations: Sequence[str]) -> dict[str, Counts]:
        roman = list(map(self._roman, translations))
        return {
            name: Counts(metric, np.array(metric._extract_corpus_statistics(roman, None)))
            for name, metric in self.metrics.items()
        }

    def copying(self) -> dict[str, Counts]:
        return self.counts(self._sources)
