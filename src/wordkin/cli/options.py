"""The options that several commands share, and the project that they name."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordkin.cli.console import notice

if TYPE_CHECKING:
    from wordkin.project import Project

HERE = Path()

ProjectFolder = Annotated[
    Path, typer.Option("--project", "-p", metavar="FOLDER", help="The project's folder.")
]
TextFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="A text file, or - for standard input.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]
Encoding = Annotated[
    str, typer.Option(metavar="NAME", help="For text that is not UTF-8, such as windows-1252.")
]
Limit = Annotated[int | None, typer.Option(min=1, metavar="N", help="Show only the first N.")]
Seed = Annotated[int, typer.Option(min=0, max=2**31, metavar="N", help="For the random choices.")]
TopicList = Annotated[
    Path | None,
    typer.Option(
        "--list",
        metavar="FILE",
        help="Use these topics, not the dictionary's: one a line, SemDom.xml or a .lift-ranges.",
    ),
]
LanguagePair = Annotated[
    str, typer.Option(metavar="FROM-TO", help="From and to which language, as in iku-eng.")
]
ModelName = Annotated[
    str, typer.Option(metavar="NAME", help="A name from `translate list`. By default, the newest.")
]


def open_project(folder: Path) -> "Project":
    """Open a project whose words are about to be shown, with the sample's label if it is due."""
    from wordkin.lexicon.entries import SAMPLE_LABEL
    from wordkin.project import Project

    project = Project(folder)
    if project.about.is_sample:
        notice(SAMPLE_LABEL)
    return project


def to_type(command: str, folder: Path) -> str:
    """A command that a message advises, as it must be typed to reach the same project."""
    return f"`wordkin {command}`" if folder == HERE else f'`wordkin {command} -p "{folder}"`'
