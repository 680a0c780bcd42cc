"""Princeton WordNet 3.0, read from its database files (the `wndb` format)."""

import logging
import os
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wordkin.models.downloads import cached_download

URL = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet.zip"
CHECKSUM = "md5:b3f38606f626e54c6f060548546f71f0"
INSTALLED = ("/usr/share/wordnet", "~/nltk_data/corpora/wordnet", "~/nltk_data/corpora/wordnet.zip")
PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
FILES = [
    name for part in PARTS_OF_SPEECH for name in (f"index.{part}", f"data.{part}", f"{part}.exc")
]
# WordNet's own rules for taking regular endings off (morphy).
ENDINGS = {
    "noun": [("s", ""), ("es", ""), ("ies", "y"), ("men", "man")],
    "verb": [
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ed", "e"),
        ("ed", ""),
        ("ing", "e"),
        ("ing", ""),
    ],
    "adj": [("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
    "adv": [],
}
# The numbers of the lexicographer files that hold one kind of thing, as in lexnames(5).
KINDS = {
    "05": "animal",
    "08": "body part",
    "13": "food",
    "15": "place",
    "18": "person",
    "20": "plant",
    "28": "time",
}

log = logging.getLogger(__name__)


class Synset(NamedTuple):
    """One meaning."""

    words: list[str]  # in lower case
    kind: str  # of thing, if it is one of KINDS
    gloss: str


class WordNet:
    def __init__(self, source: Path) -> None:
        """Read a folder of WordNet's files, or the zip of one that NLTK publishes."""
        folder = source if source.is_dir() else zipfile.Path(source, "wordnet/")
        files = {name: (folder / name).read_bytes() for name in FILES}
        self._data = {part: files[f"data.{part}"] for part in PARTS_OF_SPEECH}
        self._index = {part: _by_first_word(files[f"index.{part}"]) for part in PARTS_OF_SPEECH}
        self._irregular = {part: _by_first_word(files[f"{part}.exc"]) for part in PARTS_OF_SPEECH}

    def words(self) -> set[str]:
        return {lemma for index in self._index.values() for lemma in index if lemma.isalpha()}

    def irregular_forms(self) -> dict[str, str]:
        """The base of each irregular noun and verb form: "sleep" for "slept"."""
        forms = self._irregular["noun"] | self._irregular["verb"]
        return {form: bases.split()[0] for form, bases in forms.items()}

    def lemma(self, phrase: str, part: str) -> str | None:
        """The lemma that a lower-case phrase is a form of, as this part of speech."""
        words = phrase.split()
        inflected = 0 if part == "verb" else len(words) - 1  # "gives up", but "pine cones"
        for base in self._bases(words[inflected], part) if words else ():
            lemma = " ".join([*words[:inflected], base, *words[inflected + 1 :]])
            if lemma in self._index[part]:
                return lemma
        return None

    def synsets(self, lemma: str, part: str, most: int) -> list[Synset]:
        """The lemma's commonest meanings."""
        _, count, *fields = self._index[part][lemma].split()
        data = self._data[part]
        offsets = map(int, fields[-int(count) :][:most])
        return [_synset(data[offset : data.index(b"\n", offset)].decode()) for offset in offsets]

    def _bases(self, word: str, part: str) -> Iterator[str]:
        yield word
        yield from self._irregular[part].get(word, "").split()
        for ending, replacement in ENDINGS[part]:
            if word.endswith(ending):
                yield word.removesuffix(ending) + replacement


def _synset(line: str) -> Synset:
    head, _, text = line.partition(" | ")
    _, file, _, count, *fields = head.split()
    # Each word is followed by a number, and an adjective may end in a mark such as "(p)".
    words = [word.partition("(")[0] for word in fields[: 2 * int(count, 16) : 2]]
    gloss = text.partition('"')[0].strip(" ;:")
    return Synset([word.replace("_", " ").lower() for word in words], KINDS.get(file, ""), gloss)


def _by_first_word(file: bytes) -> dict[str, str]:
    lines = (line.partition(" ") for line in file.decode().splitlines())
    return {word.replace("_", " "): rest for word, _, rest in lines if word}


def find_wordnet() -> WordNet | None:
    """An installed WordNet, else a downloaded one, else None and a notice."""
    named = os.environ.get("WNSEARCHDIR")  # the variable that WordNet's own programs read
    places = [Path(place).expanduser() for place in ([named] if named else INSTALLED)]
    try:
        found = (place for place in places if place.is_file() or (place / FILES[0]).exists())
        return WordNet(next(found, None) or cached_download(URL, CHECKSUM))
    except (OSError, ValueError, zipfile.BadZipFile):
        log.warning(
            "WordNet could not be found or downloaded, so search by description will be weaker. "
            "To add it, import again when online, or after installing the package wordnet-base, "
            "or with WNSEARCHDIR set to a folder of WordNet 3.0's files."
        )
        return None
