"""Text that XML can hold."""

import re

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_text(text: str) -> str:
    """Put a space for each character that XML forbids."""
    return _FORBIDDEN.sub(" ", text)
