"""What the training loop needs of a network."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn

from wordkin.translation.training.batches import Batch

LABEL_SMOOTHING = 0.1


class Learner(nn.Module, ABC):
    @abstractmethod
    def forward(self, batch: Batch) -> Tensor:
        """A row of scores, one for each piece of the vocabulary, for each of the batch's labels."""

    @abstractmethod
    def specification(self) -> Any:
        """The network as CTranslate2 describes it."""

    def learn(self, batch: Batch, done: float) -> None:
        """Add the batch's gradients. Several threads may do so at once."""
        scores = self(batch)
        torch.autograd.backward(scores, loss_gradient(scores, batch.labels))

    @contextmanager
    def step(self) -> Iterator[None]:
        """Goes round all batches that see the same weights."""
        yield

    def matrices(self) -> list[nn.Parameter]:
        """The weights that suit an optimiser for whole matrices."""
        return []

    def pretrained(self) -> list[nn.Parameter]:
        """The weights that already know something, and are to change slowly."""
        return []


@torch.no_grad()
def loss_gradient(scores: Tensor, labels: Tensor) -> Tensor:
    """That of smoothed cross-entropy. Autograd would take three times as many passes for it."""
    gradient = scores.softmax(-1, torch.float32).sub_(LABEL_SMOOTHING / scores.shape[1])
    gradient[torch.arange(len(labels), device=labels.device), labels] -= 1 - LABEL_SMOOTHING
    return gradient.to(scores.dtype)
