"""Trying a new model on held-out sentences, and saying in plain words how far to trust it."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from wordkin.corpus.pairs import Pair
from wordkin.errors import plural
from wordkin.models.folders import Card
from wordkin.translation.lines import LineTranslator
from wordkin.translation.material import Material
from wordkin.translation.options import Options
from wordkin.translation.restrictions import Learned
from wordkin.translation.scores import Scorer
from wordkin.translation.training.checkpoint import State
from wordkin.translation.translator import Translator

_BLOCK = 100  # sentences between looks at the clock
_FEW_PAIRS = 5000
_BARELY_ABOVE_COPYING = 8  # chrF
# What a chrF below each figure means for a reader.
_VERDICTS = (
    (25, "This translator is very poor: nearly all that it writes is wrong. Do not use it."),
    (
        35,
        "This translator is poor: it gets stock phrases and some words, but most sentences wrong.",
    ),
    (50, "This translator is rough: it often gets the gist, but most sentences need correcting."),
    (101, "This translator is often close on text like its training text, but makes mistakes."),
)
_CAUTION = (
    "On other kinds of text it will do worse. It can read smoothly and still be wrong, so a "
    "speaker must check every line. Never rely on it in matters of health, law or safety."
)


class Trial(NamedTuple):
    sentences: int
    seen: int  # in training
    scores: dict[str, float]
    calibration: tuple[float, float]


def try_out(folder: Path, dev: list[Pair], seconds_left: Callable[[], float]) -> Trial:
    """The model is not yet calibrated, so its confidence is its own likelihood."""
    translator, lines = Translator(folder), []
    for start in range(0, len(dev), _BLOCK):
        sources = [pair.source for pair in dev[start : start + _BLOCK]]
        lines += LineTranslator(translator).translate(sources)
        if seconds_left() < 0:
            break
    scorer = Scorer(dev[: len(lines)], translator.manifest)
    drafts, copies = scorer.counts([line.translation for line in lines]), scorer.copying()
    scores = {name: counts.total() for name, counts in drafts.items()}
    scores |= {f"{name}_of_copying": counts.total() for name, counts in copies.items()}
    likelihoods = np.array([line.confidence for line in lines])
    inputs = (translator.manifest.source.writing.as_input(line.source) for line in lines)
    seen = Learned.load(folder).count_seen(inputs)
    return Trial(len(lines), seen, scores, _line_through(likelihoods, drafts["chrf"].each() / 100))


def make_card(
    material: Material, options: Options, state: State, trial: Trial, hardware: str
) -> Card:
    settings = {
        "pair": str(material.direction),
        "minutes": options.minutes,
        "hardware": hardware,
        "pairs": len(material.train),
        "dropped": dict(material.dropped),
        "epochs": round(state.epochs, 1),
        "steps": state.steps,
        "pieces_a_second": round(state.pieces / state.seconds),
        "plan": msgspec.to_builtins(state.plan),
    }
    return Card(
        method=options.method,
        data=material.sources,
        settings=settings,
        scores={name: round(score, 1) for name, score in trial.scores.items()},
        notes=_notes(material, state, trial),
        curve=msgspec.to_builtins(state.curve),
        terms=material.terms,
    )


def _notes(material: Material, state: State, trial: Trial) -> list[str]:
    chrf, copying = trial.scores["chrf"], trial.scores["chrf_of_copying"]
    counted = chrf if chrf > copying + _BARELY_ABOVE_COPYING else 0
    notes = [
        next(verdict for below, verdict in _VERDICTS if counted < below),
        f"On {plural(trial.sentences, 'test sentence')}, it shared {chrf:.0f} out of 100 with "
        f"people's translations (chrF). Merely copying the original would score {copying:.0f}.",
        _CAUTION,
    ]
    if len(material.train) < _FEW_PAIRS:
        notes.append(
            f"It learned from only {len(material.train):,} pairs of sentences, which is too few. "
            "A useful translator needs tens of thousands."
        )
    if trial.seen:
        notes.append(
            f"Its training also held {plural(trial.seen, 'test sentence')}, which lifts the scores."
        )
    if material.unused:
        notes.append(
            f"{plural(material.unused, 'pair')} went unused for lack of time. Give more minutes."
        )
    if state.epochs >= state.plan.epochs:
        notes.append("It stopped early, as more time would teach it no more from so little text.")
    return notes


def _line_through(likelihoods: np.ndarray, chrf: np.ndarray) -> tuple[float, float]:
    """By least squares. The slope is drawn towards zero where there is little to go by."""
    spread = likelihoods - likelihoods.mean()
    slope = max(float(spread @ chrf / (spread @ spread + 0.1)), 0)
    return slope, float(chrf.mean() - slope * likelihoods.mean())
