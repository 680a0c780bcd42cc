"""The command line. Commands import what they need when they run, so that start-up stays quick."""

import io
import logging
import sys

import typer

from wordkin.cli import (
    classes,
    dictionary,
    evaluate,
    experiments,
    read,
    review,
    search,
    segment,
    topics,
    translate,
    transliterate,
)
from wordkin.cli.console import notice
from wordkin.errors import WordkinError

app = typer.Typer(
    help="Search a community's dictionary, read its texts and draft translations, offline.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(search.demo)
app.command("import")(dictionary.import_files)
app.command(cls=search.SuffixesAreWords)(search.search)
app.command()(search.serve)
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
app.add_typer(read.texts_app, name="texts")

evaluations = typer.Typer(help="Measure how well each part works.", no_args_is_help=True)
evaluations.command("search")(evaluate.evaluate_search)
evaluations.command("classes")(experiments.evaluate_classes)
evaluations.command("clusters")(experiments.evaluate_clusters)
evaluations.command("topics")(experiments.evaluate_topics)
evaluations.command("segmenter")(segment.evaluate_segmenter)
evaluations.command("translator")(translate.evaluate_translator)
app.add_typer(evaluations, name="evaluate")


def main() -> None:
    # Pipes on Windows default to a code page that cannot spell most languages.
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    logging.getLogger("wordkin").addHandler(logging.StreamHandler())
    try:
        app(prog_name="wordkin")
    except WordkinError as error:
        notice(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        place = error.filename or "a file"
        notice(f"Error: Cannot use {place}: {error.strerror or error}. Check its name and disk.")
        sys.exit(1)
