"""The network's size and its schedule, from the data, the computer and the time."""

import math

from msgspec import Struct
from msgspec.structs import replace

from wordkin.translation.options import Options
from wordkin.translation.training.batches import BatchSize

# The rules below were fitted at about these sizes, and scale from them by powers.
_OPERATIONS = 1e13  # two minutes of one core, at its best speed
_PIECES = 1.7e6  # the target side of 90,000 sentences
_LETTERS_IN_PIECE = 4
_EFFICIENCY = 0.5  # the share of its best speed that a computer keeps up in training
_CPU_BATCH = 600  # pieces, which about fill a core's cache
_LARGEST_VOCABULARY = 16_000  # which keeps the aligner's table under a gigabyte
MOST_EPOCHS = 100


class Shape(Struct, frozen=True):
    width: int
    heads: int
    feed_forward: int
    encoder_layers: int
    decoder_layers: int
    dropout: float

    def weights(self, vocabulary: int) -> int:
        """About how many of them work on each piece."""
        layer = 4 * self.width**2 + 3 * self.width * self.feed_forward
        layers = (self.encoder_layers + self.decoder_layers) * layer
        return layers + self.decoder_layers * 4 * self.width**2 + vocabulary // 2 * self.width


class Plan(Struct, frozen=True, kw_only=True):
    shape: Shape
    vocabularies: tuple[int, int]  # how much of the joint one the source and the target use
    batch: BatchSize
    batches_per_step: int
    rate: float  # Adam's
    matrix_rate: float = 0  # Muon's; with none, Adam does all
    weight_decay: float = 0
    cooling: float = 0  # the last share of the training, over which the rates fall to nothing
    epochs: int
    doubted: float = 0  # the share of the pairs that are learned from less often
    check_steps: int = 0  # with none, checks follow the clock
    patience: int = 0  # how many checks without a lower loss end the training
    seed: int = 0


# Le and Sadat's Table 2. They give no dropout and no patience, so those are the usual ones.
PAPERS_PLAN = Plan(
    shape=Shape(512, 8, 2048, 6, 6, 0.1),
    vocabularies=(30_000, 30_000),
    batch=BatchSize(pieces=8000, sentences=32),
    batches_per_step=1,
    rate=0.0003,
    epochs=50,
    check_steps=5000,
    patience=10,
)


class Means(Struct, frozen=True):
    operations: float  # that the computer could do in the time
    workers: int  # in all processes
    is_gpu: bool


def make_plan(options: Options, letters: int, means: Means) -> Plan:
    """`letters` is the length of the training text, as the mean of its two sides."""
    if options.preset == "paper":
        share = math.ceil(PAPERS_PLAN.batch.sentences / means.workers)
        batch = PAPERS_PLAN.batch._replace(sentences=share)
        return replace(PAPERS_PLAN, batch=batch, batches_per_step=means.workers, seed=options.seed)
    pieces = letters / _LETTERS_IN_PIECE
    time, data = means.operations / _OPERATIONS, pieces / _PIECES
    shape = _shape(min(76 * time**0.22, 256 * data**0.25))
    # A source's piece costs next to nothing, but each of the target's is weighed at every step.
    source = round(min(4 * math.sqrt(letters), 100 * shape.width, _LARGEST_VOCABULARY))
    target = min(round(2 * math.sqrt(letters)), 40 * shape.width, source)
    epochs = min(means.operations * _EFFICIENCY / (6 * shape.weights(target) * pieces), MOST_EPOCHS)
    # The more often a sentence comes round, the more it must be kept from being learned by heart.
    dropout = min(max(0.1 * math.log2(epochs / 4), 0), 0.3)
    step = max(min(1200 * time**0.25, pieces / 40), 256)
    each_worker = 1 if means.is_gpu else max(round(step / means.workers / _CPU_BATCH), 1)
    batches = means.workers * each_worker
    return Plan(
        shape=replace(shape, dropout=round(dropout, 2)),
        vocabularies=(source, target),
        batch=BatchSize(round(step / batches)),
        batches_per_step=batches,
        rate=0.02 * (96 / shape.width) ** 0.5,
        matrix_rate=0.02 * (96 / shape.width) ** 0.5,
        weight_decay=0.03,
        cooling=0.7,
        epochs=MOST_EPOCHS,
        # Close translations teach fastest, but with time to spare the others have their use.
        doubted=min(0.6 / math.sqrt(epochs), 0.6),
        seed=options.seed,
    )


def _shape(wanted_width: float) -> Shape:
    width = min(max(round(wanted_width / 32) * 32, 64), 512)
    heads = 2 if width < 128 else 4 if width < 320 else 8
    encoder_layers, decoder_layers = (3, 2) if width < 192 else (4, 2) if width < 320 else (6, 3)
    return Shape(width, heads, 2 * width, encoder_layers, decoder_layers, 0)
