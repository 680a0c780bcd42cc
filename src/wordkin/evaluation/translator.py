"""Scoring a translator, with its memory off, and telling whether one model beats another."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from wordkin.errors import WordkinError
from wordkin.evaluation.intervals import RESAMPLES, Estimate, bootstrap
from wordkin.formats.parallel import read_pairs
from wordkin.translation.scores import Counts, Scorer
from wordkin.translation.service import Translation
from wordkin.translation.shelf import direction_of


class Comparison(Struct, frozen=True):
    other: Estimate
    difference: Estimate  # this model's score less the other's
    p_value: float


class Score(Struct, frozen=True, omit_defaults=True):
    model: Estimate
    copying: Estimate  # the score of the source itself
    signature: str
    comparison: Comparison | None = None


class Report(Struct, frozen=True, omit_defaults=True):
    model: str
    sentences: int
    seen_in_training: int
    bleu: Score
    chrf: Score
    translations: list[str]
    against: str = ""


def evaluate_translator(
    translation: Translation,
    files: Sequence[Path],
    pair: str = "",
    model: str = "",
    against: str = "",
    encoding: str = "",
) -> Report:
    model = translation.name(pair, model)
    direction = direction_of(model)
    names = [model, translation.name(str(direction), against)] if against else [model]
    pairs = [each for each in read_pairs(files, direction, encoding) if all(map(str.strip, each))]
    if not pairs:
        raise WordkinError(f"{files[0]} has no sentence with a translation. Check the file.")
    sources = [each.source for each in pairs]
    outputs = [
        [
            line.translation
            for line in translation.translate_lines(sources, model=name, memory=False)
        ]
        for name in names
    ]
    scorer = Scorer(pairs, translation.translator(model=model).manifest)
    ours, *others = map(scorer.counts, outputs)
    bleu, chrf = (
        Score(
            _estimate(ours[name]),
            _estimate(copying),
            str(copying.metric.get_signature()),
            _compare(ours[name], others[0][name]) if others else None,
        )
        for name, copying in scorer.copying().items()
    )
    seen = translation.count_seen(sources, model=model)
    return Report(model, len(pairs), seen, bleu, chrf, outputs[0], against)


def _estimate(counts: Counts) -> Estimate:
    return bootstrap(counts.total, len(counts.rows))


def _compare(ours: Counts, theirs: Counts) -> Comparison:
    """Koehn's paired bootstrap: both models are scored on each of the same resamples."""
    differences: list[float] = []

    def difference(drawn: NDArray[np.intp]) -> float:
        differences.append(ours.total(drawn) - theirs.total(drawn))
        return differences[-1]

    estimate = bootstrap(difference, len(ours.rows))
    by_chance = np.abs(np.array(differences[:RESAMPLES]) - estimate.value)
    p_value = (np.count_nonzero(by_chance >= abs(estimate.value)) + 1) / (RESAMPLES + 1)
    return Comparison(_estimate(theirs), estimate, float(p_value))
