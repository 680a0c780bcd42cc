"""The one kind of error that is meant for users' eyes, and help with wording messages."""

import errno

_NO_ROOM = "The disk is full. Make room, and try again."
_NOT_ALLOWED = (
    "If it is open in Excel or another program, close it and try again; otherwise use a folder "
    "that you may change."
)
_REMEDIES = {
    **dict.fromkeys([errno.ENOSPC, errno.EDQUOT, errno.EFBIG], _NO_ROOM),
    **dict.fromkeys([errno.EACCES, errno.EPERM], _NOT_ALLOWED),
    errno.EROFS: "That disk is read-only. Copy the project to a folder that you may change.",
}


class WordkinError(Exception):
    """A problem that the user can put right. The message names the place and the remedy."""


def cause_and_remedy(error: OSError) -> str:
    remedy = _REMEDIES.get(error.errno or 0, "Check its name and folder.")
    return f"{error.strerror or error}. {remedy}"


def in_words(error: Exception) -> str:
    """What to tell a user of a WordkinError, an OSError or a MemoryError."""
    if isinstance(error, MemoryError):
        return "The computer has run out of memory. Close other programs, or use a smaller file."
    if isinstance(error, OSError):
        return f"Cannot use {error.filename or 'a file'}: {cause_and_remedy(error)}"
    return str(error)


def plural(count: int, noun: str, irregular: str = "") -> str:
    """`1 word`, `1,200 words`."""
    return f"{count:,} {noun if count == 1 else irregular or noun + 's'}"
