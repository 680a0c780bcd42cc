"""A project's texts, and the real sentences in which an entry's word occurs."""

import logging
import threading
from collections.abc import Iterator
from pathlib import Path

from wordkin.corpus.pairs import Direction
from wordkin.corpus.sentences import split_sentences
from wordkin.errors import WordkinError
from wordkin.files import replacing
from wordkin.folder import Folder
from wordkin.formats.languages import CODES, language_key
from wordkin.formats.limits import check_size
from wordkin.lexicon.entries import Entry
from wordkin.orthography import Orthography
from wordkin.reading.concordance import Concordance, Passage
from wordkin.reading.results import Sentence, TextFile
from wordkin.translation.memory import Memory

log = logging.getLogger(__name__)

SUFFIX = ".txt"


class Texts:
    """Plain UTF-8 files in the folder `texts`, which people may also put there themselves."""

    def __init__(self, folder: Folder, memory: Memory) -> None:
        self._folder = folder
        self._path = folder.path / "texts"
        self._memory = memory
        self._lock = threading.Lock()
        self._indexed: tuple[object, Concordance] | None = None

    def add(self, file: str | Path, encoding: str = "") -> TextFile:
        """Keep a copy of a text file, under its name without the extension."""
        path = Path(file)
        name, text = path.stem.lstrip("."), _read(path, encoding)
        if not text.strip():
            raise WordkinError(f"{path} is empty. Choose a file that has some text.")
        with self._folder.locked():
            kept = self._find(name)
            if kept and _read(kept) != text:
                raise WordkinError(
                    f"The project already has another text called {kept.stem}. Rename {path}, or "
                    "first remove that one with `wordkin texts remove`."
                )
            with replacing(kept or self._path / (name + SUFFIX)) as scratch:
                scratch.write_text(text, "utf-8")
        return TextFile(name, len(text.split()))

    def files(self) -> list[TextFile]:
        return [TextFile(name, len(text.split())) for name, text in self._texts()]

    def remove(self, name: str) -> None:
        path = self._find(name) or self._find(name.removesuffix(SUFFIX))
        if not path:
            raise WordkinError(f"There is no text called {name}. `wordkin texts list` names them.")
        path.unlink()

    def sentences_with(
        self,
        entry: Entry,
        orthography: Orthography,
        language: str,
        limit: int = 5,
        hidden: frozenset[str] = frozenset(),
    ) -> list[Sentence]:
        """Sentences that hold the headword or one of its forms, the easiest to read first.

        `language` is the dictionary's. For the public, give `hidden` from `restricted_keys`.
        """
        with self._lock:
            files = [(path, path.stat().st_size, path.stat().st_mtime_ns) for path in self._paths()]
            stamp = files, self._memory.stamp(), orthography.alphabet, language
            if self._indexed is None or self._indexed[0] != stamp:
                self._indexed = stamp, Concordance(self._passages(language), orthography)
            concordance = self._indexed[1]
        return concordance.find(entry, limit, hidden)

    def _passages(self, language: str) -> Iterator[Passage]:
        for given in self._memory.directions():
            for direction in given, given.reversed():
                if _is_from(direction, language):
                    for text, translation in self._memory.pairs(direction):
                        yield Passage(text, f"Translations, {direction}", translation)
        for name, text in self._texts():
            for line in text.splitlines():
                yield from (Passage(sentence, name) for sentence in split_sentences(line))

    def _texts(self) -> Iterator[tuple[str, str]]:
        for path in self._paths():
            try:
                yield path.stem, _read(path)
            except WordkinError as problem:  # one stray file must not take all sentences away
                log.warning("Left out: %s", problem)

    def _paths(self) -> list[Path]:
        found = self._path.glob("[!.]*")
        return sorted(path for path in found if path.suffix.lower() == SUFFIX and path.is_file())

    def _find(self, name: str) -> Path | None:
        return next((p for p in self._paths() if p.stem.casefold() == name.casefold()), None)


def _is_from(direction: Direction, language: str) -> bool:
    """Where the dictionary's language is not stated, it is the one that is not English or such."""
    source, target = map(language_key, direction)
    return source == language_key(language) if language else source not in CODES and target in CODES


def _read(path: Path, encoding: str = "") -> str:
    check_size(path)
    try:
        return path.read_text(encoding or "utf-8").removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise WordkinError(
            f"Cannot read {path} as {encoding or 'UTF-8'} text. Save it as plain text in UTF-8, "
            "or add it with its encoding named, as in --encoding cp1252."
        ) from error
