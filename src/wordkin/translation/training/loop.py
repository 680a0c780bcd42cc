"""The one training loop, for every system."""

import math
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import torch
from torch.nn import functional

from wordkin.errors import WordkinError
from wordkin.progress import Progress
from wordkin.translation.results import Check
from wordkin.translation.training.batches import BatchSize, Corpus, Numbers
from wordkin.translation.training.checkpoint import Checkpoint, State
from wordkin.translation.training.hardware import Hardware
from wordkin.translation.training.learner import Learner
from wordkin.translation.training.optimiser import Optimiser

CHECKS = 12
MOST_UNSAVED_SECONDS = 300
_CHECKING_SHARE = 0.04  # of the time, at most
_WARM_UP_STEPS = 30
_CHECK_BATCH = BatchSize(1000)
_PROGRESS_STEPS = 1000


class Lesson(NamedTuple):
    """What to learn from, and how, until this share of the training is done."""

    name: str
    corpus: Corpus
    learn: Callable[..., None]  # as `Learner.learn`
    until: float = 1


class Loop:
    """The schedule follows the clock, so it ends on time however fast the computer is."""

    def __init__(
        self, network: Learner, state: State, dev: Corpus, hardware: Hardware, checkpoint: Path
    ) -> None:
        self.state = state
        self._plan = state.plan
        self._network = network.to(hardware.device)
        self._dev, self._hardware, self._checkpoint = dev, hardware, checkpoint
        self._optimiser = Optimiser(network, state.plan, hardware)
        self._best: dict[str, torch.Tensor] = {}
        self._checked = state.done
        self._saved, self._saving_took = time.monotonic(), 0.0

    def restore(self, checkpoint: Checkpoint) -> None:
        try:
            self._network.load_state_dict(checkpoint.tensors["weights"])
        except RuntimeError as error:
            raise WordkinError(
                "An unfinished training no longer fits this project's alphabet, segmenter or "
                f"wordkin. Delete {self._checkpoint.parent}, and train again."
            ) from error
        self._optimiser.restore(checkpoint.tensors["optimiser"])
        self._best = checkpoint.tensors.get("best", {})

    def run(
        self, lessons: list[Lesson], progress: Progress, watch: Callable[[Check], None]
    ) -> None:
        """Leaves the leader's network with the weights that did best."""
        state = self.state
        for lesson in lessons:
            batches, steps = self._batches(lesson.corpus), 0
            while state.done < lesson.until:
                start, steps = time.monotonic(), steps + 1
                self._step(lesson, next(batches), min(1, steps / _WARM_UP_STEPS))
                if self._hardware.is_leader:
                    self._keep_up(lesson.until == 1, watch)
                    self._advance(time.monotonic() - start, lessons[-1].corpus.size)
                state.done = self._hardware.leaders_number(state.done)
                progress(lesson.name, int(state.done * _PROGRESS_STEPS), _PROGRESS_STEPS)
        if self._hardware.is_leader:
            watch(self._check())
            self._network.load_state_dict(self._best)

    def _batches(self, corpus: Corpus) -> Iterator[list[Numbers]]:
        """This process's share of each step's batches. All processes draw the same ones."""
        plan, hardware = self._plan, self._hardware
        stream = corpus.endless(plan.batch, plan.seed, self.state.steps)
        while True:
            step = list(islice(stream, max(plan.batches_per_step, hardware.processes)))
            self.state.sentences += sum(map(len, step))
            self.state.pieces += sum(int(corpus.target.lengths[rows].sum()) for rows in step)
            yield step[hardware.rank :: hardware.processes]

    def _step(self, lesson: Lesson, batches: list[Numbers], warmth: float) -> None:
        hardware, done = self._hardware, self.state.done

        def learn(rows: Numbers) -> None:
            with hardware.lower_precision():
                lesson.learn(lesson.corpus.batch(rows, hardware.device), done)

        self._network.train()
        with self._network.step():
            hardware.each(learn, batches)
        hardware.add_up_gradients(self._network.parameters())
        cooling = (1 - done) / self._plan.cooling if self._plan.cooling else 1
        self._optimiser.step(min(warmth, cooling))
        self.state.steps += 1

    def _advance(self, seconds: float, corpus_size: int) -> None:
        state = self.state
        state.seconds += seconds
        state.epochs = state.sentences / corpus_size
        # The last check and the scoring take up to twice as long as learning those pairs would.
        closing = 2 * len(self._dev.target.numbers) * state.seconds / state.pieces
        allowed = state.allowed or math.inf
        by_time = state.seconds / max(allowed - closing, allowed / 2)
        state.done = min(1, max(state.done, by_time, state.epochs / self._plan.epochs))
        if self._has_stalled():
            state.done = 1

    def _keep_up(self, is_translating: bool, watch: Callable[[Check], None]) -> None:
        """Check and save, when that is due."""
        state, start = self.state, time.monotonic()
        waited = start - self._saved
        if self._plan.check_steps:
            is_due = state.steps % self._plan.check_steps == 0
        else:
            is_affordable = waited * _CHECKING_SHARE > self._saving_took
            is_due = is_affordable and state.done >= self._checked + 1 / CHECKS
        if is_due and is_translating:
            watch(self._check())
        if is_due or waited > MOST_UNSAVED_SECONDS:
            weights = {"weights": self._weights(), "best": self._best}
            Checkpoint(state, weights | {"optimiser": self._optimiser.tensors()}).save(
                self._checkpoint
            )
            self._checked, self._saved = state.done, time.monotonic()
            self._saving_took = self._saved - start

    @torch.no_grad()
    def _check(self) -> Check:
        state, loss, right = self.state, 0.0, 0
        self._network.eval()
        with self._network.step(), self._hardware.lower_precision():
            for rows in self._dev.epoch(_CHECK_BATCH):
                batch = self._dev.batch(rows, self._hardware.device)
                scores = self._network(batch).float()
                loss += functional.cross_entropy(scores, batch.labels, reduction="sum").item()
                right += int((scores.argmax(-1) == batch.labels).sum())
        pieces = len(self._dev.target.numbers)
        figures = state.seconds / 60, state.epochs, loss / pieces, right / pieces
        state.curve.append(Check(*(round(figure, 4) for figure in figures)))
        if self._best_check() == len(state.curve) - 1:
            self._best = self._weights()
        return state.curve[-1]

    def _best_check(self) -> int:
        """The paper goes by the loss. But that rises with mere overconfidence, while the
        translations still improve."""
        curve = self.state.curve
        merits = [-check.loss if self._plan.patience else check.accuracy for check in curve]
        return max(reversed(range(len(curve))), key=merits.__getitem__, default=0)

    def _has_stalled(self) -> bool:
        return 0 < self._plan.patience < len(self.state.curve) - self._best_check()

    def _weights(self) -> dict[str, torch.Tensor]:
        weights = self._network.state_dict().items()
        return {name: tensor.to("cpu", copy=True) for name, tensor in weights}
