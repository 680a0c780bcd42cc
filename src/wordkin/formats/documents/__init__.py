"""Documents whose text can be translated while everything else stays as it is."""

from wordkin.formats.documents.document import Document, is_plain_text, open_document

__all__ = ["Document", "is_plain_text", "open_document"]
