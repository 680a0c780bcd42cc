"""`wordkin translate`: training translators, and saying what they learned from."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordkin.cli import drafts
from wordkin.cli.console import notice, print_json, print_table, say, showing_progress
from wordkin.cli.options import (
    HERE,
    AsJson,
    Encoding,
    LanguagePair,
    ModelName,
    ProjectFolder,
    Seed,
    open_project,
)
from wordkin.errors import plural

if TYPE_CHECKING:
    from wordkin.translation.results import Check
    from wordkin.translation.service import Translation

app = typer.Typer(help="Train a translator, and draft translations.", no_args_is_help=True)

PAIR_FILES = "Two aligned files, or one table, TMX or XLIFF file."
CURVE_WIDTH = 30


@app.command()
def train(
    pair: LanguagePair,
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FILE", help=f"{PAIR_FILES} With none, the memory is used."),
    ] = None,
    dev: Annotated[
        tuple[Path, Path] | None,
        typer.Option(
            metavar="SOURCE TARGET",
            help="Two aligned files to test on, in place of a share of the others.",
        ),
    ] = None,
    dev_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The same, in one file.")
    ] = None,
    minutes: Annotated[
        float | None, typer.Option(metavar="N", help="How long it may take in all; by default 15.")
    ] = None,
    dictionary: Annotated[
        bool, typer.Option("--dictionary", help="Learn from the dictionary's entries too.")
    ] = False,
    system: Annotated[
        str, typer.Option(metavar="NAME", help="bpe, morph, morph-bpe or mlm.")
    ] = "bpe",
    preset: Annotated[
        str, typer.Option(metavar="NAME", help="default, or paper for Le and Sadat's.")
    ] = "default",
    text: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="For mlm: more text in the source language."),
    ] = None,
    bert: Annotated[
        str, typer.Option(metavar="NAME", help="For mlm: a pretrained BERT's name or folder.")
    ] = "",
    pretrained: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="Fine-tune this NLLB, M2M-100 or OPUS-MT model: a name or folder."
        ),
    ] = "",
    seed: Seed = 0,
    encoding: Encoding = "",
    folder: ProjectFolder = HERE,
) -> None:
    """Learn from translated sentences. If it is cut short, the same command goes on with it."""
    translation = open_project(folder).translation
    with showing_progress() as progress:
        name = translation.train(
            *files or (),
            pair=pair,
            dev=[*(dev or ()), *filter(None, [dev_file])],
            minutes=minutes,
            system=system,
            preset=preset,
            dictionary=dictionary,
            text=text or (),
            bert=bert,
            pretrained=pretrained,
            seed=seed,
            encoding=encoding,
            progress=progress,
            watch=lambda check: notice(_curve_line(check)),
        )
    if name:
        _print_card(translation, name)


app.command()(drafts.run)


@app.command("list")
def list_models(folder: ProjectFolder = HERE) -> None:
    """List the trained translators, the newest first."""
    translation = open_project(folder).translation
    translation.name()  # says how to get one if there is none
    cards = {name: translation.card(model=name) for name in translation.models()}
    rows = [[name, c.method, c.created[:10], f"{c.scores['chrf']}"] for name, c in cards.items()]
    print_table(["Model", "System", "Trained", "chrF"], rows)


@app.command()
def card(
    pair: LanguagePair = "",
    model: ModelName = "",
    as_json: AsJson = False,
    folder: ProjectFolder = HERE,
) -> None:
    """Show what a translator learned from, and how far to trust it."""
    import msgspec

    from wordkin.translation.results import Check

    translation = open_project(folder).translation
    name = translation.name(pair, model)
    stale = translation.is_stale(model=name)  # which also warns, if it is
    stored = translation.card(model=name)
    if as_json:
        print_json({"model": name, "stale": stale} | msgspec.to_builtins(stored))
        return
    _print_card(translation, name)
    say(*(_curve_line(Check(**point)) for point in stored.curve))


@app.command("memory")
def show_memory(
    remove: Annotated[
        str, typer.Option(metavar="ORIGIN", help="Take out all that came from this origin.")
    ] = "",
    folder: ProjectFolder = HERE,
) -> None:
    """List where the remembered translations came from."""
    memory = open_project(folder).memory
    if remove:
        notice(f"Took {plural(memory.remove(remove), 'pair')} out of the memory.")
    if origins := memory.origins():
        print_table(["Origin", "Pairs"], [[name, f"{size:,}"] for name, size in origins.items()])
    else:
        notice("The memory is empty. Training fills it, and so do corrections in the browser.")


def _curve_line(check: "Check") -> str:
    bar = "#" * round(check.accuracy * CURVE_WIDTH)
    return (
        f"{check.minutes:5.1f} min {check.epochs:6.1f} passes  loss {check.loss:5.2f}  "
        f"{bar:.<{CURVE_WIDTH}} {check.accuracy:.1%} of next pieces right"
    )


def _print_card(translation: "Translation", name: str) -> None:
    card = translation.card(model=name)
    say(f"Translator {name}: {card.method}, trained {card.created[:10]}")
    say(*(f"  {source.name}, {source.role}: {source.size:,}" for source in card.data))
    say(*(f"  dropped, {why}: {count:,}" for why, count in card.settings["dropped"].items()))
    say(f"BLEU {card.scores['bleu']}, chrF {card.scores['chrf']}", *card.notes)
    if card.terms:
        say(f"Terms of use: {card.terms}")
