"""Showing a dictionary's words in the script that a person reads, and helping to type them."""

import re
from collections.abc import Sequence

from wordkin.orthography import Orthography
from wordkin.orthography.characters import ACCENT, SYLLABIC, bare, nfc
from wordkin.orthography.profiles import profiled_alphabet
from wordkin.orthography.spelling import fold
from wordkin.orthography.transliteration import ScriptName, script_module

MOST_KEYS = 200
_LETTER = re.compile(f"[^\\W\\d_]{ACCENT.pattern}*")


class Scripts:
    """`stated` is what the settings say of syllabics."""

    def __init__(
        self, orthography: Orthography, language: str, stated: str | None, headwords: Sequence[str]
    ) -> None:
        self._orthography = orthography
        self._headwords = "\n".join(headwords)
        self._keys: dict[ScriptName, list[str]] = {}
        in_syllabics = sum(bool(SYLLABIC.search(word)) for word in headwords)
        self.own: ScriptName = "syllabics" if 2 * in_syllabics > len(headwords) else "roman"
        # That roman headwords could be written in syllabics does not mean that anyone does so.
        is_used = stated or in_syllabics or profiled_alphabet(language).syllabics
        self._syllabics = (is_used and orthography.alphabet.syllabics) or "none"

    @property
    def has_two(self) -> bool:
        return self._syllabics != "none"

    def write(self, text: str, script: ScriptName) -> str:
        if not self.has_two:
            return text
        module = script_module(self._syllabics)
        return module.to_roman(text) if script == "roman" else module.to_syllabics(text)

    def initial(self, letter: str, script: ScriptName) -> str:
        """A letter of the alphabet. In syllabics, a consonant stands as its syllable with i."""
        if script == self.own:
            return letter
        is_consonant = script == "syllabics" and bare(letter[:1]) not in "aeiou"
        written = self.write(letter + "i" * is_consonant, script)
        return written if SYLLABIC.match(written) or not is_consonant else letter

    def keys(self, script: ScriptName) -> list[str]:
        """The headwords' letters that an English keyboard lacks, in the alphabet's order."""
        if script not in self._keys:
            letters = set(_LETTER.findall(fold(self.write(self._headwords, script))))
            special = (nfc(letter) for letter in letters if not letter.isascii())
            order = None if script == "syllabics" else self._orthography.sort_key
            self._keys[script] = sorted(special, key=order)[:MOST_KEYS]
        return self._keys[script]
