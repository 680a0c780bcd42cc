"""A translator's desk: a text beside its translations, which change as corrections are saved.

It works with the memory alone where a direction has no model yet.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from wordkin.corpus.blocks import in_blocks
from wordkin.corpus.pairs import Direction, Pair
from wordkin.errors import WordkinError
from wordkin.formats.documents import Document
from wordkin.formats.languages import language_key, language_keys
from wordkin.formats.parallel import write_tmx
from wordkin.lexicon.entries import About
from wordkin.models.folders import Card
from wordkin.orthography.profiles import profiled_alphabet, profiles
from wordkin.orthography.transliteration import ScriptName
from wordkin.progress import Progress, silent
from wordkin.translation.memory import Memory
from wordkin.translation.results import TranslatedLine, needs_translating
from wordkin.translation.service import Translation, save_translated
from wordkin.translation.writing import Writing

LINES_AT_A_TIME = 50
_NAMES = {"en": "English", "fr": "French", "es": "Spanish", "pt": "Portuguese", "da": "Danish"}


class Way(NamedTuple):
    """A direction, and how its translations are to be written."""

    direction: Direction
    in_syllabics: bool = False

    @property
    def name(self) -> str:
        source, target = map(_language_name, self.direction)
        return f"{source} to {target}" + (", in syllabics" if self.in_syllabics else "")

    @property
    def code(self) -> str:
        return f"{self.direction}{'-syllabics' if self.in_syllabics else ''}"


class Desk:
    def __init__(
        self, translation: Translation, memory: Memory, about: Callable[[], About]
    ) -> None:
        self._translation = translation
        self._memory = memory
        self._about = about

    def ways(self, with_memory: bool = True) -> list[Way]:
        """Those that have a model, then those of the memory, then the dictionary's languages."""
        directions = self._translation.directions()
        if with_memory:
            about = self._about()
            own = [Direction(about.language, about.definition_language)]
            known = self._memory.directions() + [each for each in own if _is_usable(each)]
            directions += [way for each in known for way in (each, each.reversed())]
        distinct: dict[Direction, Direction] = {}
        for direction in directions:
            distinct.setdefault(language_keys(direction), direction)
        return [
            Way(direction, in_syllabics)
            for direction in distinct.values()
            for in_syllabics in (False, True)
            if not in_syllabics or profiled_alphabet(direction.target).syllabics
        ]

    def card(self, way: Way) -> Card | None:
        """That of the model, if there is one."""
        trained = map(language_keys, self._translation.directions())
        has_model = language_keys(way.direction) in trained
        return self._translation.card(str(way.direction)) if has_model else None

    def drafts(
        self, lines: Sequence[str], way: Way, with_memory: bool = True, progress: Progress = silent
    ) -> list[TranslatedLine]:
        """One for each line. Without a model they are all blank."""
        if not self.card(way):
            return [TranslatedLine(line, "", "machine", 0) for line in lines]
        done: list[TranslatedLine] = []
        for block in self._translation.translate_blocks(
            in_blocks(lines, LINES_AT_A_TIME),
            str(way.direction),
            script="syllabics" if way.in_syllabics else None,
            memory=with_memory,
        ):
            done += block
            progress("Translating", len(done), len(lines))
        return done

    def current(self, lines: Sequence[TranslatedLine], way: Way) -> list[TranslatedLine]:
        """With people's translations in place of drafts, wherever the memory now has them."""
        found = self._memory.candidates([line.source for line in lines], way.direction)
        writing = Writing(profiled_alphabet(way.direction.target))
        script: ScriptName | None = "syllabics" if way.in_syllabics else None

        def remembered(line: TranslatedLine, texts: list[str]) -> TranslatedLine:
            written = [writing.in_script(text, line.source, script) for text in texts]
            return TranslatedLine.remembered(line.source, written, line.translation)

        return [
            remembered(line, texts) if texts else line
            for line, texts in zip(lines, found, strict=True)
        ]

    def with_matches(self, lines: Sequence[TranslatedLine], way: Way) -> list[TranslatedLine]:
        """As `current`, and each draft has the similar sentences that people have translated."""
        return [
            replace(line, matches=tuple(self._memory.near(line.source, way.direction)))
            if line.origin == "machine"
            else line
            for line in self.current(lines, way)
        ]

    def write_document(
        self, original: Document, lines: Sequence[TranslatedLine], way: Way, path: Path
    ) -> None:
        save_translated(original, self.current(lines, way), path, self._about().terms)

    def is_finished(self, lines: Sequence[TranslatedLine], way: Way) -> bool:
        return all(line.origin == "memory" for line in filter(has_words, self.current(lines, way)))

    def write_tmx(self, lines: Sequence[TranslatedLine] | None, way: Way, path: Path) -> None:
        """People's translations of these lines, or else all their corrections. Never a draft."""
        if lines is None:
            pairs = self._memory.pairs(way.direction, corrections_only=True)
        else:
            done = (line for line in self.current(lines, way) if line.origin == "memory")
            pairs = list(dict.fromkeys(Pair(line.source, line.translation) for line in done))
        write_tmx(pairs, way.direction, path, self._about().terms)


def has_words(line: TranslatedLine) -> bool:
    return needs_translating(line.source)


def _is_usable(direction: Direction) -> bool:
    try:
        language_keys(Direction.parse(str(direction)))
    except WordkinError:  # a language is not stated, or has no plain code
        return False
    return True


def _language_name(code: str) -> str:
    names = {each: profile.name for profile in profiles() for each in profile.codes} | _NAMES
    return names.get(language_key(code), code)
