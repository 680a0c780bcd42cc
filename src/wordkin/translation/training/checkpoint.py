"""All that a training needs to go on after it was killed, in one file."""

from pathlib import Path
from typing import NamedTuple

import msgspec
import safetensors.torch
import torch
from safetensors import SafetensorError

from wordkin.files import remove_leftovers, replacing
from wordkin.translation.results import Check
from wordkin.translation.training.plan import Plan

_STATE = "state"


class State(msgspec.Struct):
    plan: Plan
    allowed: float = 0  # seconds for learning; 0 for no limit
    seconds: float = 0  # spent on it by all runs so far
    epochs: float = 0
    done: float = 0  # the share of the schedule
    steps: int = 0
    sentences: int = 0
    pieces: int = 0
    curve: list[Check] = []


class Checkpoint(NamedTuple):
    state: State
    tensors: dict[str, dict[str, torch.Tensor]]  # the weights, the best ones, the optimiser's

    def save(self, path: Path) -> None:
        state = torch.frombuffer(bytearray(msgspec.json.encode(self.state)), dtype=torch.uint8)
        flat = {
            f"{group}/{name}": tensor.detach().contiguous()
            for group, tensors in self.tensors.items()
            for name, tensor in tensors.items()
        }
        remove_leftovers(path)
        with replacing(path) as scratch:
            scratch.write_bytes(safetensors.torch.save(flat | {_STATE: state}))

    @classmethod
    def decode(cls, data: bytes) -> "Checkpoint | None":
        """None for a damaged one: training can always start again."""
        try:
            flat = safetensors.torch.load(data)
            state = msgspec.json.decode(flat.pop(_STATE).numpy().tobytes(), type=State)
        except (SafetensorError, KeyError, msgspec.DecodeError):
            return None
        tensors: dict[str, dict[str, torch.Tensor]] = {}
        for key, tensor in flat.items():
            group, _, name = key.partition("/")
            tensors.setdefault(group, {})[name] = tensor
        return cls(state, tensors)
