"""The encoder and the decoder. `table` holds a vector for each piece of their language."""

from typing import Any

from ctranslate2 import specs
from torch import Tensor, nn
from torch.nn import functional

from wordkin.translation.training.batches import PADDING
from wordkin.translation.training.layers import Attention, FeedForward, describe_norm, rotations
from wordkin.translation.training.plan import Shape

_LAYER_KIND = {"activation": specs.Activation.SWISH, "ffn_glu": True, "rotary_dim": 0}


class Layer(nn.Module):
    def __init__(self, shape: Shape, source_width: int = 0) -> None:
        super().__init__()
        self.own = Attention(shape, shape.width)
        self.source = Attention(shape, source_width) if source_width else None
        self.feed_forward = FeedForward(shape)

    def describe(self, spec: Any) -> None:
        self.own.describe(spec.self_attention)
        self.feed_forward.describe(spec.ffn)
        if self.source:
            self.source.describe(spec.attention)


class Stack(nn.Module):
    def __init__(self, shape: Shape, layers: list[Layer]) -> None:
        super().__init__()
        self.shape, self.width, self.layers = shape, shape.width, layers
        self.registered = nn.ModuleList(layers)
        self.norm = nn.LayerNorm(shape.width)

    def embed(self, pieces: Tensor, table: Tensor) -> tuple[Tensor, Tensor]:
        vectors = functional.embedding(pieces.clamp(min=0), table) * self.width**0.5
        turns = rotations(pieces.shape[1], self.shape, pieces.device)
        return functional.dropout(vectors, self.shape.dropout, self.training), turns

    def described(self, kind: Any) -> Any:
        spec = kind(len(self.layers), self.shape.heads, **_LAYER_KIND)
        describe_norm(spec.layer_norm, self.norm)
        for layer, layer_spec in zip(self.layers, spec.layer, strict=True):
            layer.describe(layer_spec)
        return spec


class Encoder(Stack):
    def __init__(self, shape: Shape) -> None:
        super().__init__(shape, [Layer(shape) for _ in range(shape.encoder_layers)])

    def forward(self, source: Tensor, table: Tensor) -> Tensor:
        states, turns = self.embed(source, table)
        visible = source != PADDING
        for layer in self.layers:
            states = layer.feed_forward(layer.own.within(states, turns, visible))
        normed: Tensor = self.norm(states)
        return normed

    def specification(self, table: Tensor) -> Any:
        spec = self.described(specs.TransformerEncoderSpec)
        spec.embeddings[0].weight = table
        return spec


class Decoder(Stack):
    def __init__(self, shape: Shape, source_width: int) -> None:
        super().__init__(shape, [Layer(shape, source_width) for _ in range(shape.decoder_layers)])

    def forward(
        self, earlier: Tensor, table: Tensor, source: Tensor, visible: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Its states, and where in the source one head of its last layer looks."""
        states, turns = self.embed(earlier, table)
        for layer in self.layers:
            assert layer.source
            states = layer.own.within(states, turns, None)
            states, looks = layer.source.across(states, source, visible)
            states = layer.feed_forward(states)
        return self.norm(states), looks

    def specification(self, table: Tensor, bias: Tensor) -> Any:
        spec = self.described(specs.TransformerDecoderSpec)
        spec.embeddings.weight = spec.projection.weight = table
        spec.projection.bias = bias
        return spec
