"""`wordkin review`: accepting and rejecting what the machine has suggested."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from wordkin.cli.console import notice, print_json, print_table, say
from wordkin.cli.options import HERE, AsJson, Encoding, ProjectFolder, open_project, to_type

if TYPE_CHECKING:
    from wordkin.review.service import Decided

app = typer.Typer(help="Accept or reject suggested classes and topics.", no_args_is_help=True)

Ids = Annotated[list[int], typer.Argument(metavar="ID", help="The numbers of suggestions.")]


def chance(confidence: float) -> str:
    return f"{min(confidence, 0.99):.0%}"  # a machine is never sure


def sum_up(count: int, folder: Path, if_none: str) -> None:
    notice(
        f"Suggestions by a machine: {count:,}. None is in the dictionary until you accept it, with "
        f"{to_type('review accept ID', folder)} or in the browser."
        if count
        else if_none
    )


@app.command("list")
def list_suggestions(
    folder: ProjectFolder = HERE,
    status: Annotated[
        Literal["pending", "accepted", "rejected"],
        typer.Option(metavar="NAME", help="pending, accepted or rejected."),
    ] = "pending",
    as_json: AsJson = False,
) -> None:
    """List the suggestions that wait, or those that were decided."""
    listed = open_project(folder).review.suggestions(status)
    if as_json:
        for each in listed:
            print_json(each)
        return
    if not listed:
        notice(f"No suggestion is {status}. `classes suggest` and `topics suggest` make them.")
        return
    rows = [
        [
            *(str(each.id), each.kind, each.headword, "; ".join(each.now), each.suggestion),
            chance(each.confidence) if each.origin == "machine" else "a person's",
            each.definition,
        ]
        for each in listed
    ]
    print_table(["Id", "Kind", "Word", "Now", "Machine's suggestion", "Chance", "Meaning"], rows)


@app.command()
def accept(ids: Ids, folder: ProjectFolder = HERE) -> None:
    """Take suggestions into the dictionary."""
    _report(open_project(folder).review.accept(*ids))


@app.command()
def reject(ids: Ids, folder: ProjectFolder = HERE) -> None:
    """Turn suggestions down for good, or take back their acceptance."""
    _report(open_project(folder).review.reject(*ids))


@app.command()
def sheet(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Ends in .xlsx, .csv or .tsv.")],
    folder: ProjectFolder = HERE,
) -> None:
    """Write the waiting suggestions to a sheet, for yes or no."""
    count = open_project(folder).review.write_sheet(file)
    say(
        f"Suggestions written to {file}: {count:,}. Type yes or no under `decision`, save it, and "
        "give it to `wordkin review apply`."
    )


@app.command()
def apply(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A sheet that `review sheet` made.")],
    folder: ProjectFolder = HERE,
    encoding: Encoding = "",
) -> None:
    """Take the decisions that a person has typed into a sheet."""
    _report(open_project(folder).review.read_sheet(file, encoding))


def _report(decided: "Decided") -> None:
    say(f"Accepted: {decided.accepted:,}. Rejected: {decided.rejected:,}.")
