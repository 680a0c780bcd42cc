"""The network that wordkin trains from nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from ctranslate2 import specs
from torch import Tensor, nn
from torch.nn import functional

from wordkin.translation.training.alignment import Aligner
from wordkin.translation.training.batches import PADDING, Batch, Corpus
from wordkin.translation.training.embeddings import Embeddings
from wordkin.translation.training.learner import Learner, loss_gradient
from wordkin.translation.training.plan import Plan
from wordkin.translation.training.stacks import Decoder, Encoder
from wordkin.translation.training.vocabulary import SPECIAL_PIECES, START

if TYPE_CHECKING:
    from wordkin.translation.training.bert import BertEncoder

MASKED_SHARE = 0.15
_START = SPECIAL_PIECES.index(START)  # no source has it, so it serves as the mask too
_GUIDANCE, _GUIDED_UNTIL = 0.5, 0.6


class Transformer(Learner):
    def __init__(
        self,
        plan: Plan,
        pieces: tuple[list[str], list[str]],
        corpus: Corpus,
        aligner: Aligner | None = None,
        bert: "BertEncoder | None" = None,
    ) -> None:
        super().__init__()
        self._pieces, self._aligner = pieces, aligner
        self._tables: list[Tensor] = []
        self.embeddings = Embeddings(
            [] if bert else pieces[0], pieces[1], plan.shape.width, aligner
        )
        self.encoder = bert or Encoder(plan.shape)
        self.decoder = Decoder(plan.shape, self.encoder.width)
        # It starts out knowing how common each piece is.
        counts = np.bincount(corpus.target.numbers, minlength=len(pieces[1])) + 0.1
        self.bias = nn.Parameter(torch.from_numpy(counts / counts.max()).log().float())

    @contextmanager
    def step(self) -> Iterator[None]:
        """The tables are summed once for all of a step's batches."""
        tables = self.embeddings()
        self._tables = [table.detach().requires_grad_() for table in tables]
        yield
        used = [at for at, table in enumerate(self._tables) if table.grad is not None]
        torch.autograd.backward([tables[at] for at in used], [self._tables[at].grad for at in used])

    def forward(self, batch: Batch) -> Tensor:
        return self._scores_and_looks(batch)[0]

    def learn(self, batch: Batch, done: float) -> None:
        scores, looks = self._scores_and_looks(batch)
        outputs, gradients = [scores], [loss_gradient(scores, batch.labels)]
        if self._aligner and done < _GUIDED_UNTIL:
            hidden = (batch.source == PADDING)[:, None]
            outputs.append(looks.float().masked_fill(hidden, -1e4).log_softmax(-1))
            gradients.append(self._aligner(batch) * -_GUIDANCE * (1 - done / _GUIDED_UNTIL))
        torch.autograd.backward(outputs, gradients)

    def learn_masked(self, batch: Batch, done: float) -> None:
        """Teach the encoder to restore pieces of the source that are hidden or changed, as BERT
        was taught."""
        source, table = batch.source, self._tables[0]
        chosen = (torch.rand(source.shape, device=source.device) < MASKED_SHARE) & (source > _START)
        luck = torch.rand(source.shape, device=source.device)
        spoiled = torch.where(luck < 0.1, torch.randint_like(source, len(table)), _START)
        states = self.encoder(torch.where(chosen & (luck < 0.9), spoiled, source), table)
        scores = functional.linear(states[chosen], table)
        torch.autograd.backward(scores, loss_gradient(scores, source[chosen]))

    def matrices(self) -> list[nn.Parameter]:
        own = [stack for stack in self.children() if isinstance(stack, Encoder | Decoder)]
        return [weights for stack in own for weights in stack.parameters() if weights.ndim == 2]

    def pretrained(self) -> list[nn.Parameter]:
        return [] if isinstance(self.encoder, Encoder) else list(self.encoder.parameters())

    def specification(self) -> Any:
        source, target = self.embeddings()
        spec = specs.TransformerSpec(
            self.encoder.specification(source), self.decoder.specification(target, self.bias)
        )
        spec.register_source_vocabulary(self._pieces[0])
        spec.register_target_vocabulary(self._pieces[1])
        return spec

    def _scores_and_looks(self, batch: Batch) -> tuple[Tensor, Tensor]:
        source_table, target_table = self._tables
        source = self.encoder(batch.source, source_table)
        earlier = functional.pad(batch.target[:, :-1], (1, 0), value=_START)
        states, looks = self.decoder(earlier, target_table, source, batch.source != PADDING)
        return functional.linear(states[batch.target != PADDING], target_table, self.bias), looks
