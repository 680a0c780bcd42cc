"""Gathering what a segmenter is to learn from."""

import logging
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from wordkin.corpus.segmented import LONGEST_WORD, Morphs, Sentence, spell, usual_morphs
from wordkin.errors import WordkinError
from wordkin.formats.segmented import SegmentedFile, fit_to_spelling, read_analyses
from wordkin.formats.text import read_text
from wordkin.lexicon.entries import Dictionary
from wordkin.models.folders import Source
from wordkin.orthography import Alphabet, Orthography
from wordkin.segmentation.headwords import headword_keys
from wordkin.segmentation.model import Lesson, held_out_count
from wordkin.segmentation.spelling import Spelling, complete_alphabet

log = logging.getLogger(__name__)

LABELLED = "labelled words"
MACHINE_LABELLED = "machine-labelled words"
RAW_TEXT = "words of raw text"
REVIEWED = "reviewed words"
LEAST_SENTENCES = 20  # with fewer, one is too much to set aside, so they are taken as words
SAMPLE_WORDS = 5000  # enough to tell the script by


@dataclass(frozen=True)
class Files:
    labelled: Sequence[Path] = ()
    machine: Sequence[Path] = ()
    dev: Sequence[Path] = ()
    text: Sequence[Path] = ()
    encoding: str = ""
    reviewed: Sequence[Morphs] = ()  # accepted or corrected by a person; they overrule the files


class Material:
    """The words of the files and the dictionary, as keys, less any restricted headwords."""

    def __init__(self, files: Files, alphabet: Alphabet, dictionary: Dictionary) -> None:
        paths = chain(files.labelled, files.machine, files.dev)
        analyses = {path: read_analyses(path, files.encoding) for path in paths}
        texts = {path: read_text(path, files.encoding) for path in files.text}
        sample = [each.word for file in analyses.values() for words in file for each in words]
        sample = sample or list(map(spell, files.reviewed))
        sample = sample or [word for text in texts.values() for word in text[:100_000].split()]
        alphabet = complete_alphabet(alphabet, sample[:SAMPLE_WORDS])

        to_roman = Orthography(alphabet).to_roman
        read = {path: fit_to_spelling(path.name, file, to_roman) for path, file in analyses.items()}
        for file in read.values():
            report(file)
        words = (spell(word) for file in read.values() for word in chain(*file.sentences))
        self.spelling = Spelling(alphabet, spell(chain(words, *files.reviewed)))
        self.headwords, self._restricted = headword_keys(dictionary, self.spelling)
        self.sources: list[Source] = []
        self.withheld: set[str] = set()

        self.labelled, self.machine, self.dev = (
            [sentence for path in some for sentence in self._take_words(read[path], role)]
            for some, role in [
                (files.labelled, LABELLED),
                (files.machine, MACHINE_LABELLED),
                (files.dev, "dev words"),
            ]
        )
        self._take_reviewed(files.reviewed)
        self.text = [line for path, text in texts.items() for line in self._take_text(path, text)]

    def add_headwords(self) -> None:
        if self.headwords:
            self.text += [[word] for word in sorted(self.headwords) if len(word) <= LONGEST_WORD]
            self.sources.append(Source("the dictionary", "headwords", len(self.headwords)))

    def drop_text(self) -> None:
        self.text = []
        self.sources = [source for source in self.sources if source.role != RAW_TEXT]

    def lesson(self, seed: int) -> Lesson:
        """With no dev file, some of the best-labelled sentences are set aside in its place."""
        labelled, machine, dev = self.labelled, self.machine, self.dev
        if not dev:
            best = labelled or machine
            if len(best) < LEAST_SENTENCES:
                best = [(word,) for word in chain(*best)]
            best = random.Random(seed).sample(best, len(best))
            count = held_out_count(len(best))
            dev, rest = best[:count], best[count:]
            labelled, machine = (rest, machine) if labelled else ([], rest)
        overruled = usual_morphs(labelled + dev)
        machine = _keeping(machine, lambda word: word not in overruled)
        return Lesson(labelled, machine, dev, self.text, dev_is_borrowed=not self.dev, seed=seed)

    def _take_words(self, file: SegmentedFile, role: str) -> list[Sentence]:
        keyed = (tuple(map(self.spelling.key_morphs, sentence)) for sentence in file.sentences)
        sentences = _keeping(keyed, self._is_usable)
        self.sources.append(Source(file.name, role, sum(map(len, sentences))))
        return sentences

    def _take_reviewed(self, reviewed: Sequence[Morphs]) -> None:
        keyed = _keeping(((self.spelling.key_morphs(word),) for word in reviewed), self._is_usable)
        if right := usual_morphs(keyed):
            self.labelled = [
                tuple([right.get(spell(word), word) for word in sentence])
                for sentence in self.labelled
            ]
            self.labelled += keyed
            self.sources.append(Source("the review", REVIEWED, len(right)))

    def _take_text(self, path: Path, text: str) -> list[list[str]]:
        lines = (
            list(filter(self._is_usable, self.spelling.keys(line))) for line in text.splitlines()
        )
        sentences = list(filter(None, lines))
        self.sources.append(Source(path.name, RAW_TEXT, sum(map(len, sentences))))
        return sentences

    def _is_usable(self, key: str) -> bool:
        if key in self._restricted:
            self.withheld.add(key)
            return False
        return 0 < len(key) <= LONGEST_WORD and not key.isdigit()


def report(file: SegmentedFile) -> None:
    """Say how a file was read, and refuse one of which nothing could be used."""
    if not file.words:
        raise WordkinError(f"{file.summary()} Check that it gives morphs, and not their glosses.")
    log.warning("%s", file.summary())


def _keeping(sentences: Iterable[Sentence], keep: Callable[[str], bool]) -> list[Sentence]:
    kept = (tuple([word for word in sentence if keep(spell(word))]) for sentence in sentences)
    return list(filter(None, kept))
