"""The command line. Commands import what they need when they run, so that start-up stays quick."""

import gc
import io
import logging
import sys
from typing import Annotated

import typer

from wordkin.cli import (
    classes,
    dictionary,
    evaluate,
    read,
    review,
    search,
    segment,
    serve,
    texts,
    topics,
    translate,
    transliterate,
)
from wordkin.cli.console import notice, say
from wordkin.errors import WordkinError, in_words

app = typer.Typer(
    help="Search a community's dictionary, read its texts and draft translations, offline.",
    epilog="To start, run `wordkin demo`. Add --help to any command to see its options.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(search.demo)
app.command("import")(dictionary.import_files)
app.command(cls=search.SuffixesAreWords)(search.search)
app.command()(serve.serve)
app.command()(dictionary.info)
app.command()(dictionary.browse)
app.command()(dictionary.restore)
app.command()(dictionary.export)
app.command()(read.read)
app.command()(transliterate.transliterate)
app.add_typer(classes.app, name="classes")
app.add_typer(topics.app, name="topics")
app.add_typer(review.app, name="review")
app.add_typer(segment.app, name="segment")
app.add_typer(translate.app, name="translate")
app.add_typer(texts.app, name="texts")
app.add_typer(evaluate.app, name="evaluate")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"wordkin {version('wordkin')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Say which wordkin this is.")
    ] = False,
) -> None: ...


def main() -> None:
    gc.set_threshold(50_000)  # entries live long, and looking them over often is slow
    # Pipes on Windows default to a code page that cannot spell most languages.
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    logging.getLogger("wordkin").addHandler(logging.StreamHandler())
    try:
        app(prog_name="wordkin")
    except (WordkinError, OSError, MemoryError) as error:
        notice(f"Error: {in_words(error)}")
        sys.exit(1)
