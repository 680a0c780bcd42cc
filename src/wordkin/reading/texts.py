"""A project's texts, and the real sentences in which an entry's word occurs."""

import logging
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from wordkin.corpus.pairs import Direction
from wordkin.corpus.sentences import split_sentences
from wordkin.errors import WordkinError
from wordkin.files import remove_leftovers, replacing
from wordkin.folder import Folder
from wordkin.formats.languages import CODES, language_key
from wordkin.formats.text import read_text
from wordkin.kept import stamp_of
from wordkin.lexicon.entries import Entry
from wordkin.orthography import Alphabet, Orthography
from wordkin.reading.concordance import Concordance, Passage
from wordkin.reading.results import Sentence, TextFile
from wordkin.translation.memory import Memory

log = logging.getLogger(__name__)

SUFFIX = ".txt"


class Texts:
    """Plain UTF-8 files in the folder `texts`, which people may also put there themselves.

    `restricted` gives the dictionary's `restricted_keys`.
    """

    def __init__(
        self, folder: Folder, memory: Memory, restricted: Callable[[], frozenset[str]]
    ) -> None:
        self._folder = folder
        self._memory = memory
        self._restricted = restricted
        self._lock = threading.Lock()
        self._indexed: tuple[Alphabet, Concordance] | None = None
        self._stamp: object = None

    def add(self, file: str | Path, encoding: str = "") -> TextFile:
        """Keep a copy of a text file, under its name without the extension."""
        path = Path(file)
        name, text = path.stem.lstrip("."), read_text(path, encoding)
        if not text.strip():
            raise WordkinError(f"{path} is empty. Choose a file that has some text.")
        with self._folder.locked():
            kept = self._find(name)
            if kept and read_text(kept).splitlines() != text.splitlines():
                raise WordkinError(
                    f"The project already has another text called {kept.stem}. Rename {path}, or "
                    "first remove that one with `wordkin texts remove`."
                )
            copy = kept or self._folder.texts / (name + SUFFIX)
            remove_leftovers(copy)
            with replacing(copy) as scratch:
                scratch.write_bytes(text.encode())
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
        hidden: frozenset[str] | None = None,
    ) -> list[Sentence]:
        """Sentences that hold the headword or one of its forms, the easiest to read first.

        `language` is the dictionary's. No sentence holds a restricted word, unless `hidden` is
        given in their place: an empty set hides nothing.
        """
        hidden = self._restricted() if hidden is None else hidden
        with self._lock:
            if not self._indexed or self._indexed[0] != orthography.alphabet:
                self._indexed, self._stamp = (orthography.alphabet, Concordance(orthography)), None
            concordance, paths = self._indexed[1], self._paths()
            stamp = paths, stamp_of(*paths), self._memory.stamp(), language
            if stamp != self._stamp:
                concordance.update(self._passages(language))
                self._stamp = stamp
            return concordance.find(entry, limit, hidden)

    def _passages(self, language: str) -> Iterator[Passage]:
        for given in self._memory.directions():
            for direction in given, given.reversed():
                if _is_from(direction, language):
                    source = f"Translations, {direction}"
                    for text, translation in self._memory.pairs(direction):
                        yield Passage(text, source, translation)
        for name, text in self._texts():
            for line in text.splitlines():
                yield from (Passage(sentence, name) for sentence in split_sentences(line))

    def _texts(self) -> Iterator[tuple[str, str]]:
        for path in self._paths():
            try:
                yield path.stem, read_text(path)
            except WordkinError as problem:  # one stray file must not take all sentences away
                log.warning("Left out: %s", problem)

    def _paths(self) -> list[Path]:
        found = self._folder.texts.glob("[!.]*")
        return sorted(path for path in found if path.suffix.lower() == SUFFIX and path.is_file())

    def _find(self, name: str) -> Path | None:
        return next((p for p in self._paths() if p.stem.casefold() == name.casefold()), None)


def _is_from(direction: Direction, language: str) -> bool:
    """Where the dictionary's language is not stated, it is the one that is not English or such."""
    source, target = map(language_key, direction)
    return source == language_key(language) if language else source not in CODES and target in CODES
