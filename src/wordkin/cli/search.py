"""`wordkin search`, and the demo that shows it off."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from wordkin.cli.console import print_json, say, showing_progress
from wordkin.cli.inputs import STANDARD_INPUT, input_lines
from wordkin.cli.options import HERE, AsJson, Encoding, ProjectFolder, open_project

if TYPE_CHECKING:
    from wordkin.search.results import Results

DEMO_FOLDER = Path("wordkin-demo")


class SuffixesAreWords(TyperCommand):
    """Lets `wordkin search -ngit` look up a suffix, where it would be taken for options."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if "--" not in args:
            suffixes = [arg for arg in args if arg[:1] == "-" and arg[1:2].isalpha() and arg[2:]]
            args = (
                [*(arg for arg in args if arg not in suffixes), "--", *suffixes]
                if suffixes
                else args
            )
        return super().parse_args(ctx, args)


def search(
    query: Annotated[
        list[str],
        typer.Argument(metavar="QUERY", help="A word or a meaning; - reads one a line from input."),
    ],
    folder: ProjectFolder = HERE,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="The most hits to show.")] = 10,
    encoding: Encoding = "",
    as_json: AsJson = False,
) -> None:
    """Find a word by its meaning, a form or a rough spelling."""
    project = open_project(folder)
    from_input = query == ["-"]
    for text in input_lines(STANDARD_INPUT, encoding) if from_input else [" ".join(query)]:
        results = project.search(text, limit, include_restricted=True)
        if as_json:
            print_json(results.as_json())
            continue
        if from_input:
            say(f"> {text}")
        _show(results)


def demo(folder: ProjectFolder = DEMO_FOLDER) -> None:
    """Try search on a small sample. It is put in the folder wordkin-demo."""
    from wordkin.demo import SEARCHES, build_demo

    with showing_progress() as progress:
        project = build_demo(folder, progress)
    say(f"{project.about.title}. {project.about.terms}")
    for kind, query in SEARCHES.items():
        say("", f'{kind}: wordkin search "{query}"')
        _show(project.search(query, limit=2))
    say("", "To search it in your browser, run:", f'  {_own_command()} serve --open -p "{folder}"')


def _own_command() -> str:
    """How to run this wordkin again, even from an environment that is not activated."""
    import shutil

    return "wordkin" if shutil.which("wordkin") or sys.argv[0].endswith(".py") else sys.argv[0]


def _show(results: "Results") -> None:
    if results.caveat:
        say(results.caveat)
    for hit in results.hits:
        word_class = f" ({hit.word_class})" if hit.word_class else ""
        restricted = ", restricted" if hit.entry.restricted else ""
        say(f"{hit.headword}{word_class}  [{hit.match.in_words}{restricted}]")
        for sense in hit.senses_to_show:
            if text := sense.definition_or_other:
                say(f"    {text}" + ("  [restricted]" if sense.restricted else ""))
