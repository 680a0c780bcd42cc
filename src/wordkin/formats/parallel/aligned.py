"""Two text files, in which each line translates the same line of the other."""

from pathlib import Path

from wordkin.corpus.pairs import Direction, Pair
from wordkin.errors import WordkinError, plural
from wordkin.formats.languages import language_key
from wordkin.formats.text import read_text


def read_aligned(source: Path, target: Path, languages: Direction, encoding: str) -> list[Pair]:
    if source.samefile(target):
        raise WordkinError(f"{source} is given twice. Give it once, and then its translation.")
    if _names(source, languages.target) and _names(target, languages.source):
        raise WordkinError(
            f"By their names, {source.name} and {target.name} are the wrong way round for "
            f"translating from {languages.source} to {languages.target}. Swap them, or the pair."
        )
    sources, targets = _lines(source, encoding), _lines(target, encoding)
    counts = _filled(sources), _filled(targets)
    # Blank lines at the end are slack, unless they stand for the last translations.
    if counts[0] != counts[1] and len(sources) != len(targets):
        raise WordkinError(
            f"{source} has {plural(counts[0], 'line')}, but {target} has {counts[1]:,}. "
            "Each line must translate the same line of the other file: find where they part, and "
            "correct it."
        )
    return list(map(Pair, sources[: max(counts)], targets[: max(counts)]))


def _names(path: Path, language: str) -> bool:
    """Whether a file is named like `train.en`, `train.en.txt` or `English.txt`."""
    name = path.name.lower().removesuffix(".txt")
    return language_key(name.rpartition(".")[2]) == language


def _lines(path: Path, encoding: str) -> list[str]:
    """A form feed, a Unicode separator or a stray carriage return must not shift the lines."""
    text = read_text(path, encoding)
    end = "\n" if "\n" in text.rstrip() or "\r" not in text.rstrip() else "\r"
    lines = text.split(end)
    if not lines[-1]:
        lines.pop()
    return [line.strip() for line in lines]


def _filled(lines: list[str]) -> int:
    """The number of the last line that has text."""
    return next((number for number in range(len(lines), 0, -1) if lines[number - 1]), 0)
