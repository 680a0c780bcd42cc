"""A project's segmenter, as the command line and the Python API use it."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from wordkin.corpus.blocks import in_blocks
from wordkin.corpus.segmented import Morphs
from wordkin.errors import WordkinError
from wordkin.files import as_paths
from wordkin.lexicon.entries import Dictionary
from wordkin.models.folders import Card, ModelFolder
from wordkin.orthography import Orthography
from wordkin.progress import Progress, silent
from wordkin.segmentation.results import SegmentedLine, SegmentedWord

# Numeric libraries are loaded only once there is a model to train or run.
if TYPE_CHECKING:
    from wordkin.segmentation.labelling import WordToLabel
    from wordkin.segmentation.segmenter import Segmenter

log = logging.getLogger(__name__)

STALE = (
    "The segmenter is stale: it learned from a headword that has since been restricted or "
    "removed. Train it again before you share it."
)
_LABELLED_WORDS = "labelled-words.json"
_HEADWORDS = "headwords.json"


class Segmentation:
    """Restricted entries that `dictionary` gives are kept out, even where a file has the word.

    Every training also learns the words that `reviewed` gives.
    """

    def __init__(
        self,
        models_folder: Path,
        orthography: Callable[[], Orthography],
        dictionary: Callable[[], Dictionary],
        reviewed: Callable[[], Sequence[Morphs]] = tuple,
    ) -> None:
        self._folder = ModelFolder(models_folder / "segmenter")
        self._orthography = orthography
        self._dictionary = dictionary
        self._reviewed = reviewed
        self._loaded: tuple[str, Segmenter] | None = None

    def exists(self) -> bool:
        return self._folder.exists()

    def card(self) -> Card:
        if not self.exists():
            raise WordkinError(
                f"There is no segmenter in {self._folder.path.parents[1].absolute()}. Make one "
                "with `wordkin segment train`, or name another project with -p."
            )
        return self._folder.card()

    def train(
        self,
        *files: str | Path,
        machine_labelled: Sequence[str | Path] = (),
        dev: Sequence[str | Path] = (),
        text: Sequence[str | Path] = (),
        method: str | None = None,
        epochs: int | None = None,
        seed: int = 0,
        encoding: str = "",
        progress: Progress = silent,
    ) -> Card:
        """Learn from segmented words, raw text or the headwords, and replace the model."""
        from wordkin.segmentation.material import Files, Material
        from wordkin.segmentation.training import check_method, choose_method, train

        method = check_method(method) if method else None
        paths = as_paths(files), as_paths(machine_labelled), as_paths(dev), as_paths(text)
        given = Files(*paths, encoding, self._reviewed())
        dictionary = self._dictionary()
        material = Material(given, self._orthography().alphabet, dictionary)
        method = choose_method(material, method, self.card() if self.exists() else None)
        outcome = train(material, method, dictionary.about.terms, epochs, seed, progress)

        def write(folder: Path) -> None:
            outcome.segmenter.save(folder)
            _write_words(folder / _LABELLED_WORDS, outcome.labelled_words)
            _write_words(folder / _HEADWORDS, outcome.headwords)

        return self._folder.save(outcome.card, write)

    def segment_word(self, word: str, alternatives: int = 0) -> SegmentedWord:
        return self.segmenter().segment_sentences([[word]], alternatives)[0][0]

    def segment_lines(
        self, lines: Iterable[str], alternatives: int = 0, *, quick: bool = False
    ) -> Iterator[SegmentedLine]:
        """Any number of lines, in constant memory. It reads ahead, as that is much faster."""
        blocks = in_blocks(lines)
        return chain.from_iterable(self.segment_blocks(blocks, alternatives, quick=quick))

    def segment_blocks(
        self, blocks: Iterable[Sequence[str]], alternatives: int = 0, *, quick: bool = False
    ) -> Iterator[list[SegmentedLine]]:
        """Answer each block of lines before reading the next. `quick` skips the networks."""
        if self.is_stale():
            log.warning(STALE)
        segmenter = self.segmenter().quicker() if quick else self.segmenter()
        return segmenter.segment_blocks(blocks, alternatives)

    def worth_labelling(
        self,
        *files: str | Path,
        limit: int = 50,
        encoding: str = "",
        text: str = "",
        leave_out: Iterable[str] = (),
    ) -> "list[WordToLabel]":
        """The words of these files or this text, or else the headwords, most worth labelling."""
        from wordkin.formats.text import read_text
        from wordkin.segmentation.labelling import count_words, worth_labelling

        segmenter = self.segmenter()
        texts = [read_text(path, encoding) for path in as_paths(files)] + ([text] if text else [])
        counts = count_words(texts, self._dictionary(), segmenter.spelling)
        for word in chain(leave_out, map("".join, self._reviewed())):
            del counts[word]
        return worth_labelling(segmenter, counts, limit)

    def is_stale(self) -> bool:
        """Whether it learned from a word that the dictionary no longer lets the public see."""
        from wordkin.segmentation.headwords import headword_keys

        public, restricted = headword_keys(self._dictionary(), self.segmenter().spelling)
        withdrawn = self._words(_HEADWORDS) - public
        return bool(withdrawn or (restricted and restricted & self.labelled_words()))

    def labelled_words(self) -> set[str]:
        """The keys of the words whose cuts it was taught."""
        return self._words(_LABELLED_WORDS)

    def segmenter(self) -> "Segmenter":
        """The newest model, which is loaded once."""
        from wordkin.segmentation.segmenter import Segmenter

        card = self.card()
        if self._loaded is None or self._loaded[0] != card.files:
            with self._folder.reading(card) as files:
                self._loaded = card.files, Segmenter.load(files, card.method)
        return self._loaded[1]

    def _words(self, name: str) -> set[str]:
        with self._folder.reading(self.card()) as files:
            return msgspec.json.decode((files / name).read_bytes(), type=set[str])


def _write_words(path: Path, words: set[str]) -> None:
    path.write_bytes(msgspec.json.encode(sorted(words)))
