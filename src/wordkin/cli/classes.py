"""`wordkin classes`: filling in and checking word classes."""

from typing import TYPE_CHECKING

import typer

from wordkin.cli.console import print_json, say, showing_progress
from wordkin.cli.options import HERE, AsJson, Limit, ProjectFolder, open_project
from wordkin.cli.review import chance, sum_up

if TYPE_CHECKING:
    from wordkin.classes.service import ClassSuggestion

app = typer.Typer(help="Suggest missing word classes, and find wrong ones.", no_args_is_help=True)


@app.command()
def suggest(folder: ProjectFolder = HERE, limit: Limit = None, as_json: AsJson = False) -> None:
    """Suggest a class for every sense that has none."""
    project = open_project(folder)
    with showing_progress() as progress:
        suggestions = project.classes.suggest(progress)
    _show(suggestions[:limit], as_json)
    sum_up(len(suggestions), folder, "No public sense lacks a word class.")


@app.command()
def audit(folder: ProjectFolder = HERE, limit: Limit = None, as_json: AsJson = False) -> None:
    """List the classes that look wrong, worst first."""
    project = open_project(folder)
    with showing_progress() as progress:
        suggestions = project.classes.audit(progress)
    _show(suggestions[:limit], as_json)
    sum_up(len(suggestions), folder, "No word class looks wrong.")


def _show(suggestions: "list[ClassSuggestion]", as_json: bool) -> None:
    for each in suggestions:
        if as_json:
            print_json(each)
            continue
        instead = f", not {each.word_class}" if each.word_class else ""
        say(
            f"{each.headword}  {each.definition}",
            f"    [{each.id}] {each.suggestion}{instead}  {chance(each.confidence)}",
            *(f"        like {w.headword} ({w.word_class})  {w.definition}" for w in each.similar),
        )
