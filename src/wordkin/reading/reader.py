"""Cutting a text's words into morphs, and glossing them from the dictionary."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from wordkin.lexicon.store import Entries
from wordkin.orthography import Orthography
from wordkin.reading.glosses import share_a_word
from wordkin.reading.inventory import MORPHS_KEPT, Inventory, Option, morph_key
from wordkin.reading.model import Choices, Model
from wordkin.reading.morphemes import AFFIX_MARKS
from wordkin.reading.results import Candidate, Line, Match, Morph, Reading, Unknown, Word
from wordkin.segmentation import Segmentation
from wordkin.segmentation.training import LEAST_LABELLED_WORDS

SURE_ENOUGH = 0.5  # the chance that a gloss must have to be shown
MOST_OTHERS = 5
STUDIED_WORDS = 3000  # of the segmenter's labelled words; more teach the model nothing new

# Cree syllabics write U+202F for the hyphen.
_PIECE = re.compile(f"[^{re.escape(AFFIX_MARKS)}\u202f]+")


class _Cut(NamedTuple):
    morphs: tuple[str, ...]
    proposed: bool = False


class Reader:
    """Only `entries` are used, so a reader of the public entries shows no restricted one."""

    def __init__(
        self, entries: Entries, orthography: Orthography, segmentation: Segmentation
    ) -> None:
        self._entries = entries
        # A segmenter that saw next to no cut words finds pieces, whose glosses would be wrong.
        self._labelled = segmentation.labelled_words() if segmentation.exists() else set()
        self.segmented = len(self._labelled) >= LEAST_LABELLED_WORDS
        self._segmenter = segmentation.segmenter() if self.segmented else None
        # Signs that the segmenter learned as letters must not part words.
        letters = self._segmenter.spelling.letters if self._segmenter else ""
        self._orthography = Orthography(orthography.alphabet, letters)
        self._key = lru_cache(MORPHS_KEPT)(partial(morph_key, orthography))
        self._taught_letters = frozenset(self._key(letters))
        self._described = cache(self._describe)

    def read(self, text: str | Iterable[str]) -> Reading:
        """Gloss a text, or its lines. A word's glosses do not depend on the rest of the text."""
        texts = text.splitlines() if isinstance(text, str) else text
        spanned = [(line, self._orthography.spans(line)) for line in texts]
        written = dict.fromkeys(line[a:b] for line, spans in spanned for a, b in spans)
        roman = self._orthography.to_roman
        whole = {word: _Cut((roman(word),)) for word in written if self._is_entry(word)}
        cuts = whole | self._cut([word for word in written if word not in whole])
        morphs = dict(zip(cuts, self.gloss([cut.morphs for cut in cuts.values()]), strict=True))

        def word(line: str, start: int, end: int) -> Word:
            text = line[start:end]
            return Word(text, start, end, morphs[text], cuts[text].proposed)

        lines = [Line(line, tuple(word(line, *span) for span in spans)) for line, spans in spanned]
        return self._summed_up(lines)

    def parts(self, headword: str) -> tuple[Morph, ...]:
        """The words of a phrase, or the morphs proposed for a word; none unless all are glossed."""
        words = self._orthography.words(headword.replace("_", " "))
        if len(words) > 1:
            (line,) = self.read([" ".join(words)]).lines
            parts = tuple(morph for word in line.words for morph in word.morphs)
        else:
            parts = self._parts_of_word(headword)
        are_known = all(part.entry is not None and part.headword != headword for part in parts)
        return parts if are_known and len(parts) > 1 else ()

    def gloss(self, words: Sequence[Sequence[str]]) -> list[tuple[Morph, ...]]:
        """Gloss words that are already cut into morphs."""
        keys = [tuple(map(self._key, word)) for word in words]
        return [
            tuple(map(self._part if len(word) > 1 else self._whole_word, word, choices))
            for word, choices in zip(words, self._model.choose(keys), strict=True)
        ]

    @cached_property
    def _inventory(self) -> Inventory:
        """Made on first use, as most entries' pages need none."""
        return Inventory(self._entries, self._orthography)

    @cached_property
    def _model(self) -> Model:
        labelled = sorted(self._labelled)
        cuts = self._cut(labelled[:: len(labelled) // STUDIED_WORDS + 1]).values()
        return Model(self._inventory, [tuple(map(self._key, cut.morphs)) for cut in cuts])

    def _is_entry(self, word: str) -> bool:
        return self._inventory.has_word(self._key(word))

    def _is_foreign(self, text: str) -> bool:
        """Whether it has a letter that neither the alphabet nor the segmenter's words have."""
        taught = self._taught_letters
        if taught.issuperset(self._key(text)):
            return False
        return not taught.issuperset("".join(self._orthography.strange_letters(text)))

    def _cut(self, words: Sequence[str]) -> dict[str, _Cut]:
        """Cut at the writer's hyphens, and then the native pieces where the segmenter says."""
        pieces = [_PIECE.findall(word) or [word] for word in map(self._orthography.to_roman, words)]
        if not self._segmenter:
            return {word: _Cut(tuple(each)) for word, each in zip(words, pieces, strict=True)}
        cuts = {}
        segmented = self._segmenter.segment_sentences(pieces)
        for word, found in zip(words, segmented, strict=True):
            parts = ([each.word] if self._is_foreign(each.word) else each.morphs for each in found)
            morphs = tuple(chain.from_iterable(parts))
            cuts[word] = _Cut(morphs, proposed=len(morphs) > len(found))
        return cuts

    def _parts_of_word(self, headword: str) -> tuple[Morph, ...]:
        """Many words only look as if they had parts, so a part's meaning must bear the cuts out."""
        cut = self._cut([headword])[headword]
        if len(cut.morphs) < 2 or not self._is_entry(headword):
            return ()
        (whole,), parts = self.gloss([[headword], cut.morphs])
        is_borne_out = any(share_a_word(whole.definition, part.definition) for part in parts)
        return parts if is_borne_out or not cut.proposed else ()

    def _whole_word(self, text: str, choices: Choices) -> Morph:
        """An entry always glosses it; as a proposal, if its kind seldom stands alone."""
        morphemes = self._inventory.morphemes
        words = {
            option: chance
            for option, chance in choices
            if not option.is_changed and morphemes[option.morpheme].kind.role == "root"
        }
        morph = self._glossed(text, list(words)) if words else self._part(text, choices)
        is_sure = morph.entry is None or max(words.values(), default=0) >= SURE_ENOUGH
        return morph if is_sure else replace(morph, proposed=True)

    def _part(self, text: str, choices: Choices) -> Morph:
        """A change of spelling is supposed only where a segmenter has had its say."""
        may_change = self.segmented and not self._is_foreign(text)
        likely = [choice for choice in choices if may_change or not choice[0].is_changed]
        options = [option for option, _ in likely]
        if likely and likely[0][1] >= SURE_ENOUGH:
            return self._glossed(text, options)
        return Morph(text, others=self._candidates(options))

    def _glossed(self, text: str, options: list[Option]) -> Morph:
        best, *others = options
        chosen, definition = self._described(best.morpheme)
        is_headword = best.form == self._inventory.forms[best.morpheme][0]
        match: Match = "changed" if best.is_changed else "headword" if is_headword else "form"
        return Morph(
            text,
            chosen.gloss,
            chosen.entry,
            chosen.headword,
            definition,
            match,
            proposed=bool(others) or best.is_changed,
            others=self._candidates(others),
        )

    def _candidates(self, options: list[Option]) -> tuple[Candidate, ...]:
        return tuple(self._described(option.morpheme)[0] for option in options[:MOST_OTHERS])

    def _describe(self, number: int) -> tuple[Candidate, str]:
        morpheme = self._inventory.morphemes[number]
        return Candidate(morpheme.entry, morpheme.headword, morpheme.gloss), morpheme.definition

    def _summed_up(self, lines: list[Line]) -> Reading:
        words = [word for line in lines for word in line.words]
        morphs = [morph for word in words for morph in word.morphs if not morph.is_number]
        unknown = [word for word in words if any(morph.is_unknown for morph in word.morphs)]
        parts = (morph for word in unknown if len(word.morphs) > 1 for morph in word.morphs)
        return Reading(
            tuple(lines),
            self.segmented,
            morphs=len(morphs),
            glossed=sum(not morph.is_unglossed for morph in morphs),
            unknown_words=self._by_frequency(word.text for word in unknown),
            unknown_morphs=self._by_frequency(morph.text for morph in parts if morph.is_unknown),
        )

    def _by_frequency(self, texts: Iterable[str]) -> tuple[Unknown, ...]:
        """Ways of writing one word are counted together, under the commonest."""
        commonest: dict[str, str] = {}
        counts = Counter[str]()
        for text, count in Counter(texts).most_common():
            counts[commonest.setdefault(self._key(text), text)] += count
        return tuple(Unknown(*each) for each in counts.most_common())
