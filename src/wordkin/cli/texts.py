"""`wordkin texts`: the project's texts."""

from pathlib import Path
from typing import Annotated

import typer

from wordkin.cli.console import notice, print_json, print_table, say
from wordkin.cli.options import HERE, AsJson, Encoding, ProjectFolder, open_project

app = typer.Typer(help="Keep texts, in which entries find real sentences.", no_args_is_help=True)


@app.command()
def add(
    files: Annotated[list[Path], typer.Argument(help="Plain text.", metavar="FILE")],
    folder: ProjectFolder = HERE,
    encoding: Encoding = "",
) -> None:
    """Copy texts into the project, for its entries' pages to quote."""
    texts = open_project(folder).texts
    for file in files:
        added = texts.add(file, encoding)
        say(f"Added {added.name}. Words: {added.words:,}.")


@app.command("list")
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


@app.command()
def remove(
    name: Annotated[str, typer.Argument(metavar="NAME", help="As `texts list` gives it.")],
    folder: ProjectFolder = HERE,
) -> None:
    """Delete the project's copy of a text."""
    open_project(folder).texts.remove(name)
    say(f"Removed {name}.")
