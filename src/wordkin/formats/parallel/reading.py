"""Choosing the reader for one or two files."""

from collections.abc import Sequence
from pathlib import Path

from wordkin.corpus.pairs import Direction, Pair
from wordkin.errors import WordkinError
from wordkin.formats.languages import language_keys
from wordkin.formats.limits import check_size
from wordkin.formats.parallel.aligned import read_aligned
from wordkin.formats.parallel.table import read_table
from wordkin.formats.parallel.tmx import tmx_units
from wordkin.formats.parallel.units import pairs_of
from wordkin.formats.parallel.xliff import xliff_units
from wordkin.formats.rows import TABLE_SUFFIXES
from wordkin.formats.safe_xml import read_xml

_XML_SUFFIXES = (".tmx", ".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".xml")
_NOT_LINES = {*_XML_SUFFIXES, *TABLE_SUFFIXES, ".docx", ".doc", ".pdf", ".srt"} - {".txt"}
_REMEDY = (
    "Give two text files with a sentence a line, or one table (.csv, .tsv, .xlsx), TMX or XLIFF "
    "file that has both languages."
)


def read_pairs(files: Sequence[Path], direction: Direction, encoding: str = "") -> list[Pair]:
    """People's translations, from two aligned files or one table, TMX or XLIFF file.

    Pairs with an empty side are among them, so that cleaning can count them.
    """
    languages = language_keys(direction)
    for path in files:
        check_size(path)
    if len(files) == 1:
        pairs = _read_one(files[0], languages, encoding)
    elif len(files) == 2 and not any(path.suffix.lower() in _NOT_LINES for path in files):
        pairs = read_aligned(files[0], files[1], languages, encoding)
    else:
        raise WordkinError(f"Cannot pair the sentences of {_names(files)}. {_REMEDY}")
    if not pairs:
        raise WordkinError(f"There are no translations by people in {_names(files)}. {_REMEDY}")
    return pairs


def _read_one(path: Path, languages: Direction, encoding: str) -> list[Pair]:
    suffix = path.suffix.lower()
    if suffix in TABLE_SUFFIXES:
        return read_table(path, languages, encoding)
    if suffix not in _XML_SUFFIXES:
        raise WordkinError(f"{path} is not a table, TMX or XLIFF file. {_REMEDY}")
    root = read_xml(path)
    for tag, read_units in (("tmx", tmx_units), ("xliff", xliff_units)):
        if str(root.tag).rpartition("}")[2] == tag:
            return pairs_of(read_units(root), languages, path)
    raise WordkinError(f"{path} is XML, but neither TMX nor XLIFF. Export it as one of those.")


def _names(files: Sequence[Path]) -> str:
    return " and ".join(map(str, files)) or "no file"
