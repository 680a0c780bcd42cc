"""Text from a file or from standard input, as it arrives."""

import codecs
import io
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import cast

from wordkin.errors import WordkinError

STANDARD_INPUT = Path("-")
READ_BYTES = 400_000


def input_lines(file: Path, encoding: str) -> Iterator[str]:
    """Each line, without its end."""
    return chain.from_iterable(input_blocks(file, encoding))


def input_blocks(file: Path, encoding: str) -> Iterator[list[str]]:
    """The lines that have arrived so far: a file goes quickly, and a pipe is not kept waiting."""
    try:
        "".encode(encoding or "utf-8")  # refuses codecs that are not for text
        decoder = io.IncrementalNewlineDecoder(
            codecs.getincrementaldecoder(encoding or "utf-8-sig")(), True
        )
        with sys.stdin.buffer if file == STANDARD_INPUT else file.open("rb") as stream:
            rest = ""
            while data := cast(io.BufferedIOBase, stream).read1(READ_BYTES):
                *lines, rest = (rest + decoder.decode(data)).split("\n")
                if lines:
                    yield lines
            if rest := rest + decoder.decode(b"", final=True):
                yield [rest.removesuffix("\n")]
    except (UnicodeError, LookupError) as error:
        raise WordkinError(
            f"Cannot read {'the input' if file == STANDARD_INPUT else file} as "
            f"{encoding or 'UTF-8'} text. Save it as plain text in UTF-8, or name its encoding, "
            "as in --encoding windows-1252."
        ) from error
