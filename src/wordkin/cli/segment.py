"""The `segment` commands, and `evaluate segmenter`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordkin.cli.console import (
    HERE,
    STANDARD_INPUT,
    AsJson,
    Encoding,
    ProjectFolder,
    input_blocks,
    notice,
    print_json,
    print_table,
    say,
    showing_progress,
)

if TYPE_CHECKING:
    from wordkin.models.folders import Card
    from wordkin.segmentation import Segmentation

app = typer.Typer(help="Cut words into their meaningful parts (morphs).", no_args_is_help=True)


@app.command()
def train(
    files: Annotated[
        list[Path] | None,
        typer.Argument(help="Words segmented by a person: tables, FLEx, Toolbox, ELAN and more."),
    ] = None,
    machine_labelled: Annotated[
        list[Path] | None, typer.Option(help="Words segmented by a program, which count for less.")
    ] = None,
    dev: Annotated[
        list[Path] | None, typer.Option(help="Words to test on, in place of a share of the others.")
    ] = None,
    text: Annotated[list[Path] | None, typer.Option(help="Ordinary text in the language.")] = None,
    method: Annotated[
        str | None,
        typer.Option(
            help="ensemble, morfessor, or the paper's exp1 or exp2. Chosen from the data."
        ),
    ] = None,
    epochs: Annotated[
        int | None,
        typer.Option(min=1, help="The most passes over the words. Chosen from the data."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**31, help="The same seed, the same model.")] = 0,
    encoding: Encoding = "",
    project: ProjectFolder = HERE,
) -> None:
    """Learn from segmented words, from ordinary text, or from the dictionary's headwords."""
    with showing_progress() as progress:
        card = _open(project).train(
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
    file: Annotated[
        Path, typer.Argument(help="A text file. Without one, standard input is read.")
    ] = STANDARD_INPUT,
    separator: Annotated[str, typer.Option(help="What to put between morphs.")] = "-",
    alternatives: Annotated[
        int, typer.Option(min=0, max=20, help="How many other ways to cut each word to show.")
    ] = 0,
    quick: Annotated[
        bool, typer.Option("--quick", help="Go several times faster, and err a little more.")
    ] = False,
    encoding: Encoding = "",
    as_json: AsJson = False,
    project: ProjectFolder = HERE,
) -> None:
    """Mark the morphs in a text, line for line."""
    import msgspec

    blocks = input_blocks(file, encoding)
    for lines in _open(project).segment_blocks(blocks, alternatives, quick=quick):
        if as_json:
            answers = [msgspec.json.encode({"words": line.words}).decode() for line in lines]
        else:
            answers = [line.marked(separator) for line in lines]
        print("\n".join(answers), flush=True)


@app.command()
def suggest(
    files: Annotated[
        list[Path] | None,
        typer.Argument(help="Ordinary text. Without any, the headwords are used."),
    ] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many words to list.")] = 50,
    encoding: Encoding = "",
    as_json: AsJson = False,
    project: ProjectFolder = HERE,
) -> None:
    """List the words most worth labelling next, as a table to correct and then train on."""
    words = _open(project).worth_labelling(*files or (), limit=limit, encoding=encoding)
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
def card(as_json: AsJson = False, project: ProjectFolder = HERE) -> None:
    """Show what the segmenter learned from, and how well it did."""
    import msgspec

    from wordkin.segmentation.service import STALE

    segmentation = _open(project)
    if as_json:
        print_json(msgspec.to_builtins(segmentation.card()) | {"stale": segmentation.is_stale()})
        return
    _print_card(segmentation.card())
    if segmentation.is_stale():
        say(STALE)


def evaluate_segmenter(
    files: Annotated[list[Path], typer.Argument(help="Segmented words that it has not learned.")],
    errors: Annotated[int, typer.Option(min=0, help="How many kinds of error to list.")] = 10,
    encoding: Encoding = "",
    as_json: AsJson = False,
    project: ProjectFolder = HERE,
) -> None:
    """Score the segmenter, with 95% intervals, and list its commonest errors."""
    from wordkin.evaluation import segmenter

    report = segmenter.evaluate_segmenter(_open(project), files, encoding, errors)
    if as_json:
        print_json(report)
        return
    rows = [[_label(name), f"{score}"] for name, score in report.scores.items()]
    print_table([f"{report.method}, {report.words:,} words", "Score (95% interval)"], rows)
    if report.seen_in_training:
        say(f"{report.seen_in_training:,} words were in its training, which lifts the scores.")
    if report.mistakes:
        say("")
        rows = [
            ["-".join(each.right), "-".join(each.guessed), str(each.count), each.example]
            for each in report.mistakes
        ]
        print_table(["Right", "Guessed", "Times", "As in"], rows)


def _open(folder: Path) -> "Segmentation":
    from wordkin.project import Project

    return Project(folder).segmentation


def _label(score_name: str) -> str:
    return score_name.replace("_", " ").capitalize().replace("f1", "F1")


def _print_card(card: "Card") -> None:
    say(f"Segmenter: {card.method}, trained {card.created[:10]}")
    for source in card.data:
        say(f"  {source.name}: {source.size:,} {source.role}")
    for name, score in card.scores.items():
        say(f"{_label(name)}: {score:.3f}")
    for note in card.notes:
        say(note)
    if card.terms:
        say(f"Terms of use: {card.terms}")
