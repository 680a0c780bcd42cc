"""Opening a document of any kind, and saving its translation."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from wordkin.errors import WordkinError
from wordkin.files import replacing
from wordkin.formats.documents.lines import Lines, Subtitles
from wordkin.formats.documents.word import WordFile
from wordkin.formats.limits import check_size
from wordkin.formats.rows import WORKBOOK_SUFFIXES

_OTHER_SUFFIXES = {".doc", ".docm", ".dot", ".dotx", ".pdf", ".rtf", ".odt", ".pages", ".pptx"}
_OTHER_SUFFIXES |= {".html", ".htm", ".xml", ".tmx", ".xlf", ".xliff", ".vtt", *WORKBOOK_SUFFIXES}


class _Content(Protocol):
    segments: list[str]

    def translated(self, translations: Sequence[str], note: str) -> bytes: ...


class Document:
    def __init__(self, path: Path, content: _Content) -> None:
        self.path = path
        self.segments = content.segments
        self._content = content

    def save(self, translations: Sequence[str], path: Path, note: str = "") -> None:
        """Write a copy with one translation for each segment. A blank one leaves the original.

        The note heads a Word file. Text and subtitles have no room for one.
        """
        needed, given = len(self.segments), len(translations)
        if given != needed:
            raise WordkinError(f"{self.path.name} needs {needed} translations, not {given}.")
        if path.exists() and self.path.exists() and path.samefile(self.path):
            raise WordkinError(f"{path} is the original. Give the translation another name.")
        if path.is_dir() or _kind(path) != _kind(self.path):
            raise WordkinError(
                f"The translation of {self.path.name} cannot be saved as {path}. Give it a file "
                f"name that ends in {self.path.suffix or '.txt'}."
            )
        texts = [
            " ".join(new.strip().splitlines()) or old
            for old, new in zip(self.segments, translations, strict=True)
        ]
        with replacing(path) as scratch:
            scratch.write_bytes(self._content.translated(texts, note))


def open_document(path: Path, encoding: str = "") -> Document:
    """Read a Word file (.docx), subtitles (.srt) or plain text."""
    check_size(path)
    if path.name.startswith("~$"):
        raise WordkinError(
            f"{path} is the lock file that Word keeps beside an open document. Choose the "
            "document itself, whose name does not start with ~$."
        )
    match _kind(path):
        case ".docx":
            return Document(path, WordFile(path))
        case ".srt":
            return Document(path, Subtitles(path, encoding))
        case ".txt":
            return Document(path, Lines(path, encoding))
    raise WordkinError(
        f"wordkin cannot read a {path.suffix} document such as {path.name}. Save it as a Word "
        "file (.docx), as plain text (.txt) or, if it is subtitles, as .srt."
    )


def is_plain_text(path: Path) -> bool:
    return _kind(path) == ".txt"


def _kind(path: Path) -> str:
    """Text goes by any name, such as `speech.iu`."""
    suffix = path.suffix.lower()
    return suffix if suffix in (".docx", ".srt", *_OTHER_SUFFIXES) else ".txt"
