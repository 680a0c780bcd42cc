"""A project's texts, and the real sentences in which an entry's word occurs."""

import threading
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from wordkin.errors import WordkinError
from wordkin.files import replacing
from wordkin.folder import Folder
from wordkin.formats.languages import language_code
from wordkin.formats.text import read_text
from wordkin.lexicon.entries import Entry
from wordkin.orthography import Orthography
from wordkin.reading.concordance import Concordance, Passage
from wordkin.reading.results import Sentence, TextFile

if TYPE_CHECKING:
    from wordkin.translation.memory import Memory

SUFFIX = ".txt"


class Texts:
    """Plain UTF-8 files in the folder `texts`, which people may also put there themselves."""

    def __init__(self, folder: Folder, memory: "Memory") -> None:
        self._folder = folder
        self._path = folder.path / "texts"
        self._memory = memory
        self._lock = threading.Lock()
        self._indexed: tuple[object, Concordance] | None = None

    def add(self, file: str | Path, encoding: str = "") -> TextFile:
        """Keep a copy of a text file, under its name without the extension."""
        path = Path(file)
        text = read_text(path, encoding)
        if not text.strip():
            raise WordkinError(f"{path} is empty. Choose a file that has some text.")
        with self._folder.locked():
            kept = self._find(path.stem)
            if kept and read_text(kept) != text:
                raise WordkinError(
                    f"The project already has another text called {kept.stem}. Rename {path}, or "
                    "first remove that one with `wordkin texts remove`."
                )
            with replacing(kept or self._path / (path.stem.lstrip(".") + SUFFIX)) as scratch:
                scratch.write_bytes(text.encode())
        return TextFile(path.stem, len(text.split()))

    def files(self) -> list[TextFile]:
        return [TextFile(path.stem, len(read_text(path).split())) for path in self._paths()]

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
        from wordkin.corpus.sentences import split_sentences

        for direction in self._memory.directions():
            codes, source = list(map(language_code, direction)), f"Translations, {direction}"
            if language_code(language) in codes:
                side = codes.index(language_code(language))
                for pair in self._memory.pairs(direction):
                    yield Passage(pair[side], source, pair[1 - side])
        for path in self._paths():
            for line in read_text(path).splitlines():
                yield from (Passage(sentence, path.stem) for sentence in split_sentences(line))

    def _paths(self) -> list[Path]:
        found = self._path.glob("[!.]*")
        return sorted(path for path in found if path.suffix.lower() == SUFFIX and path.is_file())

    def _find(self, name: str) -> Path | None:
        return next((p for p in self._paths() if p.stem.casefold() == name.casefold()), None)
