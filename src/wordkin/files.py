"""Naming files, and writing one so that a failure leaves the old one whole."""

import os
import shutil
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from wordkin.errors import WordkinError, cause_and_remedy

_SCRATCH = ".wordkin-part-"  # starts the name of a file that is still being written


def as_paths(files: Sequence[str | Path]) -> list[Path]:
    """One name is as good as a list of one."""
    return [Path(files)] if isinstance(files, str | Path) else list(map(Path, files))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path to write to, which takes the place of `path` if all goes well."""
    scratch = path.with_name(f"{_SCRATCH}{uuid.uuid4().hex[:12]}{path.suffix}")
    try:
        with writing_to(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            yield scratch
            flush(scratch)
            if path.is_file():
                with suppress(OSError):  # some disks have no permissions
                    shutil.copymode(path, scratch)
            scratch.replace(path)
            flush(path.parent)
    finally:
        with suppress(OSError):
            scratch.unlink()


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turn the system's refusal into advice."""
    try:
        yield
    except OSError as error:
        raise WordkinError(f"Cannot write {path.absolute()}: {cause_and_remedy(error)}") from error


def flush(path: Path) -> None:
    """Wait until a file, or a folder's list of names, would outlast a power cut."""
    if path.is_dir():
        with suppress(OSError):  # Windows cannot open a folder
            folder = os.open(path, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
    else:
        with path.open("r+b") as file:
            os.fsync(file.fileno())


def remove_leftovers(path: Path) -> None:
    """Delete killed writers' scratch files from this file's folder. No other may be at work."""
    for scratch in path.parent.glob(f"{_SCRATCH}*"):
        scratch.unlink()
