"""One language's text as a model reads and writes it: in roman letters and in lower case."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property

import regex
from msgspec import Struct

from wordkin.corpus.sentences import split_sentences
from wordkin.orthography import Alphabet, Orthography
from wordkin.orthography.characters import SYLLABIC, nfc
from wordkin.orthography.transliteration import Script, ScriptName, script_module

WORD = regex.compile(r"[\p{L}\p{M}]+")
_LOOSE_SPACE = regex.compile(r"(?<=[(\[]) | (?=[,.;:!?)\]](?!\w))")
_OPENING = regex.compile(r"^([\s\p{Ps}\p{Pi}\p{Pd}\"'¿¡]*)(\p{Ll})")
# With more capitals than this inside words, they are letters of their own, as in SENĆOŦEN.
_MOST_CAPITALS = 0.15


class Writing(Struct, frozen=True, dict=True):
    alphabet: Alphabet
    usual_script: ScriptName = "roman"
    keeps_case: bool = False  # whether the model itself sees capitals
    sentence_case: bool = True
    capitals: dict[str, str] = {}  # words that are usually written with one, by their lower case

    @property
    def has_syllabics(self) -> bool:
        return self._script is not None

    def to_roman(self, text: str) -> str:
        return self.orthography.to_roman(nfc(text))

    def as_input(self, text: str) -> str:
        """The same for all ways of typing a sentence."""
        text = self.as_output(text).replace("−", "-")  # the minus sign is often typed for a hyphen
        if self._script:
            # Syllabics have one spelling for sounds that roman letters have several for.
            text = self._script.to_roman(self._script.to_syllabics(text))
        return text if self.keeps_case else self.orthography.spelling_key(text)

    def as_output(self, text: str) -> str:
        """What the model learns to write: the community's own spelling."""
        text = _LOOSE_SPACE.sub("", " ".join(self.to_roman(text).split()))
        return text if self.keeps_case else text.lower()

    def for_people(self, text: str, names: Collection[str], script: ScriptName | None) -> str:
        """The model's output with capitals, or in syllabics. `names` stay as they are written."""
        in_syllabics = self.has_syllabics and (script or self.usual_script) == "syllabics"
        written = {name.lower(): name for name in names}
        # Splitting at the names leaves them at the odd places.
        parts = regex.split(r"(?i)\b(\L<names>)\b", text, names=list(written)) if names else [text]
        parts[1::2] = [written.get(name.lower(), name) for name in parts[1::2]]
        parts[::2] = map(self._to_syllabics if in_syllabics else self._capitalise, parts[::2])
        text = "".join(parts)
        if in_syllabics or self.keeps_case or not self.sentence_case:
            return text
        return " ".join(_OPENING.sub(_capital, sentence) for sentence in split_sentences(text))

    def in_script(self, text: str, source: str, script: ScriptName | None) -> str:
        """A person's translation, changed only if a script was asked for."""
        if script == "syllabics":
            words = set(WORD.findall(source)) & set(WORD.findall(text))
            return self.for_people(text, [word for word in words if word[0].isupper()], script)
        return self.to_roman(text) if script else text

    def _to_syllabics(self, text: str) -> str:
        return self._script.to_syllabics(text) if self._script else text

    def _capitalise(self, text: str) -> str:
        return WORD.sub(lambda word: self.capitals.get(word[0], word[0]), text)

    @cached_property
    def orthography(self) -> Orthography:
        return Orthography(self.alphabet)

    @cached_property
    def _script(self) -> Script | None:
        name = self.alphabet.syllabics
        return script_module(name) if name and name != "none" else None


def learn_writing(
    texts: Sequence[str], alphabet: Alphabet, *, is_english: bool, keeps_case: bool
) -> Writing:
    """Find a language's usual script and use of capitals in a sample of its sentences."""
    in_syllabics = sum(bool(SYLLABIC.search(text)) for text in texts) > len(texts) / 2
    first: Counter[str] = Counter()
    later: Counter[str] = Counter()
    for text in texts:
        words = WORD.findall(nfc(text))
        first.update(words[:1])
        later.update(words[1:])
    inner = "".join(word[1:] * count for word, count in (first + later).items())
    capitals_are_letters = sum(map(str.isupper, inner)) > _MOST_CAPITALS * len(inner)
    # The commonest form comes last, and so wins.
    usual = {word.lower(): word for word, _ in reversed(later.most_common())}
    capitals = {key: word for key, word in usual.items() if word != key}
    opened = sum(count for word, count in first.items() if word[0].isupper())
    # Some orthographies have capitals for names alone. A corpus with none tells nothing.
    sentence_case = opened > len(texts) / 5 or not (opened or capitals) or is_english
    return Writing(
        alphabet,
        "syllabics" if in_syllabics else "roman",
        keeps_case or capitals_are_letters,
        sentence_case,
        capitals | ({"i": "I"} if is_english else {}),
    )


def _capital(opening: regex.Match[str]) -> str:
    return opening[1] + opening[2].upper()
