"""Turns a BERT or MPNet sentence encoder's published weights into an int8 ONNX graph.

Doing this here needs no PyTorch and no third party's conversion, and lets the graph use
onnxruntime's fused operators. It has no attention mask: batches hold texts of one length.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

from wordkin.encoders.vectors import quantised

FUSED = "com.microsoft"
# With all eight bits, sums overflow on processors that have AVX2 but not VNNI.
WEIGHT_RANGE = 63
OUTLIER = 6  # times the usual largest weight of an input
# Each family's names for the query, key and value, the mixing of the heads, and the norm after it.
ATTENTION_PARTS = {
    "bert": ("self.query", "self.key", "self.value", "output.dense", "output"),
    "mpnet": ("attn.q", "attn.k", "attn.v", "attn.o", ""),
}


def build_graph(
    weights: Mapping[str, NDArray[Any]], config: Mapping[str, Any], most_tokens: int
) -> ModelProto:
    """A graph from `tokens` (texts x length) to the last layer's state of each token."""
    graph = _Builder(weights, config)
    length = graph.node("Shape", "tokens", start=1)
    states, bias = graph.embed("tokens", length), graph.distance_bias(length, most_tokens)
    for number in range(config["num_hidden_layers"]):
        states = graph.layer(states, bias, f"encoder.layer.{number}")
    shape = ["texts", "length"]
    return helper.make_model(
        helper.make_graph(
            graph.nodes,
            "encoder",
            [helper.make_tensor_value_info("tokens", TensorProto.INT64, shape)],
            [helper.make_tensor_value_info(states, TensorProto.FLOAT, [*shape, graph.width])],
            graph.constants,
        ),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)],
        ir_version=8,
    )


class _Builder:
    """Each method adds nodes and returns the name of their result."""

    def __init__(self, weights: Mapping[str, NDArray[Any]], config: Mapping[str, Any]) -> None:
        self.weights = weights
        self.family: str = config["model_type"]
        self.width: int = config["hidden_size"]
        self.heads: int = config["num_attention_heads"]
        self.epsilon: float = config["layer_norm_eps"]
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, value: NDArray[Any]) -> str:
        name = f"constant{len(self.constants)}"
        value = value.astype(np.float32) if value.dtype.kind == "f" else value
        self.constants.append(numpy_helper.from_array(value, name))
        return name

    def node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        result = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def embed(self, tokens: str, length: str) -> str:
        table, scales = quantised(self.weights["embeddings.word_embeddings.weight"])
        words = self.node("Cast", self.node("Gather", table, tokens), to=TensorProto.FLOAT)
        words = self.node("Mul", words, self.node("Gather", scales[:, None], tokens))
        positions = self.weights["embeddings.position_embeddings.weight"]
        if self.family == "bert":
            positions = positions + self.weights["embeddings.token_type_embeddings.weight"][0]
        else:
            positions = positions[2:]  # it counts from after its padding token
        used = self.node("Slice", positions, np.zeros(1, np.int64), length)
        return self.add_and_normalise(words, used, "embeddings")

    def distance_bias(self, length: str, most_tokens: int) -> str:
        """What MPNet adds to each head's attention, for how far apart two tokens are."""
        if self.family == "bert":
            return ""
        offsets = np.arange(most_tokens) - np.arange(most_tokens)[:, None]
        distances = abs(offsets)
        # Sixteen buckets each way: one for each distance below 8, then two for each doubling.
        far = (2 * np.log2(distances.clip(8)) + 2).astype(int).clip(max=15)
        buckets = np.where(distances < 8, distances, far) + 16 * (offsets > 0)
        table = self.weights["encoder.relative_attention_bias.weight"][buckets].transpose(2, 0, 1)
        ends = self.node("Concat", length, length, axis=0)
        return self.node("Slice", table[None], np.zeros(2, np.int64), ends, np.array([2, 3]))

    def layer(self, states: str, bias: str, name: str) -> str:
        *inputs, output, norm = (
            f"{name}.attention.{part}".rstrip(".") for part in ATTENTION_PARTS[self.family]
        )
        heads = self.dense(states, *inputs)
        mixed = self.node(
            "MultiHeadAttention", *heads, "", "", bias, domain=FUSED, num_heads=self.heads
        )
        states = self.add_and_normalise(states, self.dense(mixed, output)[0], norm)
        inner = self.node("Gelu", *self.dense(states, f"{name}.intermediate.dense"), domain=FUSED)
        [outer] = self.dense(inner, f"{name}.output.dense")
        return self.add_and_normalise(states, outer, f"{name}.output")

    def dense(self, states: str, *names: str) -> list[str]:
        """One product for each name. Each token is scaled by its own largest number, as a few
        tokens have huge ones, which would leave the others only a level or two of int8."""
        largest = self.node("ReduceMax", self.node("Abs", states), axes=[-1])
        scaled = self.node("Div", states, largest)
        results = []
        for name in names:
            weights = self.weights[f"{name}.weight"]
            # A huge weight would round the rest of its row to nothing, which ruins some words'
            # vectors. So the few inputs that have one are multiplied exactly.
            peaks = abs(weights).max(axis=0)
            is_exact = peaks > OUTLIER * np.median(peaks)
            matrix, scales = quantised(weights * ~is_exact, WEIGHT_RANGE)
            product = self.node("DynamicQuantizeMatMul", scaled, matrix.T, scales, domain=FUSED)
            product = self.node("Mul", product, largest)
            if is_exact.any():
                inputs = self.node("Gather", states, np.flatnonzero(is_exact), axis=-1)
                exact = self.node("MatMul", inputs, weights.T[is_exact])
                product = self.node("Add", product, exact)
            results.append(self.node("Add", product, self.weights[f"{name}.bias"]))
        return results

    def add_and_normalise(self, states: str, addend: str, name: str) -> str:
        return self.node(
            "LayerNormalization",
            self.node("Add", states, addend),
            self.weights[f"{name}.LayerNorm.weight"],
            self.weights[f"{name}.LayerNorm.bias"],
            epsilon=self.epsilon,
        )
