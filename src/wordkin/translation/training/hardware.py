"""Where training runs: this computer's cores, a GPU, or several processes that torchrun started."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import TypeVar

import torch
import torch.distributed as distributed

from wordkin.errors import plural

T = TypeVar("T")

# Beyond this, threads would spend their time waiting for Python's lock.
_MOST_WORKERS = 4
_TIMING_SECONDS = 0.1


class Hardware:
    """A small network's operations are too short to split among cores, so each worker takes a
    batch of its own."""

    def __init__(self, device: torch.device) -> None:
        self.device = device
        self.cores = torch.get_num_threads()
        self.workers = 1 if self.is_gpu else min(self.cores, _MOST_WORKERS)
        self._pool = ThreadPoolExecutor(self.workers, initializer=_ignore_tiny_numbers)
        together = distributed.is_available() and distributed.is_initialized()
        self.rank = distributed.get_rank() if together else 0
        self.processes = distributed.get_world_size() if together else 1
        self._has_bf16 = self.is_gpu and torch.cuda.is_bf16_supported(including_emulation=False)

    @property
    def is_gpu(self) -> bool:
        return self.device.type == "cuda"

    @property
    def is_leader(self) -> bool:
        """One process keeps the time and writes the model."""
        return self.rank == 0

    def __str__(self) -> str:
        cores = plural(self.cores, "CPU core")
        each = torch.cuda.get_device_name(self.device) if self.is_gpu else cores
        return each if self.processes == 1 else f"{self.processes} processes, each with {each}"

    def each(self, job: Callable[[T], object], items: Iterable[T]) -> None:
        """Do the job for all items, several at a time."""
        for _ in (map if self.is_gpu else self._pool.map)(job, items):
            pass

    @contextmanager
    def working(self) -> Iterator[None]:
        """Share out the cores. PyTorch's own threads would spin on them between operations."""
        torch.set_num_threads(self.cores // self.workers)
        try:
            with self._pool:
                yield
        finally:
            torch.set_num_threads(self.cores)

    def lower_precision(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self._has_bf16)

    def speed(self) -> float:
        """Floating-point operations a second, in all processes together, at their best."""
        size, repeats = (2048, 20) if self.is_gpu else (384, 4)
        matrix = torch.ones(size, size, device=self.device)

        def multiply(_: int) -> None:
            with self.lower_precision():
                products = [matrix @ matrix for _ in range(repeats)]
            products[-1][0, 0].item()  # waits for a GPU

        times: list[float] = []
        while len(times) < 3 or sum(times) < _TIMING_SECONDS:
            start = time.perf_counter()
            self.each(multiply, range(self.workers))
            times.append(time.perf_counter() - start)
        return 2 * size**3 * repeats * self.workers * self.processes / min(times)

    def add_up_gradients(self, parameters: Iterable[torch.Tensor]) -> None:
        if self.processes == 1:
            return
        gradients = [each.grad for each in parameters if each.grad is not None]
        flat = torch.cat([gradient.flatten() for gradient in gradients])
        distributed.all_reduce(flat)
        totals = torch.split(flat, [gradient.numel() for gradient in gradients])
        for gradient, total in zip(gradients, totals, strict=True):
            gradient.copy_(total.view_as(gradient))

    def leaders_number(self, number: float) -> float:
        if self.processes == 1:
            return number
        shared = torch.tensor(number, dtype=torch.float64, device=self.device)
        distributed.broadcast(shared, 0)
        return shared.item()

    def leaders_bytes(self, data: bytes) -> bytes:
        """Other machines need not see the leader's disk."""
        size = int(self.leaders_number(len(data)))
        if self.processes == 1 or not size:
            return data[:size]
        buffer = bytearray(data if self.is_leader else size)
        shared = torch.frombuffer(buffer, dtype=torch.uint8).to(self.device)
        distributed.broadcast(shared, 0)
        return shared.cpu().numpy().tobytes()


@contextmanager
def open_hardware() -> Iterator[Hardware]:
    """torchrun and accelerate tell each process its place through the environment."""
    device = torch.device("cpu")
    if torch.cuda.is_available():
        device = torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))
        torch.cuda.set_device(device)
    with ExitStack() as stack:
        if int(os.environ.get("WORLD_SIZE", 1)) > 1:
            distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
            stack.callback(distributed.destroy_process_group)
        hardware = Hardware(device)
        stack.enter_context(hardware.working())
        yield hardware


def _ignore_tiny_numbers() -> None:
    """Numbers next to zero are many times slower to work with."""
    torch.set_flush_denormal(True)
