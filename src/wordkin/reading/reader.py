"""Cutting a text's words into morphs, and glossing them from the dictionary."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from wordkin.lexicon.store import Entries
from wordkin.orthography import Orthography
from wordkin.orthography.characters import HYPHENS
from wordkin.reading.inventory import Inventory, Option
from wordkin.reading.model import Model
from wordkin.reading.results import Candidate, Line, Match, Morph, Reading, Unknown, Word
from wordkin.segmentation import Segmentation

SURE_ENOUGH = 0.5  # the chance that a gloss must have to be shown
WORTH_LISTING = 0.01  # and that another entry must have, if its spelling is not the morph's
MOST_OTHERS = 5
STUDIED_WORDS = 4000

_PIECE = re.compile(f"[^{HYPHENS}\\s\u202f=]+")


class _Cut(NamedTuple):
    morphs: tuple[str, ...]
    proposed: bool = False


class Reader:
    """Only `entries` are used, so a reader of the public entries shows no restricted one."""

    def __init__(
        self, entries: Entries, orthography: Orthography, segmentation: Segmentation
    ) -> None:
        self._inventory = Inventory(entries, orthography)
        self._segmentation = segmentation
        self.segmented = segmentation.exists()
        # Signs that the segmenter learned as letters must not part words.
        letters = segmentation.segmenter().spelling.letters if self.segmented else ""
        self._orthography = Orthography(orthography.alphabet, letters)

    def read(self, text: str | Iterable[str]) -> Reading:
        """Gloss a text, or its lines. A word's glosses do not depend on the rest of the text."""
        texts = text.splitlines() if isinstance(text, str) else list(text)
        spans = list(map(self._orthography.spans, texts))
        written = (line[a:b] for line, each in zip(texts, spans, strict=True) for a, b in each)
        counts = Counter(written)
        whole = {word: _Cut((word,)) for word in counts if self._is_entry(word)}
        cuts = whole | self._cut([word for word in counts if word not in whole])
        morphs = dict(zip(cuts, self.gloss([cut.morphs for cut in cuts.values()]), strict=True))

        def word(line: str, start: int, end: int) -> Word:
            written = line[start:end]
            return Word(written, start, end, morphs[written], cuts[written].proposed)

        lines = (
            Line(line, tuple(word(line, *span) for span in each))
            for line, each in zip(texts, spans, strict=True)
        )
        return self._summed_up(tuple(lines), [(w, morphs[w], n) for w, n in counts.items()])

    def parts(self, headword: str) -> tuple[Morph, ...]:
        """The glossed morphs that a word is proposed to have; none unless one has a gloss."""
        cut = self._cut([headword])[headword].morphs
        parts = self.gloss([cut], without=headword)[0] if len(cut) > 1 else ()
        return parts if any(part.entry is not None for part in parts) else ()

    def gloss(self, words: Sequence[Sequence[str]], without: str = "") -> list[tuple[Morph, ...]]:
        """Gloss words that are already cut, never by the headword `without`."""
        keys = [tuple(map(self._inventory.key, word)) for word in words]
        glossed = []
        for word, choices in zip(words, self._model.choose(keys), strict=True):
            is_whole = len(word) == 1 and self._is_entry(word[0])
            morphs = (
                self._morph(text, [c for c in each if self._headword(c[0]) != without], is_whole)
                for text, each in zip(word, choices, strict=True)
            )
            glossed.append(tuple(morphs))
        return glossed

    def _headword(self, option: Option) -> str:
        return self._inventory.morphemes[option.morpheme].headword

    @cached_property
    def _model(self) -> Model:
        model = Model(self._inventory)
        labelled = sorted(self._segmentation.labelled_words()) if self.segmented else []
        cuts = self._cut(labelled[:: len(labelled) // STUDIED_WORDS + 1])
        model.learn([tuple(map(self._inventory.key, cut.morphs)) for cut in cuts.values()])
        return model

    def _is_entry(self, word: str) -> bool:
        options = self._inventory.exact(self._inventory.key(word))
        return any(self._inventory.morphemes[o.morpheme].kind.role == "root" for o in options)

    def _cut(self, words: Sequence[str]) -> dict[str, _Cut]:
        """Cut at the writer's hyphens, and then where the segmenter says."""
        pieces = {word: _PIECE.findall(word) or [word] for word in words}
        if not self.segmented:
            return {word: _Cut(tuple(each)) for word, each in pieces.items()}
        segmenter = self._segmentation.segmenter()
        cuts = {}
        for word, found in zip(
            pieces, segmenter.segment_sentences([*pieces.values()]), strict=True
        ):
            morphs = tuple(chain.from_iterable(piece.morphs for piece in found))
            cuts[word] = _Cut(morphs, len(morphs) > len(found))
        return cuts

    def _morph(self, text: str, choices: list[tuple[Option, float]], is_whole: bool) -> Morph:
        if is_whole:
            choices = [choice for choice in choices if not choice[0].is_changed]
        listed = [o for o, chance in choices if chance >= WORTH_LISTING or not o.is_changed]
        candidates = list(map(self._candidate, listed))
        if not listed or not (is_whole or choices[0][1] >= SURE_ENOUGH):
            return Morph(text, others=tuple(candidates[:MOST_OTHERS]))
        best, *others = candidates
        match = self._match(listed[0])
        definition = self._inventory.morphemes[listed[0].morpheme].definition
        return Morph(
            text,
            best.gloss,
            best.entry,
            best.headword,
            definition,
            match,
            proposed=bool(others) or match == "changed",
            others=tuple(others[:MOST_OTHERS]),
        )

    def _candidate(self, option: Option) -> Candidate:
        morpheme = self._inventory.morphemes[option.morpheme]
        return Candidate(morpheme.entry, morpheme.headword, morpheme.gloss)

    def _match(self, option: Option) -> Match:
        if option.is_changed:
            return "changed"
        return "headword" if option.form == self._inventory.headwords[option.morpheme] else "form"

    def _summed_up(
        self, lines: tuple[Line, ...], words: list[tuple[str, tuple[Morph, ...], int]]
    ) -> Reading:
        every = [(morph, n) for _, morphs, n in words for morph in morphs if not morph.is_number]
        unknown_words = [(w, n) for w, morphs, n in words if any(m.is_unglossed for m in morphs)]
        parts = ((morph, n) for _, morphs, n in words if morphs[1:] for morph in morphs)
        unknown_morphs = [(m.text, n) for m, n in parts if m.is_unglossed and not m.others]
        return Reading(
            lines,
            self.segmented,
            morphs=sum(n for _, n in every),
            glossed=sum(n for morph, n in every if not morph.is_unglossed),
            unknown_words=self._by_frequency(unknown_words),
            unknown_morphs=self._by_frequency(unknown_morphs),
        )

    def _by_frequency(self, found: list[tuple[str, int]]) -> tuple[Unknown, ...]:
        """Ways of writing one word are counted together, under the first."""
        first: dict[str, str] = {}
        counts = Counter[str]()
        for text, count in found:
            counts[first.setdefault(self._inventory.key(text), text)] += count
        return tuple(Unknown(*each) for each in counts.most_common())
