"""Commands that gloss a text, and keep the project's texts."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordkin.cli.console import (
    HERE,
    STANDARD_INPUT,
    AsJson,
    Encoding,
    ProjectFolder,
    input_lines,
    notice,
    open_project,
    print_json,
    print_table,
    say,
)

if TYPE_CHECKING:
    from wordkin.reading.results import Reading

texts_app = typer.Typer(
    help="Keep texts, in which entries find real sentences.", no_args_is_help=True
)


def read(
    file: Annotated[Path, typer.Argument(help="By default, standard input.")] = STANDARD_INPUT,
    folder: ProjectFolder = HERE,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a web page instead.")
    ] = None,
    include_restricted: Annotated[
        bool, typer.Option("--include-restricted", help="Gloss from restricted entries too.")
    ] = False,
    encoding: Encoding = "utf-8-sig",
    as_json: AsJson = False,
) -> None:
    """Cut a text's words into morphs, and gloss them from the dictionary."""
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


@texts_app.command()
def add(
    files: Annotated[list[Path], typer.Argument(help="Plain text.", metavar="FILE...")],
    folder: ProjectFolder = HERE,
    encoding: Encoding = "",
) -> None:
    """Copy texts into the project. Anyone who may see an entry will see its sentences."""
    texts = open_project(folder).texts
    for file in files:
        added = texts.add(file, encoding)
        say(f"Added {added.name}. Words: {added.words:,}.")


@texts_app.command("list")
def list_texts(folder: ProjectFolder = HERE, as_json: AsJson = False) -> None:
    """Name the project's texts."""
    files = open_project(folder).texts.files()
    if as_json:
        for file in files:
            print_json(file)
    elif files:
        print_table(["Text", "Words"], [[file.name, f"{file.words:,}"] for file in files])
    else:
        notice("The project has no texts. Add one with `wordkin texts add FILE`.")


@texts_app.command()
def remove(
    name: Annotated[str, typer.Argument(help="As `texts list` gives it.")],
    folder: ProjectFolder = HERE,
) -> None:
    """Delete the project's copy of a text."""
    open_project(folder).texts.remove(name)
    say(f"Removed {name}.")
