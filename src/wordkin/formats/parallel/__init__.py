"""Files of sentences with their translations."""

from wordkin.formats.parallel.reading import read_pairs
from wordkin.formats.parallel.tmx import write_tmx

__all__ = ["read_pairs", "write_tmx"]
