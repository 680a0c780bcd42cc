"""The trained ensemble."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
import numpy as np

from wordkin.cores import usable_cores
from wordkin.segmentation.ensemble.automaton import Automaton
from wordkin.segmentation.ensemble.candidates import Candidates, best_rows, log_shares, word_totals
from wordkin.segmentation.ensemble.ngrams import Beam, propose
from wordkin.segmentation.ensemble.readers import Readers, Task
from wordkin.segmentation.letters import Flags, Floats, Letters
from wordkin.segmentation.model import Guess
from wordkin.segmentation.neural.running import Network

BATCH_WORDS = 2048
MOST_THREADS = 4  # more only wait for the interpreter
# Log probabilities, even those that a judge has stretched, are well within this of the best.
ANY_MARGIN = 1000.0
# The n-gram model is too sure of itself; this much of its log probability is about right.
SOFTENING = 0.65


class Weights(msgspec.Struct, frozen=True):
    """How a judge's scores are mixed with the log probabilities that came before."""

    before: float
    judge: float
    floor: float = 0.0  # less likely candidates are not judged


@dataclass(frozen=True)
class Stage:
    judge: Automaton | Readers
    weights: Weights

    def revise(self, candidates: Candidates, chances: Floats) -> Floats:
        """Share out again the probability that the contenders hold. The others keep theirs."""
        rows = contenders(candidates, chances, self.weights.floor)
        if not rows.any():
            return chances
        words = candidates.words[rows]
        scores = self.weights.before * chances[rows] + self.weights.judge * self.score(
            candidates[rows]
        )
        revised = chances.copy()
        revised[rows] = log_shares(words, scores) + np.log(
            word_totals(words, np.exp(chances[rows]))
        )
        return revised

    def score(self, candidates: Candidates) -> Floats:
        if isinstance(self.judge, Automaton):
            return self.judge.walk(candidates.marked())
        return self.judge.score(candidates)


def contenders(candidates: Candidates, chances: Floats, floor: float) -> Flags:
    """The rows above the floor, of the words that have several. Most words need no judge."""
    likely = np.exp(chances) >= floor
    return likely & (word_totals(candidates.words, likely) > 1)


class _StoredStage(msgspec.Struct):
    weights: Weights
    task: Task | None = None  # an automaton has none
    copies: int = 1


class _Stored(msgspec.Struct):
    letters: str
    beam: Beam
    stages: list[_StoredStage]


@dataclass(frozen=True)
class Ensemble:
    alphabet: Letters
    ngrams: Automaton
    beam: Beam
    stages: tuple[Stage, ...] = ()
    reads_sentences = False

    def then(self, stage: Stage) -> "Ensemble":
        return replace(self, stages=(*self.stages, stage))

    def quicker(self) -> "Ensemble":
        """Without the networks, and with a narrower search."""
        stages = tuple(stage for stage in self.stages if isinstance(stage.judge, Automaton))
        beam = Beam(self.beam.width // 2, self.beam.margin * 0.7)
        return replace(self, beam=beam, stages=stages)

    def rank(self, words: Sequence[str]) -> tuple[Candidates, Floats]:
        """The candidates for each word, with their log probabilities."""
        candidates, scores = propose(self.ngrams, self.alphabet.encode(words), self.beam)
        chances = log_shares(candidates.words, SOFTENING * scores)
        for stage in self.stages:
            chances = stage.revise(candidates, chances)
        return candidates, chances

    def guess(self, sentences: Sequence[Sequence[str]], count: int) -> list[list[Guess]]:
        words = [word for sentence in sentences for word in sentence]
        # Words of like length waste least on padding.
        ordered = sorted(set(words), key=lambda word: (len(word), word), reverse=True)
        batches = [ordered[n : n + BATCH_WORDS] for n in range(0, len(ordered), BATCH_WORDS)]
        guesses: dict[str, list[Guess]] = {}
        with ThreadPoolExecutor(min(usable_cores(), MOST_THREADS)) as pool:
            for some in pool.map(lambda batch: self._guess_batch(batch, count), batches):
                guesses.update(some)
        return [guesses[word] for word in words]

    def _guess_batch(self, words: list[str], count: int) -> dict[str, list[Guess]]:
        candidates, chances = self.rank(words)
        rows = best_rows(candidates.words, chances, count, ANY_MARGIN)
        best = candidates[rows]
        cuts, ends = np.nonzero(best.cuts)[1].tolist(), best.cuts.sum(axis=1).cumsum().tolist()
        guesses: dict[str, list[Guess]] = {word: [] for word in words}
        found = zip(
            best.words.tolist(), np.exp(chances[rows]).tolist(), [0, *ends], ends, strict=False
        )
        for number, probability, start, end in found:
            guesses[words[number]].append(Guess(cuts[start:end], probability))
        return guesses

    def save(self, folder: Path) -> None:
        self.ngrams.save(folder / "ngrams.safetensors")
        stages = []
        for number, stage in enumerate(self.stages):
            if isinstance(stage.judge, Automaton):
                stage.judge.save(_automaton_file(folder, number))
                stages.append(_StoredStage(stage.weights))
            else:
                for copy, network in enumerate(stage.judge.networks):
                    _network_file(folder, number, copy).write_bytes(network.graph)
                stages.append(
                    _StoredStage(stage.weights, stage.judge.task, len(stage.judge.networks))
                )
        stored = _Stored(self.alphabet.text, self.beam, stages)
        (folder / "ensemble.json").write_bytes(msgspec.json.encode(stored))


def load(folder: Path) -> Ensemble:
    def judge(number: int, stage: _StoredStage) -> Automaton | Readers:
        if stage.task is None:
            return Automaton.load(_automaton_file(folder, number))
        files = [_network_file(folder, number, copy) for copy in range(stage.copies)]
        return Readers(stage.task, [Network(file.read_bytes()) for file in files])

    stored = msgspec.json.decode((folder / "ensemble.json").read_bytes(), type=_Stored)
    stages = [Stage(judge(n, stage), stage.weights) for n, stage in enumerate(stored.stages)]
    ngrams = Automaton.load(folder / "ngrams.safetensors")
    return Ensemble(Letters([stored.letters]), ngrams, stored.beam, tuple(stages))


def _automaton_file(folder: Path, stage: int) -> Path:
    return folder / f"stage{stage}.safetensors"


def _network_file(folder: Path, stage: int, copy: int) -> Path:
    return folder / f"stage{stage}-{copy}.onnx"
