"""Lines to translations: people's where the memory has them, and drafts for the rest."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from statistics import fmean
from typing import NamedTuple

from wordkin.corpus.cleaning import LEADER
from wordkin.corpus.sentences import split_sentences
from wordkin.orthography.transliteration import ScriptName
from wordkin.translation.memory import Memory
from wordkin.translation.results import ADDRESS, TranslatedLine, needs_translating
from wordkin.translation.translator import BEAM, Translator

_COPIED = re.compile(f"{LEADER.pattern}|{ADDRESS.pattern}")


class LineTranslator(NamedTuple):
    translator: Translator
    memory: Memory | None = None
    script: ScriptName | None = None
    beam: int = BEAM

    def translate(self, lines: Sequence[str]) -> list[TranslatedLine]:
        known = self._candidates(lines)
        parts = {line: [line] if line in known else _parts(line) for line in lines}
        sentences = dict.fromkeys(each for split in parts.values() for each in split)
        known |= self._candidates(each for each in sentences if each not in parts)
        done = self._drafted([each for each in sentences if len(known.get(each, ())) != 1])
        for each, candidates in known.items():
            draft = done[each].translation if each in done else ""
            done[each] = TranslatedLine.remembered(each, candidates, draft)
        return [_joined(line, [done[each] for each in parts[line]]) for line in lines]

    def _candidates(self, texts: Iterable[str]) -> dict[str, list[str]]:
        if self.memory is None:
            return {}
        manifest, asked = self.translator.manifest, list(texts)
        found = self.memory.candidates(asked, manifest.direction)
        return {
            text: [manifest.target.writing.in_script(each, text, self.script) for each in written]
            for text, written in zip(asked, found, strict=True)
            if written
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
    """Its sentences, and apart from them what is copied as it stands."""
    parts = []
    for text, copied in zip_longest(_COPIED.split(line), _COPIED.findall(line)):
        parts += split_sentences(text) + ([copied] if copied else [])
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
