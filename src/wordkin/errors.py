"""The one kind of error that is meant for users' eyes, and help with wording messages."""


class WordkinError(Exception):
    """A problem that the user can put right. The message names the place and the remedy."""


def plural(count: int, noun: str) -> str:
    """`1 word`, `1,200 words`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
