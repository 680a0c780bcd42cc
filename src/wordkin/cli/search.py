"""Commands that search a dictionary."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from wordkin.cli.console import (
    HERE,
    AsJson,
    ProjectFolder,
    input_lines,
    notice,
    open_project,
    print_json,
    say,
    showing_progress,
)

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
    as_json: AsJson = False,
) -> None:
    """Find a word by its meaning, by any of its forms, or by a rough spelling."""
    project = open_project(folder)
    from_input = query == ["-"]
    for text in input_lines() if from_input else [" ".join(query)]:
        results = project.search(text, limit, include_restricted=True)
        if as_json:
            print_json(results.as_json())
            continue
        if from_input:
            say(f"> {text}")
        _show(results)


def serve(
    folder: ProjectFolder = HERE,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="8000 if it is free; 0 picks one."),
    ] = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets in others on your network.")
    ] = "127.0.0.1",
    open_browser: Annotated[
        bool, typer.Option("--open", help="Open the editor's link in your browser.")
    ] = False,
) -> None:
    """Search, read, review, translate and import in a web browser."""
    import webbrowser
    from threading import Thread

    from wordkin.web.server import Addresses, run_server

    def announce(addresses: Addresses) -> None:
        say(
            f"Open {addresses.visitors} in your browser to read the public entries.",
            f"The editor's link, to keep to yourself: {addresses.editor}",
            "Press Ctrl+C here to stop.",
        )
        if not addresses.is_local:
            notice("Anyone on your network can read the public entries. Nothing is encrypted.")
        if open_browser:  # some browsers hold up whoever starts them
            Thread(target=webbrowser.open, args=[addresses.editor], daemon=True).start()

    run_server(open_project(folder), host, port, announce)


def demo(folder: ProjectFolder = DEMO_FOLDER) -> None:
    """Build a small sample dictionary, and show what search can do."""
    from wordkin.demo import SEARCHES, build_demo

    with showing_progress() as progress:
        project = build_demo(folder, progress)
    say(f"{project.about.title}. {project.about.terms}")
    for kind, query in SEARCHES.items():
        say("", f'{kind}: wordkin search "{query}"')
        _show(project.search(query, limit=2))
    say("", "To search it in your browser, run:", f'  {_own_command()} serve -p "{folder}"')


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
