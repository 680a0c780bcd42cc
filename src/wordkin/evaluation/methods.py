"""The methods that an experiment compares, and the senses on which all of them can be tried."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordkin.arrays import Mask
from wordkin.encoders.paper import Representation, load_representation
from wordkin.encoders.vectors import Vectors
from wordkin.learning.senses import Senses
from wordkin.progress import Progress

DEFAULT = "default"


class Methods(NamedTuple):
    default: bool  # whether wordkin's own is among them
    papers: list[Representation]

    @classmethod
    def named(cls, names: Sequence[str] | None) -> "Methods":
        names = list(dict.fromkeys(names or [DEFAULT]))
        return cls(DEFAULT in names, [load_representation(n) for n in names if n != DEFAULT])

    def encode(self, senses: Senses, progress: Progress) -> tuple[Mask, dict[str, Vectors]]:
        """The senses in whose definitions every model knows a word, and the paper's vectors."""
        definitions = [word.sense.definition for word in senses.words]
        vectors = {each.name: each.encode(definitions, progress) for each in self.papers}
        known = (each.any(axis=1) for each in vectors.values())
        return np.logical_and.reduce([senses.defined, *known]), vectors
