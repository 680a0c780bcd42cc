"""A trained model put to work on sentences, through CTranslate2."""

import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from wordkin.cores import usable_cores
from wordkin.corpus.pairs import Direction
from wordkin.orthography.transliteration import ScriptName
from wordkin.translation.carrying import Cargo, Renderings, cargo_of
from wordkin.translation.subwords import Splitting
from wordkin.translation.writing import Writing

BEAM = 4
NETWORK_FOLDER = "network"
LONGEST_INPUT = 500  # pieces; BERT and OPUS-MT have no more positions than about this
_MANIFEST = "translator.json"
_LENGTH_STEP = 8
_BATCH_PIECES = 700
# A small model that has lost its way says the same thing again. No run of about this many letters
# may come twice; the longer one is for a source that repeats itself.
_REPEAT, _LONG_REPEAT = 16, 64
_LENGTH_SLACK = 5  # letters
_CUT_OFF = "The sentence was too long to translate to its end."


class Side(msgspec.Struct, frozen=True):
    writing: Writing
    splitting: Splitting


class Manifest(msgspec.Struct, frozen=True):
    """All that a translator needs beside its network and its subword files."""

    direction: Direction
    source: Side
    target: Side
    renderings: Renderings
    digit_letters: str
    piece_ratio: float  # the usual length of a translation, against that of its source
    letter_ratio: float
    piece_letters: float  # the usual length of the target's pieces
    calibration: tuple[float, float] = (1, 0)  # slope and intercept, from likelihood to confidence

    def save(self, folder: Path) -> None:
        (folder / _MANIFEST).write_bytes(msgspec.json.encode(self, order="deterministic"))


class Draft(NamedTuple):
    text: str
    likelihood: float  # the model's own probability for its typical piece
    warnings: tuple[str, ...]


class _Input(NamedTuple):
    cargo: Cargo
    letters: int
    pieces: list[str]


class _Limits(NamedTuple):
    longest: int  # both in pieces
    repeat: int


class Translator:
    def __init__(self, folder: Path) -> None:
        import ctranslate2

        self.manifest = msgspec.json.decode((folder / _MANIFEST).read_bytes(), type=Manifest)
        self._source = self.manifest.source.splitting.load(folder)
        self._target = self.manifest.target.splitting.load(folder)
        self._network = ctranslate2.Translator(
            str(folder / NETWORK_FOLDER),
            inter_threads=usable_cores(),
            intra_threads=1,
        )

    def translate(
        self, sentences: Sequence[str], script: ScriptName | None = None, beam: int = BEAM
    ) -> list[Draft]:
        side = self.manifest.source
        roman = [side.writing.to_roman(sentence) for sentence in sentences]
        texts = [side.writing.as_input(sentence) for sentence in roman]
        inputs = [
            _Input(
                cargo_of(sentence, self.manifest.renderings, self.manifest.digit_letters),
                len(text),
                [*side.splitting.before, *pieces, *side.splitting.after],
            )
            for sentence, text, pieces in zip(roman, texts, self._source.split(texts), strict=True)
        ]
        searches = self._start_searches(inputs, beam)
        return [self._draft(each, searches[at].result(), script) for at, each in enumerate(inputs)]

    def confidence(self, draft: Draft) -> float:
        """The share of it that is likely to be right, going by held-out sentences' chrF."""
        slope, intercept = self.manifest.calibration
        return min(max(slope * draft.likelihood + intercept, 0), 0.99)

    def _start_searches(self, inputs: list[_Input], beam: int) -> dict[int, Any]:
        """Batch by limits, so that no sentence's depend on which others came with it."""
        groups: defaultdict[_Limits, list[int]] = defaultdict(list)
        for at, each in enumerate(inputs):
            groups[self._limits(each.pieces)].append(at)
        tag = list(self.manifest.target.splitting.before)
        searches: dict[int, Any] = {}
        for limits, places in sorted(groups.items(), reverse=True):
            started = self._network.translate_batch(
                [inputs[at].pieces for at in places],
                target_prefix=[tag] * len(places) if tag else None,
                asynchronous=True,
                batch_type="tokens",
                max_batch_size=_BATCH_PIECES,
                beam_size=beam,
                num_hypotheses=beam,
                no_repeat_ngram_size=limits.repeat,
                disable_unk=True,
                max_input_length=LONGEST_INPUT,
                max_decoding_length=limits.longest,
                min_decoding_length=len(tag) + 1,
                return_scores=True,
            )
            searches.update(zip(places, started, strict=True))
        return searches

    def _limits(self, pieces: list[str]) -> _Limits:
        rounded = math.ceil(len(pieces) / _LENGTH_STEP) * _LENGTH_STEP
        longest = round(2 * rounded * self.manifest.piece_ratio) + _LENGTH_STEP
        threes = list(zip(pieces, pieces[1:], pieces[2:], strict=False))
        repeat = _LONG_REPEAT if len(set(threes)) < len(threes) else _REPEAT
        return _Limits(min(longest, LONGEST_INPUT), math.ceil(repeat / self.manifest.piece_letters))

    def _draft(self, source: _Input, search: Any, script: ScriptName | None) -> Draft:
        """The best hypothesis of those that lose fewest numbers and names."""
        tag = self.manifest.target.splitting.before
        longest = self._limits(source.pieces).longest
        usual = source.letters * self.manifest.letter_ratio + _LENGTH_SLACK
        ranked = []
        for pieces, score in zip(search.hypotheses, search.scores, strict=True):
            text = self._target.join(pieces[len(tag) :])
            # A model leaves out what it is unsure of. So the less sure it is, the more a
            # translation's length counts.
            misfit = abs(math.log((len(text) + _LENGTH_SLACK) / usual))
            is_cut = len(source.pieces) > LONGEST_INPUT or len(pieces) >= longest
            ranked.append(
                (-score * (1 + misfit), Draft(text, math.exp(score), (_CUT_OFF,) * is_cut))
            )
        drafts = []
        for _, draft in sorted(ranked):
            text = source.cargo.repaired(draft.text)
            drafts.append(
                Draft(text, draft.likelihood, draft.warnings + source.cargo.warnings(text))
            )
            if not drafts[-1].warnings:
                break
        best = min(drafts, key=lambda draft: len(draft.warnings))
        writing = self.manifest.target.writing
        return best._replace(text=writing.for_people(best.text, source.cargo.names, script))
