"""Which pieces translate which, by IBM model 1.

It takes seconds to learn what would take the network minutes. So it gives the source's pieces
their first meanings, picks the pairs to learn most from, and shows the network where to look.
"""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from wordkin.translation.training.batches import PADDING, Batch, BatchSize, Corpus

_ROUNDS = 4
_UNEXPLAINED = 0.25  # bounds what one piece with no origin can cost its sentence
_TRANSLATIONS = 8
_MOST_BATCHES = 500
_BATCH = BatchSize(4000)
_DOUBT = 5  # added to each source piece's count, or a rare one would claim all of its sentence


class Aligner:
    def __init__(self, corpus: Corpus, sizes: tuple[int, int], device: torch.device) -> None:
        self._chances = torch.ones(sizes, device=device)  # of each target piece, given a source's
        batches = [corpus.batch(rows, device) for rows in corpus.epoch(_BATCH)[:_MOST_BATCHES]]
        counts = torch.empty_like(self._chances)
        for _ in range(_ROUNDS):
            counts.zero_()
            for batch in batches:
                counts.view(-1).index_add_(0, self._cells(batch).flatten(), self(batch).flatten())
            torch.div(counts, counts.sum(1, keepdim=True) + _DOUBT, out=self._chances)

    def __call__(self, batch: Batch) -> Tensor:
        """For each target piece, how likely each source piece is to be its origin."""
        links = self._links(batch)
        return links * ((batch.target != PADDING) / (links.sum(-1) + 1e-12))[:, :, None]

    def translations(self) -> tuple[Tensor, Tensor]:
        """Each source piece's likeliest target pieces, and a weight for each."""
        chances, pieces = self._chances.topk(min(_TRANSLATIONS, self._chances.shape[1]))
        return pieces.cpu(), (chances / chances.sum(1, keepdim=True).clamp(min=0.3)).cpu()

    def closeness(self, corpus: Corpus) -> NDArray[np.float32]:
        """How well each pair's source explains its target. Free and misaligned ones come low."""
        device = self._chances.device
        counts = np.bincount(corpus.target.numbers, minlength=self._chances.shape[1]) + 1
        by_chance = torch.from_numpy(counts / counts.sum()).float().to(device)
        scores = np.zeros(corpus.size, np.float32)
        for rows in corpus.epoch(_BATCH):
            batch = corpus.batch(rows, device)
            explained = self._links(batch).sum(-1) / (batch.source != PADDING).sum(1, keepdim=True)
            gains = (_UNEXPLAINED + explained / by_chance[batch.target]).log()
            scores[rows] = gains.where(batch.target != PADDING, torch.nan).nanmean(1).cpu().numpy()
        return scores

    def _links(self, batch: Batch) -> Tensor:
        return self._chances.take(self._cells(batch)) * (batch.source != PADDING)[:, None]

    def _cells(self, batch: Batch) -> Tensor:
        source, target = batch.source.clamp(min=0), batch.target.clamp(min=0)
        return source[:, None] * self._chances.shape[1] + target[:, :, None]
