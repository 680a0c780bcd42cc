"""Telling a file's format from its contents, and fitting its morphs to the written words."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from wordkin.corpus.segmented import Sentence, spell
from wordkin.errors import WordkinError, plural
from wordkin.formats.limits import check_size
from wordkin.formats.rows import WORKBOOK_SUFFIXES
from wordkin.formats.safe_xml import read_xml
from wordkin.formats.segmented import toolbox, uqailaut
from wordkin.formats.segmented.analyses import Analyses, Analysis, is_word
from wordkin.formats.segmented.elan import read_elan
from wordkin.formats.segmented.flex import read_flex
from wordkin.formats.segmented.morfessor import read_morfessor
from wordkin.formats.segmented.table import read_table
from wordkin.formats.text import read_text

XML_SUFFIXES = (".xml", ".flextext", ".eaf")
_IF_TEXT = "If this is ordinary text, give it to `segment train` with --text."


class SegmentedFile(Struct, frozen=True):
    name: str
    sentences: list[Sentence]
    aligned: int  # words that were cut to match morphs that do not spell them
    skipped: list[Analysis]  # words with no morphs, or with morphs too unlike them

    @property
    def words(self) -> int:
        return sum(map(len, self.sentences))

    def summary(self) -> str:
        text = f"{self.name}: read {plural(self.words, 'segmented word')}."
        if self.aligned:
            text += f" The morphs of {self.aligned:,} do not spell the word and were aligned to it."
        if self.skipped:
            first = self.skipped[0]
            text += (
                f" Skipped {len(self.skipped):,} whose morphs are missing or too unlike the word;"
                f' the first is "{first.word:.40}" ({first.place}).'
            )
        return text


def read_analyses(path: Path, encoding: str = "") -> Analyses:
    """The words of a file with their morphs as it gives them, by sentence."""
    sentences = [[each for each in words if is_word(each.word)] for words in _read(path, encoding)]
    if not any(analysis.morphs for words in sentences for analysis in words):
        raise WordkinError(f"Found no segmented words in {path}. {_advice(path)}")
    return list(filter(None, sentences))


def fit_to_spelling(
    name: str, analyses: Analyses, to_roman: Callable[[str], str] = str
) -> SegmentedFile:
    """Cut each written word to match its morphs; in roman, as a boundary may split a syllabic."""
    sentences, skipped, aligned = [], [], 0
    for words in analyses:
        sentence = []
        for given in words:
            roman = Analysis(to_roman(given.word), tuple(map(to_roman, given.morphs)), given.place)
            if morphs := roman.on_surface():
                sentence.append(morphs)
                aligned += spell(roman.morphs).casefold() != roman.word.casefold()
            else:
                skipped.append(given)
        if sentence:
            sentences.append(tuple(sentence))
    return SegmentedFile(name, sentences, aligned, skipped)


def _read(path: Path, encoding: str) -> Analyses:
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        return read_table(path, encoding)
    if path.suffix.lower() in XML_SUFFIXES:
        root = read_xml(path)
        return read_elan(root) if root.tag == "ANNOTATION_DOCUMENT" else read_flex(root)
    if not encoding and (sentences := _read_mixed_toolbox(path)):
        return sentences
    text = read_text(path, encoding)
    if uqailaut.MORPH.search(text):
        return uqailaut.read_uqailaut(text)
    if toolbox.MORPH_LINE.search(text):
        return toolbox.read_toolbox(text)
    try:
        return read_morfessor(text) or read_table(path, encoding)
    except WordkinError as error:
        raise WordkinError(f"{error} {_IF_TEXT}") from error


def _read_mixed_toolbox(path: Path) -> Analyses:
    """Toolbox sets the encoding field by field, so only the words and morphs need be UTF-8."""
    check_size(path)
    text = path.read_bytes().decode("utf-8-sig", errors="replace")
    sentences = toolbox.read_toolbox(text) if "\ufffd" in text else []
    read = spell(each.word + spell(each.morphs) for words in sentences for each in words)
    return sentences if read and "\ufffd" not in read else []


def _advice(path: Path) -> str:
    if path.suffix.lower() == ".eaf":
        return "It needs a tier of words, and under it a tier of morphs that spell them."
    if path.suffix.lower() in XML_SUFFIXES:
        return "Export the interlinear text from FLEx with its Word and Morphemes lines showing."
    return (
        "Each row needs a word and then its morphs, parted by spaces or hyphens; Toolbox text "
        f"needs \\tx and \\mb lines. {_IF_TEXT}"
    )
