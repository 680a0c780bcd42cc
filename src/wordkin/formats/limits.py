"""How much wordkin will read. Anything larger is refused before it is loaded."""

import lzma
import zipfile
import zlib
from pathlib import Path

from wordkin.errors import WordkinError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 500 * MEGABYTE  # one document, on disk or unpacked
MAX_ZIP_RATIO = 200  # dictionaries shrink about 15 times; only a crafted zip gets near this
MAX_SHEET_CELLS = 20_000_000


# What `zipfile` raises for an archive that is damaged or has a password.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, UnicodeError)


def check_size(path: Path) -> None:
    """Refuse anything but an ordinary file that is small enough to load."""
    if not path.is_file():
        raise WordkinError(f"There is no file {path}. Check its name and folder.")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise _too_large(str(path))


def check_area(height: int, width: int, path: Path) -> None:
    """A sheet costs as much as the rectangle round its cells, however few of them are filled."""
    if height * width > MAX_SHEET_CELLS:
        raise WordkinError(
            f"A sheet of {path} reaches row {height:,} and column {width:,}, past wordkin's limit "
            f"of {MAX_SHEET_CELLS:,} cells. Delete the stray cells, or split the table."
        )


def open_zip(path: Path) -> zipfile.ZipFile:
    """Open an archive whose contents are safe to unpack.

    The sizes that it declares can be trusted, as `zipfile` reads no further than them.
    """
    try:
        archive = zipfile.ZipFile(path)
    except (*ZIP_ERRORS, ValueError) as error:
        raise WordkinError(
            f"{path} is damaged, locked with a password or not really a {path.suffix} file. "
            "Save or export it again."
        ) from error
    sizes = [member.file_size for member in archive.infolist()]
    allowed = max(MAX_ZIP_RATIO * path.stat().st_size, 20 * MEGABYTE)
    if max(sizes, default=0) > MAX_FILE_BYTES:
        archive.close()
        raise _too_large(f"A file inside {path}")
    if sum(sizes) > allowed:
        archive.close()
        raise WordkinError(
            f"{path} unpacks to over {MAX_ZIP_RATIO} times its size, which is more than wordkin "
            "will unpack. Import the file inside it, or save it as CSV."
        )
    return archive


def _too_large(what: str) -> WordkinError:
    return WordkinError(
        f"{what} is larger than wordkin's limit of {MAX_FILE_BYTES // MEGABYTE} MB. "
        "Split it into several files."
    )
