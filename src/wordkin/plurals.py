"""Counts, as messages give them."""


def counted(count: int, one: str, many: str = "") -> str:
    """`1 word`, `2,000 words`. `many` is for a plural that is not `one` with an s."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
