"""The two output streams: results on one, and progress and notices on the other."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from wordkin.progress import Progress

# Printed as they are, these would let a dictionary's text give orders to the terminal.
_CONTROLS = {code: " " for code in (*range(0x20), *range(0x7F, 0xA0)) if chr(code) != "\n"}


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
