"""All that search works out from the dictionary, in one file that can always be made again."""

import zlib
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from wordkin.arrays import Mask, Rows
from wordkin.orthography import Alphabet, Orthography
from wordkin.search.meanings import MeaningIndex
from wordkin.search.terms import Terms
from wordkin.search.words import WordIndex

# Raise it when the index's content changes, and users' indexes are made again.
INDEX_VERSION = 2


class Recipe(msgspec.Struct, frozen=True):
    """What an index is made from. While this holds, the index is up to date."""

    index_version: int
    dictionary_created: str
    language: str
    definition_language: str
    stated_alphabet: Alphabet
    encoder: str


class Index(msgspec.Struct, dict=True):
    """Entries are known here by their positions, and senses by their rows in `meanings`."""

    recipe: Recipe
    alphabet: Alphabet
    entry_ids: Rows
    public_entries: Mask
    sense_entries: Rows
    sense_numbers: Rows  # within the entry
    public_senses: Mask
    words: WordIndex
    meanings: MeaningIndex
    everyday_stems: frozenset[str]
    irregular_forms: dict[str, str]

    @cached_property
    def orthography(self) -> Orthography:
        return Orthography(self.alphabet)

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.recipe.definition_language, self.irregular_forms)


def write_index(index: Index, path: Path) -> None:
    body = msgspec.msgpack.encode(index, enc_hook=_pack_array)
    with path.open("wb") as file:
        file.writelines([zlib.crc32(body).to_bytes(4), body])


def read_index(path: Path) -> Index | None:
    """None if the file is missing, damaged or of another layout."""
    try:
        content = memoryview(path.read_bytes())
        if zlib.crc32(content[4:]).to_bytes(4) != content[:4]:
            return None
        return msgspec.msgpack.decode(content[4:], type=Index, dec_hook=_unpack_array)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def _pack_array(array: NDArray[Any]) -> object:
    return array.dtype.str, array.shape, array.ravel().data


def _unpack_array(kind: type, packed: tuple[str, list[int], bytes]) -> NDArray[Any]:
    dtype, shape, content = packed
    return np.frombuffer(content, np.dtype(dtype)).reshape(shape)
