"""What every reader gives back, and the ways of marking morphs that the formats share."""

import re
from typing import NamedTuple, TypeAlias

from wordkin.corpus.alignment import align
from wordkin.corpus.segmented import LONGEST_WORD, Morphs, spell
from wordkin.orthography.characters import HYPHENS
from wordkin.orthography.tokeniser import STOPS

# Affix, clitic and reduplication marks. One at a morph's edge ties it to its neighbour.
TIES = HYPHENS + "–=~"
# These part morphs too, except in a word that is spelled with them.
OTHER_SEPARATORS = "+|/·.*<>"
ZERO_MORPHS = ("∅", "Ø", "ø", "0")
PUNCTUATION = STOPS + "!?¡¿…—᙮"

_TIED_SPACE = re.compile(rf"(?<=[{re.escape(TIES)}]) | (?=[{re.escape(TIES)}])| ?@@ ?")


class Analysis(NamedTuple):
    """A word and its morphs as a file gives them. They need not spell it."""

    word: str
    morphs: Morphs
    place: str

    def on_surface(self) -> Morphs | None:
        """The word as it is written, cut to match the morphs."""
        if len(self.word) > LONGEST_WORD or len(self.word.split()) != 1:
            return None
        return align(self.word, self.morphs)


Analyses: TypeAlias = list[list[Analysis]]  # by sentence


def analyse(word: str, marked: str, place: str) -> Analysis:
    """Read the morphs in `marked`, which are parted by spaces or by any of the usual marks."""
    word = word.replace("=", "").strip(PUNCTUATION)
    if word.endswith(":") and ":" not in marked:
        word = word[:-1]
    morphs = marked.strip(PUNCTUATION).replace("@@", " ").split()
    if spell(morphs) != word:
        separators = TIES + spell(sign for sign in OTHER_SEPARATORS if sign not in word)
        pieces = re.findall(rf"[^\s{re.escape(separators)}]+", " ".join(morphs))
        morphs = [piece for piece in pieces if piece not in ZERO_MORPHS or piece in word]
    return Analysis(word, tuple(morphs), place)


def analyse_marked_word(marked: str, place: str) -> Analysis:
    """Read a word that is given only with its boundaries marked, as in `ka-tu=mi`."""
    return analyse(re.sub(rf"[\s{re.escape(TIES)}]|@@", "", marked), marked, place)


def marked_words(line: str) -> list[str]:
    """The words in a line of morphs such as `ka -tu mi- lo`."""
    return list(filter(is_word, _TIED_SPACE.sub("-", " ".join(line.split())).split()))


def analyse_line(text: str, morph_line: str, place: str) -> list[Analysis] | None:
    """Pair a sentence's words with those in its line of morphs, if they are equally many."""
    words, marked = list(filter(is_word, text.split())), marked_words(morph_line)
    if len(words) != len(marked):
        return None
    return [analyse(word, morphs, place) for word, morphs in zip(words, marked, strict=True)]


def is_word(token: str) -> bool:
    return any(map(str.isalpha, token))
