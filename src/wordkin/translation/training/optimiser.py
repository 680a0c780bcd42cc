"""Muon for the layers' matrices, and Adam for all else.

PyTorch's own Muon works in bf16, which most laptops' processors can only imitate, slowly.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn

from wordkin.translation.training.hardware import Hardware
from wordkin.translation.training.learner import Learner
from wordkin.translation.training.plan import Plan

PRETRAINED_RATE = 1e-4
_MOMENTUM = 0.95
# Minimax odd polynomials that, one after another, take 0.03 to 1 to within 5% of 1.
_POLYNOMIALS = ((6.6993, -17.8643, 12.6607), (3.1288, -2.6375, 0.644), (2.0503, -1.4177, 0.3817))
_STACK = 8  # matrices at a time


class Optimiser:
    def __init__(self, network: Learner, plan: Plan, hardware: Hardware) -> None:
        self._network, self._plan, self._hardware = network, plan, hardware
        matrices = network.matrices() if plan.matrix_rate else []
        self._momenta = {weights: torch.zeros_like(weights) for weights in matrices}
        pretrained = network.pretrained()
        taken = {*matrices, *pretrained}
        rest = [weights for weights in network.parameters() if weights not in taken]
        self._rates = plan.rate, PRETRAINED_RATE
        groups = [{"params": rest}, {"params": pretrained}]
        self._adam = torch.optim.Adam(groups, betas=(0.9, 0.98), fused=True)

    def step(self, scale: float) -> None:
        """Use the gradients, at this share of the full learning rates, and clear them."""
        for group, rate in zip(self._adam.param_groups, self._rates, strict=True):
            group["lr"] = rate * scale
        jobs: list[Callable[[], object]] = [self._adam.step]
        jobs += [partial(self._step_matrices, stack, scale) for stack in self._stacks()]
        self._hardware.each(lambda job: job(), jobs)
        self._network.zero_grad()

    def tensors(self) -> dict[str, Tensor]:
        tensors = {f"momentum {at}": each for at, each in enumerate(self._momenta.values())}
        for at, state in self._adam.state_dict()["state"].items():
            tensors |= {f"{name} {at}": tensor for name, tensor in state.items()}
        return tensors

    def restore(self, tensors: dict[str, Tensor]) -> None:
        momenta = list(self._momenta.values())
        adam: defaultdict[int, dict[str, Tensor]] = defaultdict(dict)
        for key, tensor in tensors.items():
            name, at = key.split()
            if name == "momentum":
                momenta[int(at)].copy_(tensor)
            else:
                adam[int(at)][name] = tensor.clone()
        self._adam.load_state_dict(self._adam.state_dict() | {"state": adam})

    def _stacks(self) -> list[list[nn.Parameter]]:
        by_shape = defaultdict(list)
        for weights in self._momenta:
            if weights.grad is not None:
                by_shape[weights.shape].append(weights)
        size = len(self._momenta) if self._hardware.is_gpu else _STACK
        return [
            each[at : at + size] for each in by_shape.values() for at in range(0, len(each), size)
        ]

    @torch.no_grad()
    def _step_matrices(self, stack: list[nn.Parameter], scale: float) -> None:
        directions = []
        for weights in stack:
            assert weights.grad is not None
            momentum = self._momenta[weights].lerp_(weights.grad, 1 - _MOMENTUM)
            directions.append(weights.grad.lerp_(momentum, _MOMENTUM))
        with self._hardware.lower_precision():
            updates = orthogonalised(torch.stack(directions))
        rate, (rows, columns) = self._plan.matrix_rate * scale, stack[0].shape
        for weights, update in zip(stack, updates, strict=True):
            weights.mul_(1 - rate * self._plan.weight_decay)
            weights.sub_(update, alpha=rate * max(1, rows / columns) ** 0.5)


def orthogonalised(matrices: Tensor) -> Tensor:
    """The same directions, all equally strong, by Newton-Schulz iteration."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalised(matrices.mT).mT
    matrices = matrices / (torch.linalg.matrix_norm(matrices, keepdim=True) + 1e-7)
    for at, (a, b, c) in enumerate(_POLYNOMIALS):
        gram = matrices @ matrices.mT
        if at == 0:  # this bounds the largest singular value more tightly, which saves a round
            bound = torch.linalg.matrix_norm(gram, keepdim=True) * 1.02 + 1e-12
            gram, matrices = gram / bound, matrices * bound.rsqrt()
        polynomial = torch.baddbmm(gram, gram, gram, beta=b, alpha=c)
        matrices = torch.baddbmm(matrices, polynomial, matrices, beta=a)
    return matrices
