"""What all commands share: common options, and the two output streams."""

import codecs
import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from wordkin.errors import WordkinError
from wordkin.progress import Progress

if TYPE_CHECKING:
    from wordkin.project import Project

ProjectFolder = Annotated[Path, typer.Option("--project", "-p", help="The project's folder.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]
Encoding = Annotated[str, typer.Option(help="For a text file that is not UTF-8.")]
HERE = Path()
STANDARD_INPUT = Path("-")
READ_BYTES = 400_000

# Printed as they are, these would let a dictionary's text give orders to the terminal.
_CONTROLS = {code: " " for code in (*range(0x20), *range(0x7F, 0xA0)) if chr(code) != "\n"}


def open_project(folder: Path) -> "Project":
    """Open a project whose words are about to be shown, with the sample's label if it is due."""
    from wordkin.lexicon.entries import SAMPLE_LABEL
    from wordkin.project import Project

    project = Project(folder)
    if project.about.is_sample:
        notice(SAMPLE_LABEL)
    return project


def input_lines(file: Path = STANDARD_INPUT, encoding: str = "") -> Iterator[str]:
    """The lines of a file or of standard input, one at a time, without their ends.

    Only commands that have --encoding give an `encoding`.
    """
    remedy = ", or name its encoding, as in --encoding cp1252" if encoding else ""
    encoding = encoding or "utf-8-sig"
    try:
        with sys.stdin.buffer if file == STANDARD_INPUT else file.open("rb") as stream:
            yield from (line.removesuffix("\n") for line in io.TextIOWrapper(stream, encoding))
    except (UnicodeError, LookupError) as error:
        raise WordkinError(
            f"Cannot read {'the input' if file == STANDARD_INPUT else file} as "
            f"{encoding.removesuffix('-sig')} text. Save it as plain text in UTF-8{remedy}."
        ) from error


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
            f"{'The input' if file == STANDARD_INPUT else file} is not {encoding or 'UTF-8'} text. "
            "Save it again as UTF-8, or name its encoding with --encoding."
        ) from error


def say(*lines: str) -> None:
    """Print results for a person to read."""
    for line in lines:
        print(line.translate(_CONTROLS), flush=True)


def print_json(value: object) -> None:
    import msgspec

    print(json.dumps(msgspec.to_builtins(value), ensure_ascii=False), flush=True)


def notice(message: str) -> None:
    print(message.translate(_CONTROLS), file=sys.stderr)


def print_table(header: list[str], rows: list[list[str]]) -> None:
    """Print aligned columns. Cells are never cut, wrapped or read as markup."""
    from rich.cells import cell_len, set_cell_size

    widths = [max(map(cell_len, column)) for column in zip(header, *rows, strict=True)]
    for row in [header, ["-" * width for width in widths], *rows]:
        say("  ".join(map(set_cell_size, row, widths)).rstrip())


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """Show a bar for each stage on a terminal, and a line for each stage in a log."""
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    tasks: dict[str, bars.TaskID] = {}
    display = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )

    def show(stage: str, done: int, total: int) -> None:
        if stage not in tasks:
            tasks[stage] = display.add_task(stage)
            if not console.is_terminal:
                notice(f"{stage}...")
        display.update(tasks[stage], completed=done, total=total)

    with display:
        yield show
