"""One training, from its sentences to a model on the shelf, within its minutes."""

import logging
import math
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from hashlib import blake2b
from pathlib import Path

import msgspec
import torch
from filelock import FileLock, Timeout

from wordkin.errors import WordkinError
from wordkin.progress import Progress
from wordkin.segmentation import Segmentation
from wordkin.translation.material import Material
from wordkin.translation.memory import Memory
from wordkin.translation.options import Options
from wordkin.translation.results import Check
from wordkin.translation.shelf import Shelf
from wordkin.translation.training.card import Trial, make_card, try_out
from wordkin.translation.training.checkpoint import Checkpoint, State
from wordkin.translation.training.hardware import Hardware, open_hardware
from wordkin.translation.training.loop import Loop
from wordkin.translation.training.plan import Means, Plan, make_plan
from wordkin.translation.training.preparation import Preparation, Prepared
from wordkin.translation.translator import NETWORK_FOLDER

log = logging.getLogger(__name__)

NUMBERS = "int8"
_CLOSING_SECONDS = 4  # for exporting and saving, and for Python's own start and end
_LEAST_LEARNING = 0.25  # of the minutes, even if preparing has used them up
_PAIRS_A_SECOND = 300  # for each core: more could be prepared, but would not all be learned from


class Job:
    def __init__(
        self,
        material: Material,
        options: Options,
        started: float,
        progress: Progress,
        watch: Callable[[Check], None],
    ) -> None:
        self._material, self._options = material, options
        self._deadline = started + options.seconds - _CLOSING_SECONDS
        self._progress, self._watch = progress, watch

    def run(self, shelf: Shelf, memory: Memory, segmentation: Segmentation | None) -> str | None:
        self._progress("Preparing", 0, 1)
        with open_hardware() as hardware, self._workplace(shelf, hardware) as place:
            if hardware.is_leader:
                for origin, pairs in self._material.corpora.items():
                    memory.add(pairs, self._material.direction, origin)
            files, saved_at = place / "files", place / "checkpoint.safetensors"
            shutil.rmtree(files, ignore_errors=True)
            files.mkdir()
            prepared, state = self._train(files, saved_at, hardware, segmentation)
            if not hardware.is_leader:
                return None
            self._progress("Testing", 0, 1)
            trial = self._export(prepared, files)
            card = make_card(self._material, self._options, state, trial, str(hardware))
            name = shelf.add(self._material.direction, card, partial(_move_all, files))
            self._progress("Testing", 1, 1)
            return name

    @contextmanager
    def _workplace(self, shelf: Shelf, hardware: Hardware) -> Iterator[Path]:
        """A folder that the same command finds again, for as long as it holds unfinished work."""
        material = self._material
        digest = blake2b(msgspec.json.encode([self._options, hardware.rank]), digest_size=6)
        for part in material.train, material.dev, material.text:
            digest.update(msgspec.json.encode(part))
        place = shelf.path / "unfinished" / f"{material.direction}-{digest.hexdigest()}"
        place.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(place / ".lock", blocking=False):
                yield place
        except Timeout as error:
            raise WordkinError("This very training is running already. Wait for it.") from error
        shutil.rmtree(place, ignore_errors=True)
        with suppress(OSError):
            place.parent.rmdir()

    def _train(
        self, files: Path, saved_at: Path, hardware: Hardware, segmentation: Segmentation | None
    ) -> tuple[Prepared, State]:
        if not hardware.is_gpu:
            cores = hardware.cores * hardware.processes
            self._material.keep_at_most(
                hardware.leaders_number(self._options.seconds * cores * _PAIRS_A_SECOND)
            )
        saved = saved_at.read_bytes() if saved_at.exists() else b""
        checkpoint = Checkpoint.decode(hardware.leaders_bytes(saved))
        state = checkpoint.state if checkpoint else State(self._plan(hardware))
        torch.manual_seed(state.plan.seed)  # so every process starts with the same weights
        preparation = Preparation(self._material, self._options, state.plan, files, hardware.device)
        prepared = preparation.prepare(segmentation)
        del preparation  # and with it, the prepared text
        torch.manual_seed(state.plan.seed + state.steps + hardware.rank)
        self._progress("Preparing", 1, 1)

        loop = Loop(prepared.network, state, prepared.dev, hardware, saved_at)
        if checkpoint:
            loop.restore(checkpoint)
            log.warning(
                "Going on with an earlier training, which was %.0f%% done.", state.done * 100
            )
        elif self._options.seconds < math.inf:
            state.allowed = max(self._seconds_left(), self._options.seconds * _LEAST_LEARNING)
        loop.run(prepared.lessons, self._progress, self._watch)
        return prepared, state

    def _plan(self, hardware: Hardware) -> Plan:
        letters = sum(len(source) + len(target) for source, target in self._material.train) // 2
        operations = hardware.speed() * self._options.seconds
        means = Means(operations, hardware.workers * hardware.processes, hardware.is_gpu)
        plan = msgspec.json.encode(make_plan(self._options, letters, means))
        return msgspec.json.decode(hardware.leaders_bytes(plan), type=Plan)

    @torch.no_grad()
    def _export(self, prepared: Prepared, files: Path) -> Trial:
        """Convert the network, and test it exactly as users will run it."""
        specification = prepared.network.cpu().specification()
        specification.validate()
        specification.optimize(NUMBERS)
        (files / NETWORK_FOLDER).mkdir()
        specification.save(str(files / NETWORK_FOLDER))
        prepared.manifest.save(files)
        trial = try_out(files, self._material.dev, self._seconds_left)
        msgspec.structs.replace(prepared.manifest, calibration=trial.calibration).save(files)
        return trial

    def _seconds_left(self) -> float:
        return self._deadline - time.monotonic()


def _move_all(source: Path, target: Path) -> None:
    for path in list(source.iterdir()):
        path.rename(target / path.name)
