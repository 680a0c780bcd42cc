"""Commands that bring a dictionary in, describe it, and give it back."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordkin.cli.console import notice, print_json, print_table, say, showing_progress
from wordkin.cli.options import HERE, AsJson, Encoding, ProjectFolder, open_project, to_type
from wordkin.errors import WordkinError

if TYPE_CHECKING:
    from wordkin.importing.report import ImportReport

_LABELS = {
    "definition_language": "Language of the definitions",
    "restricted": "Entries restricted in whole or in part",
    "undefined": "Entries with no definition",
    "terms": "Terms of use",
}


def import_files(
    files: Annotated[
        list[Path], typer.Argument(help="Tables, LIFT, Toolbox, CLDF or JSON.", metavar="FILE")
    ],
    folder: ProjectFolder = HERE,
    add: Annotated[
        bool, typer.Option("--add", help="Add to the dictionary, and do not replace it.")
    ] = False,
    language: Annotated[
        str, typer.Option(metavar="CODE", help="The words' language: iku, crk, mic...")
    ] = "",
    definition_language: Annotated[
        str, typer.Option(metavar="CODE", help="The language of the definitions: en, fr, es...")
    ] = "",
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="ROLE=NAME", help="Which column is which, as in headword=Word."),
    ] = None,
    encoding: Encoding = "",
    as_json: AsJson = False,
) -> None:
    """Read a dictionary and make it searchable. The files replace what was there."""
    from wordkin.project import Project

    with showing_progress() as progress:
        report = Project(folder).import_files(
            *files,
            add=add,
            language=language,
            definition_language=definition_language,
            columns=dict(map(_role_and_name, column or [])),
            encoding=encoding,
            progress=progress,
        )
    _show(report, folder, as_json)
    notice(f"To use it in your browser, run {to_type('serve --open', folder)}.")


def restore(
    folder: ProjectFolder = HERE,
    version: Annotated[
        int | None,
        typer.Option(metavar="N", help="One that `info` lists; by default the one before this."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Undo the last import, or go back to an earlier version."""
    from wordkin.project import Project

    with showing_progress() as progress:
        report = Project(folder).restore(version, progress)
    _show(report, folder, as_json)


def info(folder: ProjectFolder = HERE, as_json: AsJson = False) -> None:
    """Say what the project holds, restricted entries too."""
    project = open_project(folder)
    contents, about = project.contents(), project.about
    facts = {
        "title": about.title,
        "language": about.language,
        "definition_language": about.definition_language,
        "entries": contents.entries,
        "senses": contents.senses,
        "restricted": contents.restricted,
        "undefined": contents.undefined,
        "terms": about.terms,
    }
    if as_json:
        print_json(facts)
        return
    for name, value in facts.items():
        if value != "":
            say(f"{_LABELS.get(name, name.capitalize())}: {value}")
    say("")
    versions = [
        [str(each.number), each.created[:16].replace("T", " "), each.source]
        for each in project.versions()
    ]
    print_table(["Version", "Made (UTC)", "From"], versions)


def browse(
    letter: Annotated[
        str, typer.Argument(metavar="LETTER", help="Only the words filed under this letter.")
    ] = "",
    folder: ProjectFolder = HERE,
    as_json: AsJson = False,
) -> None:
    """List the headwords in the language's own order."""
    letters = open_project(folder).browse(letter, include_restricted=True)
    if not letters:
        notice(f"No headword is filed under {letter}.")
    for initial, entries in letters.items():
        headwords = [entry.headword for entry in entries]
        if as_json:
            print_json({"letter": initial, "headwords": headwords})
        else:
            say(
                initial,
                *(f"  {e.headword}{'' if e.public() else '  [restricted]'}" for e in entries),
            )


def export(
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="Ends in .csv, .xlsx, .lift, .zip, .json or .vec."),
    ],
    folder: ProjectFolder = HERE,
    include_restricted: Annotated[
        bool, typer.Option("--include-restricted", help="Write restricted entries too.")
    ] = False,
) -> None:
    """Write the dictionary, or its word vectors, to a file."""
    report = open_project(folder).export(file, include_restricted=include_restricted)
    say(f"Entries written to {file}: {report.entries:,}.")
    say(f"Restricted entries left out: {report.left_out:,}.")
    if report.senses_left_out:
        say(f"Restricted senses of other entries left out: {report.senses_left_out:,}.")
    if report.undefined:
        say(f"Entries left out for having no definition: {report.undefined:,}.")


def _role_and_name(option: str) -> tuple[str, str]:
    role, equals, name = option.partition("=")
    if not equals:
        raise WordkinError(
            f"--column {option} lacks a role. Write it as --column headword={option}"
        )
    return role.strip(), name.strip()


def _show(report: "ImportReport", folder: Path, as_json: bool) -> None:
    if as_json:
        print_json(report)
        return
    contents = report.contents
    say(*report.notes)
    say(*(f"Skipped {each.file}, {each.place}: {each.reason}" for each in report.skipped))
    say(
        f"Entries: {contents.entries:,}. Senses: {contents.senses:,}. "
        f"Skipped: {len(report.skipped):,}."
    )
    say(
        f"The definitions' language is taken to be '{report.definition_language}'. "
        "If that is wrong, import again with --definition-language CODE."
    )
    if contents.undefined:
        say(f"Entries with no definition, found by word only: {contents.undefined:,}.")
    if contents.restricted:
        say(f"Entries that are restricted, in whole or in part: {contents.restricted:,}.")
    say(f"{report.added:,} added, {report.changed:,} changed, {report.removed:,} removed.")
    if report.changed or report.removed:
        say(f"To undo this, run {to_type('restore', folder)}.")
