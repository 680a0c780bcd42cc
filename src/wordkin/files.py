"""Naming files, and writing one so that a failure leaves the old one whole."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from wordkin.errors import WordkinError


def as_paths(files: Sequence[str | Path]) -> list[Path]:
    """One name is as good as a list of one."""
    return [Path(files)] if isinstance(files, str | Path) else list(map(Path, files))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path to write to, which takes the place of `path` if all goes well."""
    scratch = path.with_name(f".{path.stem}.{os.getpid()}{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield scratch
        with scratch.open("r+b") as written:
            os.fsync(written.fileno())
        scratch.replace(path)
    except PermissionError as error:
        raise WordkinError(
            f"Cannot write {path}. If it is open in Excel or another program, close it and try "
            "again; otherwise choose a folder that you may write to."
        ) from error
    finally:
        scratch.unlink(missing_ok=True)


def remove_leftovers(path: Path) -> None:
    """Delete the scratch files of writers that were killed. No other writer may be at work."""
    for scratch in path.parent.glob(f".{path.stem}.*{path.suffix}"):
        scratch.unlink()
