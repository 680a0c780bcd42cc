"""The sentences that a translator learns from and is tested on."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from wordkin.corpus.cleaning import clean, hold_out
from wordkin.corpus.pairs import Direction, Pair
from wordkin.corpus.sentences import split_sentences
from wordkin.errors import WordkinError
from wordkin.formats.languages import language_key
from wordkin.formats.parallel import read_pairs
from wordkin.formats.text import read_text
from wordkin.lexicon.entries import About, Dictionary
from wordkin.models.folders import Source
from wordkin.orthography import Alphabet, resolve_alphabet
from wordkin.segmentation.spelling import Spelling
from wordkin.translation.memory import CORRECTIONS, Memory
from wordkin.translation.restrictions import Withheld, dictionary_pairs
from wordkin.translation.writing import WORD

T = TypeVar("T")

FEWEST_PAIRS = 20
DEV_SHARE, LARGEST_DEV = 0.1, 500
_SAMPLE = 2000


class Files(NamedTuple):
    pairs: Sequence[Path]  # with none, the memory is learned from
    dev: Sequence[Path] = ()
    text: Sequence[Path] = ()  # in the source language, for a masked language model
    encoding: str = ""


class Material:
    """Pairs with a restricted word or example are kept out, even where a file has them."""

    def __init__(
        self,
        files: Files,
        direction: Direction,
        memory: Memory,
        dictionary: Dictionary,
        alphabet: Alphabet,
        with_dictionary: bool,
    ) -> None:
        self.direction = direction
        self.terms = dictionary.about.terms
        self.own_side = own_side(direction, dictionary.about)
        self.sources: list[Source] = []
        self.dropped: Counter[str] = Counter()
        self.unused = 0
        self.corpora: dict[str, list[Pair]] = {}  # what the files add to the memory
        self._encoding = files.encoding

        given = read_pairs(files.pairs, direction, files.encoding) if files.pairs else []
        remembered = memory.pairs(direction, corrections_only=bool(files.pairs))
        entries = dictionary_pairs(dictionary, self.own_side) if with_dictionary else []
        self.alphabets = self._alphabets(alphabet, given or remembered or entries)
        self.spelling = Spelling(self.alphabets[self.own_side], "")
        self._withheld = Withheld(dictionary, self.spelling)

        sentences = self._take_files(given, files.pairs, "pairs")
        sentences += self._take(remembered, CORRECTIONS if files.pairs else "memory", "pairs")
        sentences += self._take(entries, "dictionary", "entries and examples")
        self.train, self.dev = self._parted(sentences, files.dev)
        self.text = [sentence for path in files.text for sentence in self._read_text(path)]

    def keep_at_most(self, size: float) -> None:
        if len(self.train) > size:
            kept = sample(self.train, max(int(size), FEWEST_PAIRS))
            self.train, self.unused = kept, len(self.train) - len(kept)

    def _alphabets(self, stated: Alphabet, pairs: list[Pair]) -> list[Alphabet]:
        alphabets = []
        for side, language in enumerate(self.direction):
            words = WORD.findall(" ".join(pair[side] for pair in sample(pairs, _SAMPLE)))
            own = stated if side == self.own_side else Alphabet()
            alphabets.append(resolve_alphabet(own, language, words))
        return alphabets

    def _take_files(self, pairs: list[Pair], paths: Sequence[Path], role: str) -> list[Pair]:
        if kept := self._take(pairs, " and ".join(path.name for path in paths), role):
            origin = " and ".join(str(path.resolve()) for path in paths)
            # The memory counts repeats, to give the commonest translation.
            sound = set(kept)
            self.corpora[origin] = kept + [pair for pair in _repeats(pairs) if pair in sound]
        return kept

    def _take(self, pairs: Iterable[Pair], name: str, role: str) -> list[Pair]:
        cleaned, dropped = clean(pairs)
        kept = self._withheld.kept_out_of(cleaned, self.own_side)
        self.dropped += Counter(dropped, **{"with a restricted word": len(cleaned) - len(kept)})
        if kept:
            self.sources.append(Source(name, role, len(kept)))
        return kept

    def _parted(self, sentences: list[Pair], dev_files: Sequence[Path]) -> tuple[list[Pair], ...]:
        everything = list(dict.fromkeys(sentences))
        if len(everything) < FEWEST_PAIRS:
            reasons = "".join(f"; {count:,} {reason}" for reason, count in self.dropped.items())
            raise WordkinError(
                f"A translator needs at least {FEWEST_PAIRS} usable pairs of sentences, and "
                f"thousands to be of use. There are {len(everything)}{reasons}. Give two aligned "
                "files, a table, a TMX or an XLIFF file."
            )
        if dev_files:
            given = read_pairs(dev_files, self.direction, self._encoding)
            train, dev = everything, self._take_files(given, dev_files, "pairs to test on")
        else:
            train, dev = hold_out(everything, min(int(len(everything) * DEV_SHARE), LARGEST_DEV))
        if not dev:
            raise WordkinError(
                "No pairs are left to test the translator on. Give some with --dev, each with a "
                "sentence on both sides."
            )
        return train, sample(dev, LARGEST_DEV)

    def _read_text(self, path: Path) -> list[str]:
        lines = read_text(path, self._encoding).splitlines()
        pairs = [Pair(each, each) for line in lines for each in split_sentences(line)]
        kept = self._withheld.kept_out_of(pairs, self.own_side)
        self.sources.append(Source(path.name, "sentences of plain text", len(kept)))
        return [pair.source for pair in kept]


def own_side(direction: Direction, about: About) -> int:
    """Which of the two languages is the dictionary's: 0 for the source, 1 for the target."""
    keys = [language_key(language) for language in direction]
    if about.language and language_key(about.language) in keys:
        return keys.index(language_key(about.language))
    return int(keys[0] == language_key(about.definition_language))


def _repeats(pairs: list[Pair]) -> Iterable[Pair]:
    return (pair for pair, count in Counter(pairs).items() for _ in range(count - 1))


def sample(items: list[T], size: int) -> list[T]:
    """The same ones on every run."""
    return items if len(items) <= size else random.Random(0).sample(items, size)
