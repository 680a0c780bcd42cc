"""A piece's vector is the sum of its own, those of the runs of letters in it and, in the source,
those of its likely translations.

So a rare piece learns from all that are spelled like it or mean the same. The sums are worked out
for good when the model is exported, and cost nothing afterwards.
"""

from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from wordkin.translation.training.alignment import Aligner

_RUN_LENGTHS = (2, 3, 4, 5)
_FEWEST_PIECES = 3  # that share a run


class Embeddings(nn.Module):
    def __init__(
        self, source: Sequence[str], target: Sequence[str], width: int, aligner: Aligner | None
    ) -> None:
        super().__init__()
        self._sizes = [len(source), len(target)]
        self.spelled = _Spelled([*source, *target], width)
        none = torch.zeros(0, 1, dtype=torch.long), torch.zeros(0, 1)
        translations, shares = aligner.translations() if aligner else none
        unaligned = 0, 0, 0, len(source) - len(translations)
        self.translations = nn.Buffer(functional.pad(translations, unaligned))
        self.shares = nn.Buffer(functional.pad(shares, unaligned))

    def forward(self) -> tuple[Tensor, Tensor]:
        """A table for the source and one for the target, with a row for each piece."""
        source, target = self.spelled().split(self._sizes)
        meanings = functional.embedding_bag(
            self.translations, target, mode="sum", per_sample_weights=self.shares
        )
        return source + meanings, target


class _Spelled(nn.Module):
    def __init__(self, pieces: Sequence[str], width: int) -> None:
        super().__init__()
        runs = {piece: _runs(piece) for piece in pieces}
        counts = Counter(run for each in runs.values() for run in each)
        rows: dict[tuple[str, str], int] = {}
        parts: list[int] = []
        shares, starts = [], []
        for piece in pieces:
            shared = [("run", run) for run in runs[piece] if counts[run] >= _FEWEST_PIECES]
            starts.append(len(parts))
            parts += [rows.setdefault(key, len(rows)) for key in [("piece", piece), *shared]]
            shares += [1.0] + [len(shared) ** -0.5 for _ in shared]
        self.vectors = nn.Parameter(torch.randn(len(rows), width) * width**-0.5 / 2)
        self.parts = nn.Buffer(torch.tensor(parts), persistent=False)
        self.shares = nn.Buffer(torch.tensor(shares), persistent=False)
        self.starts = nn.Buffer(torch.tensor(starts), persistent=False)

    def forward(self) -> Tensor:
        return functional.embedding_bag(
            self.parts, self.vectors, self.starts, mode="sum", per_sample_weights=self.shares
        )


def _runs(piece: str) -> list[str]:
    if piece.startswith("<"):  # a mark or a byte, whose name says nothing
        return []
    runs = {piece[at : at + n] for n in _RUN_LENGTHS for at in range(len(piece) - n + 1)}
    return sorted(runs - {piece})
