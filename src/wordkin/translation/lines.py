"""Lines to translations: people's where the memory has them, and drafts for the rest."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from statistics import fmean
from typing import NamedTuple

from wordkin.corpus.cleaning import LEADER
from wordkin.corpus.sentences import split_sentences
from wordkin.translation.memory import Memory
from wordkin.translation.results import TranslatedLine, needs_translating
from wordkin.translation.translator import BEAM, Translator
from wordkin.translation.writing import ScriptName


class LineTranslator(NamedTuple):
    translator: Translator
    memory: Memory | None = None
    script: ScriptName | None = None
    beam: int = BEAM

    def translate(self, lines: Sequence[str]) -> list[TranslatedLine]:
        done = self._remembered(lines)
        parts = {line: [line] if line in done else _parts(line) for line in lines}
        sentences = dict.fromkeys(each for split in parts.values() for each in split)
        done |= self._remembered(each for each in sentences if each not in parts)
        done |= self._drafted([each for each in sentences if each not in done])
        return [_joined(line, [done[each] for each in parts[line]]) for line in lines]

    def _remembered(self, texts: Iterable[str]) -> dict[str, TranslatedLine]:
        if self.memory is None:
            return {}
        manifest, asked = self.translator.manifest, list(texts)
        write = manifest.target.writing.in_script
        return {
            text: TranslatedLine(text, " ".join(write(found, self.script).split()), "memory", 1)
            for text, found in zip(asked, self.memory.exact(asked, manifest.direction), strict=True)
            if found
        }

    def _drafted(self, sentences: list[str]) -> dict[str, TranslatedLine]:
        done = {each: TranslatedLine(each, each, "machine", 1) for each in sentences}
        worded = list(filter(needs_translating, sentences))
        drafts = self.translator.translate(worded, self.script, self.beam)
        for each, draft in zip(worded, drafts, strict=True):
            confidence = self.translator.confidence(draft)
            done[each] = TranslatedLine(each, draft.text, "machine", confidence, draft.warnings)
        return done


def _parts(line: str) -> list[str]:
    """Its sentences, and apart from them any row of dots, which no model is trained on."""
    parts = []
    for text, dots in zip_longest(LEADER.split(line), LEADER.findall(line)):
        parts += split_sentences(text) + ([dots] if dots else [])
    return parts


def _joined(line: str, sentences: list[TranslatedLine]) -> TranslatedLine:
    if not sentences:
        return TranslatedLine(line, "", "machine", 1)
    confidence = fmean([s.confidence for s in sentences], [len(s.source) for s in sentences])
    return TranslatedLine(
        line,
        " ".join(sentence.translation for sentence in sentences),
        "memory" if all(sentence.origin == "memory" for sentence in sentences) else "machine",
        round(confidence, 2),
        tuple(dict.fromkeys(warning for sentence in sentences for warning in sentence.warnings)),
    )
