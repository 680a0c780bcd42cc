"""Documents whose text can be translated while everything else stays as it is."""

from wordkin.formats.documents.document import Document, open_document

__all__ = ["Document", "open_document"]
