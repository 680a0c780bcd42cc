"""Pre-norm Transformer layers with rotary positions and gated feed-forward blocks.

Each can describe itself to CTranslate2, which runs the same sums without PyTorch.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from wordkin.translation.training.plan import Shape

_ROTARY_BASE = 10_000


class Block(nn.Module):
    """What every part of a layer has: a norm going in, and a projection coming out."""

    def __init__(self, shape: Shape, inner_width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(shape.width)
        self.out = _linear(inner_width, shape.width)
        self.dropout = nn.Dropout(shape.dropout)
        nn.init.zeros_(self.out.weight)  # a new layer changes nothing, so depth is no hindrance

    def added(self, states: Tensor, inner: Tensor) -> Tensor:
        change: Tensor = self.dropout(self.out(inner))
        return states + change


class Attention(Block):
    def __init__(self, shape: Shape, source_width: int) -> None:
        super().__init__(shape, shape.width)
        self.heads = shape.heads
        self.query = _linear(shape.width, shape.width)
        self.key = _linear(source_width, shape.width)
        self.value = _linear(source_width, shape.width)

    def within(self, states: Tensor, turns: Tensor, visible: Tensor | None) -> Tensor:
        """Look at the `visible` pieces of the same sentence or, with no mask, at earlier ones."""
        normed = self.norm(states)
        query, key, value = self._project(normed, normed)
        return self._attend(states, _turn(query, turns), _turn(key, turns), value, visible)

    def across(self, states: Tensor, source: Tensor, visible: Tensor) -> tuple[Tensor, Tensor]:
        """Look at the source. Also gives the first head's scores, which training may guide."""
        query, key, value = self._project(self.norm(states), source)
        scores = query[:, :, 0] @ key[:, :, 0].mT * query.shape[-1] ** -0.5
        return self._attend(states, query, key, value, visible), scores

    def describe(self, spec: Any) -> None:
        describe_norm(spec.layer_norm, self.norm)
        query, key, value = self.query.weight, self.key.weight, self.value.weight
        fused = [[query, key, value]] if len(spec.linear) == 2 else [[query], [key, value]]
        for linear, weights in zip(spec.linear, [*fused, [self.out.weight]], strict=True):
            linear.weight = torch.cat(weights)

    def _project(self, asking: Tensor, asked: Tensor) -> list[Tensor]:
        projected = self.query(asking), self.key(asked), self.value(asked)
        return [each.unflatten(-1, (self.heads, -1)) for each in projected]

    def _attend(
        self, states: Tensor, query: Tensor, key: Tensor, value: Tensor, visible: Tensor | None
    ) -> Tensor:
        mixed = functional.scaled_dot_product_attention(
            query.transpose(1, 2),
            key.transpose(1, 2),
            value.transpose(1, 2),
            None if visible is None else visible[:, None, None],
            is_causal=visible is None,
        )
        return self.added(states, mixed.transpose(1, 2).flatten(2))


class FeedForward(Block):
    def __init__(self, shape: Shape) -> None:
        super().__init__(shape, shape.feed_forward)
        self.gate = _linear(shape.width, shape.feed_forward)
        self.up = _linear(shape.width, shape.feed_forward)

    def forward(self, states: Tensor) -> Tensor:
        normed = self.norm(states)
        return self.added(states, functional.silu(self.gate(normed)) * self.up(normed))

    def describe(self, spec: Any) -> None:
        describe_norm(spec.layer_norm, self.norm)
        spec.linear_0.weight = self.gate.weight
        spec.linear_0_noact.weight = self.up.weight
        spec.linear_1.weight = self.out.weight


def rotations(length: int, shape: Shape, device: torch.device) -> Tensor:
    """For each position, the turn of each pair of a head's dimensions, as a complex number."""
    size = shape.width // shape.heads
    speeds = _ROTARY_BASE ** -(torch.arange(0, size, 2, device=device) / size)
    angles = torch.arange(length, device=device)[:, None, None] * speeds
    return torch.polar(torch.ones_like(angles), angles)


def describe_norm(spec: Any, norm: nn.LayerNorm) -> None:
    spec.gamma, spec.beta = norm.weight, norm.bias


def _turn(heads: Tensor, turns: Tensor) -> Tensor:
    pairs = torch.view_as_complex(torch.unflatten(heads.float(), -1, (-1, 2)))
    return torch.view_as_real(pairs * turns).flatten(-2).to(heads.dtype)


def _linear(inputs: int, outputs: int) -> nn.Linear:
    return nn.Linear(inputs, outputs, bias=False)
