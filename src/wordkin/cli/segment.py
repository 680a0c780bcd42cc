"""`wordkin segment`: training a segmenter, and running it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordkin.cli.console import notice, print_json, say, showing_progress
from wordkin.cli.inputs import STANDARD_INPUT, input_blocks
from wordkin.cli.options import HERE, AsJson, Encoding, ProjectFolder, Seed, TextFile, open_project

if TYPE_CHECKING:
    from wordkin.models.folders import Card

app = typer.Typer(help="Cut words into their meaningful parts (morphs).", no_args_is_help=True)


@app.command()
def train(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE",
            help="Words segmented by a person: tables, FLEx, Toolbox, ELAN and more.",
        ),
    ] = None,
    machine_labelled: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Words segmented by a program, which count for less."),
    ] = None,
    dev: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Words to test on, in place of a share of the others."),
    ] = None,
    text: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Ordinary text in the language.")
    ] = None,
    method: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="ensemble, morfessor, or the paper's exp1 or exp2. Chosen from the data.",
        ),
    ] = None,
    epochs: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="The most passes over the words. Chosen from the data."
        ),
    ] = None,
    seed: Seed = 0,
    encoding: Encoding = "",
    folder: ProjectFolder = HERE,
) -> None:
    """Learn from segmented words, ordinary text or the headwords."""
    with showing_progress() as progress:
        card = open_project(folder).segmentation.train(
            *files or (),
            machine_labelled=machine_labelled or (),
            dev=dev or (),
            text=text or (),
            method=method,
            epochs=epochs,
            seed=seed,
            encoding=encoding,
            progress=progress,
        )
    _print_card(card)


@app.command()
def run(
    file: TextFile = STANDARD_INPUT,
    separator: Annotated[
        str, typer.Option(metavar="TEXT", help="What to put between morphs.")
    ] = "-",
    alternatives: Annotated[
        int,
        typer.Option(
            min=0, max=20, metavar="N", help="How many other ways to cut each word to show."
        ),
    ] = 0,
    quick: Annotated[
        bool, typer.Option("--quick", help="Go several times faster, and err a little more.")
    ] = False,
    encoding: Encoding = "",
    as_json: AsJson = False,
    folder: ProjectFolder = HERE,
) -> None:
    """Mark the morphs in a text, line for line."""
    import msgspec

    segmentation, blocks = open_project(folder).segmentation, input_blocks(file, encoding)
    for lines in segmentation.segment_blocks(blocks, alternatives, quick=quick):
        if as_json:
            answers = [msgspec.json.encode({"words": line.words}).decode() for line in lines]
        else:
            answers = [line.marked(separator) for line in lines]
        print("\n".join(answers), flush=True)


@app.command()
def suggest(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FILE", help="Ordinary text. Without any, the headwords are used."),
    ] = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="How many words to list.")] = 50,
    encoding: Encoding = "",
    as_json: AsJson = False,
    folder: ProjectFolder = HERE,
) -> None:
    """List the words most worth labelling next, as a table to correct."""
    segmentation = open_project(folder).segmentation
    words = segmentation.worth_labelling(*files or (), limit=limit, encoding=encoding)
    if as_json:
        for word in words:
            print_json(word)
        return
    notice("These morphs are the machine's guesses. Correct them before you train on them.")
    print("word\tmorphs\tconfidence\tcount")
    for word in words:
        # Some alphabets have + or @ as a letter, which would start a spreadsheet's formula.
        guard = "" if word.word[0] not in "=+-@" else " "
        print(
            guard + word.word, guard + " ".join(word.morphs), word.confidence, word.count, sep="\t"
        )


@app.command()
def card(as_json: AsJson = False, folder: ProjectFolder = HERE) -> None:
    """Show what the segmenter learned from, and how well it did."""
    import msgspec

    from wordkin.segmentation.service import STALE

    segmentation = open_project(folder).segmentation
    if as_json:
        print_json(msgspec.to_builtins(segmentation.card()) | {"stale": segmentation.is_stale()})
        return
    _print_card(segmentation.card())
    if segmentation.is_stale():
        say(STALE)


def score_label(score_name: str) -> str:
    return score_name.replace("_", " ").capitalize().replace("f1", "F1")


def _print_card(card: "Card") -> None:
    say(f"Segmenter: {card.method}, trained {card.created[:10]}")
    for source in card.data:
        say(f"  {source.name}, {source.role}: {source.size:,}")
    for name, score in card.scores.items():
        say(f"{score_label(name)}: {score:.3f}")
    for note in card.notes:
        say(note)
    if card.terms:
        say(f"Terms of use: {card.terms}")
