"""`wordkin read`: glossing a text."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordkin.cli.console import notice, print_json, print_table, say
from wordkin.cli.inputs import STANDARD_INPUT, input_lines
from wordkin.cli.options import HERE, AsJson, Encoding, ProjectFolder, open_project

if TYPE_CHECKING:
    from wordkin.reading.results import Reading


def read(
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="A text, SRT or Word file, or - for standard input."),
    ] = STANDARD_INPUT,
    folder: ProjectFolder = HERE,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a web page instead.")
    ] = None,
    include_restricted: Annotated[
        bool, typer.Option("--include-restricted", help="Gloss from restricted entries too.")
    ] = False,
    encoding: Encoding = "",
    as_json: AsJson = False,
) -> None:
    """Gloss a text from the dictionary, word by word."""
    from msgspec.structs import asdict

    from wordkin.formats.documents import is_plain_text, open_document
    from wordkin.reading.display import NOT_SEGMENTED, write_page

    project = open_project(folder)
    reader = project.reader(include_restricted=include_restricted)
    if not reader.segmented:
        notice(NOT_SEGMENTED)
    if is_plain_text(file):
        reading = reader.read(input_lines(file, encoding))
    else:
        reading = reader.read(open_document(file, encoding).segments)
    if html:
        write_page(reading, project.about, html, has_restricted=include_restricted)
        notice(f"Wrote {html}.")
    if as_json:
        summary = asdict(reading) | {"terms": project.about.terms}
        for each in (*summary.pop("lines"), summary):
            print_json(each)
    elif not html:
        _show(reading, project.about.terms)


def _show(reading: "Reading", terms: str) -> None:
    from wordkin.reading.display import LEGEND, aligned

    width = shutil.get_terminal_size().columns
    for line in reading.lines:
        say(*aligned(line, width))
    for kind, found in ("word", reading.unknown_words), ("morph", reading.unknown_morphs):
        if found:
            print_table([f"Unknown {kind}", "Times"], [[u.text, str(u.count)] for u in found])
            say("")
    say(f"Morphs glossed: {reading.glossed:,} of {reading.morphs:,}.", LEGEND)
    if terms:
        say(f"Terms of use: {terms}")
