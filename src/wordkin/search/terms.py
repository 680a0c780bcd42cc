"""Keywords in the definition language: which words count, and their stems."""

import re
from functools import lru_cache

import Stemmer

from wordkin.orthography.characters import nfc, unaccented

STOP_WORDS = {
    "en": "a an the to of and or that am is are was were be been being do does did has have had "
    "i you he she it we they me him her us them my your his its our their someone something s",
    "fr": "le la les l un une de du des d à au aux et ou que qui je il elle se s être est qqn qqch",
    "es": "el la los las un una de del a al y o que yo él ella se ser estar es está alguien algo",
    "pt": "o a os as um uma de do da e ou que eu ele ela se ser estar é está alguém algo",
}
# Keywords are cut at every hyphen and apostrophe, unlike the words of the language itself.
KEYWORD = re.compile(r"[^\W_]+")


class Terms:
    def __init__(self, language: str, irregular_forms: dict[str, str]) -> None:
        self._stop_words = frozenset(STOP_WORDS.get(language, "").split())
        self._irregular_forms = irregular_forms
        try:
            self._stem_word = Stemmer.Stemmer(language, 0).stemWord
        except KeyError:  # Snowball does not know the language, so words match only whole
            self._stem_word = str
        self.stem = lru_cache(50_000)(self._stem)

    def words(self, text: str) -> list[str]:
        """The words that carry meaning, in lower case; all of them, if none does."""
        words = KEYWORD.findall(nfc(text.lower()))
        return [word for word in words if word not in self._stop_words] or words

    def defining_words(self, definition: str) -> list[str]:
        """As `words`, but in "we; 1PL" the pronoun is a meaning too."""
        return [word for part in re.split("[;,]", definition) for word in self.words(part)]

    def stems(self, text: str) -> list[str]:
        return [self.stem(word) for word in self.words(text)]

    def _stem(self, word: str) -> str:
        return unaccented(self._stem_word(self._irregular_forms.get(word, word)))
