"""The `translate` commands, and `evaluate translator`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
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
from wordkin.errors import WordkinError

if TYPE_CHECKING:
    from wordkin.project import Project
    from wordkin.translation.results import Check, TranslatedLine
    from wordkin.translation.service import Translation

app = typer.Typer(help="Train a translator, and draft translations.", no_args_is_help=True)

PairOption = Annotated[str, typer.Option(help="From and to which language, as in iku-eng.")]
Model = Annotated[str, typer.Option(help="A name from `translate list`. By default, the newest.")]
PAIR_FILES = "Two aligned files, or one table, TMX or XLIFF file."
NEAR_MATCHES = 3
CURVE_WIDTH = 30


@app.command()
def train(
    pair: PairOption,
    files: Annotated[
        list[Path] | None, typer.Argument(help=f"{PAIR_FILES} With none, the memory is used.")
    ] = None,
    dev: Annotated[
        tuple[Path, Path] | None,
        typer.Option(help="Two aligned files to test on, in place of a share of the others."),
    ] = None,
    dev_file: Annotated[Path | None, typer.Option(help="The same, in one file.")] = None,
    minutes: Annotated[
        float | None, typer.Option(help="How long it may take in all. [default: 15]")
    ] = None,
    dictionary: Annotated[
        bool, typer.Option("--dictionary", help="Learn from its entries and examples too.")
    ] = False,
    system: Annotated[str, typer.Option(help="bpe, morph, morph-bpe or mlm.")] = "bpe",
    preset: Annotated[str, typer.Option(help="default, or paper for Le and Sadat's.")] = "default",
    text: Annotated[
        list[Path] | None, typer.Option(help="For mlm: more text in the source language.")
    ] = None,
    bert: Annotated[str, typer.Option(help="For mlm: a pretrained BERT's name or folder.")] = "",
    pretrained: Annotated[
        str, typer.Option(help="Fine-tune this NLLB, M2M-100 or OPUS-MT model: a name or folder.")
    ] = "",
    seed: Annotated[int, typer.Option(min=0, max=2**31, help="For the random choices.")] = 0,
    encoding: Encoding = "",
    project: ProjectFolder = HERE,
) -> None:
    """Learn from translated sentences. If it is cut short, the same command goes on with it."""
    translation = _open(project).translation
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


@app.command()
def run(
    file: Annotated[
        Path, typer.Argument(help="A text, SRT or Word file. Without one, standard input is read.")
    ] = STANDARD_INPUT,
    pair: PairOption = "",
    model: Model = "",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write a file of the same kind.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace that file.")] = False,
    script: Annotated[
        str | None, typer.Option(help="roman or syllabics. By default, that of the training text.")
    ] = None,
    memory: Annotated[
        bool, typer.Option(help="Use people's translations where there are any.")
    ] = True,
    beam: Annotated[int, typer.Option(min=1, max=20, help="How many drafts to weigh.")] = 4,
    encoding: Encoding = "",
    as_json: AsJson = False,
    project: ProjectFolder = HERE,
) -> None:
    """Translate line for line. What no person has translated is a machine's draft."""
    from wordkin.formats.documents import is_plain_text

    translation = _open(project).translation
    model = translation.name(pair, model)
    if output and file == STANDARD_INPUT:
        raise WordkinError("--output is for translating a file. Name one, or use > instead.")
    if not output and is_plain_text(file):
        matches = NEAR_MATCHES if as_json or sys.stdout.isatty() else 0
        blocks = translation.translate_blocks(
            input_blocks(file, encoding),
            model=model,
            script=script,
            memory=memory,
            matches=matches,
            beam=beam,
        )
        _report(_printed(line, as_json) for block in blocks for line in block)
        return
    if not output and file.suffix.lower() == ".docx":
        output = file.with_stem(f"{file.stem} (draft, {model})")
    with TemporaryDirectory() as folder:
        written = output or Path(folder, file.name)
        lines = translation.translate_document(
            file,
            written,
            model=model,
            script=script,
            memory=memory,
            beam=beam,
            encoding=encoding,
            overwrite=overwrite,
        )
        if not output and not as_json:
            sys.stdout.buffer.write(written.read_bytes())
    _report(_printed(line, as_json) if as_json else line for line in lines)
    if output:
        notice(f"Wrote {output}.")


@app.command("list")
def list_models(project: ProjectFolder = HERE) -> None:
    """List the trained translators, the newest first."""
    translation = _open(project).translation
    translation.name()  # says how to get one if there is none
    cards = {name: translation.card(model=name) for name in translation.models()}
    rows = [[name, c.method, c.created[:10], f"{c.scores['chrf']}"] for name, c in cards.items()]
    print_table(["Model", "System", "Trained", "chrF"], rows)


@app.command()
def card(
    pair: PairOption = "", model: Model = "", as_json: AsJson = False, project: ProjectFolder = HERE
) -> None:
    """Show what a translator learned from, and how far to trust it."""
    import msgspec

    from wordkin.translation.results import Check

    translation = _open(project).translation
    name = translation.name(pair, model)
    stale, stored = translation.is_stale(model=name), translation.card(model=name)
    if as_json:
        print_json({"model": name, "stale": stale} | msgspec.to_builtins(stored))
        return
    _print_card(translation, name)
    say(*(_curve_line(Check(**point)) for point in stored.curve))


@app.command("memory")
def show_memory(
    remove: Annotated[str, typer.Option(help="Take out all that came from this origin.")] = "",
    project: ProjectFolder = HERE,
) -> None:
    """List where the remembered translations came from."""
    memory = _open(project).memory
    if remove:
        notice(f"Took {memory.remove(remove):,} pairs out of the memory.")
    print_table(["Origin", "Pairs"], [[name, f"{n:,}"] for name, n in memory.origins().items()])


def evaluate_translator(
    files: Annotated[list[Path], typer.Argument(help=PAIR_FILES)],
    pair: PairOption = "",
    model: Model = "",
    against: Annotated[str, typer.Option(help="Another model, to test the difference.")] = "",
    encoding: Encoding = "",
    as_json: AsJson = False,
    project: ProjectFolder = HERE,
) -> None:
    """Score a translator with its memory off: lower-cased BLEU and chrF, with 95% intervals."""
    from wordkin.evaluation import translator

    translation = _open(project).translation
    report = translator.evaluate_translator(translation, files, pair, model, against, encoding)
    if as_json:
        print_json(report)
        return
    scores = report.bleu, report.chrf
    rows = [
        [report.model, *(f"{score.model:.1f}" for score in scores)],
        ["Copying the source", *(f"{score.copying:.1f}" for score in scores)],
    ]
    if comparisons := [score.comparison for score in scores if score.comparison]:
        rows.insert(1, [against, *(f"{each.other:.1f}" for each in comparisons)])
        differences = (each.difference for each in comparisons)
        rows.append(
            [
                "Difference",
                *(f"{d.value:+.1f} ({d.low:+.1f} to {d.high:+.1f})" for d in differences),
            ]
        )
        rows.append(["Its p-value", *(f"{each.p_value:.3f}" for each in comparisons)])
    print_table([f"{report.sentences:,} sentences", "BLEU (95% interval)", "chrF"], rows)
    say(f"BLEU: {report.bleu.signature}", f"chrF: {report.chrf.signature}")
    lift = ", which lifts the scores" * bool(report.seen_in_training)
    say(f"{report.seen_in_training:,} of the sentences also occur in its training{lift}.")


def _open(folder: Path) -> "Project":
    from wordkin.project import Project

    return Project(folder)


def _printed(line: "TranslatedLine", as_json: bool) -> "TranslatedLine":
    """A pipe or a file gets the bare translations, so that its lines stay aligned."""
    if as_json:
        print_json(line)
    elif not (sys.stdout.isatty() and (line.is_draft or line.origin == "memory")):
        say(line.translation)
    else:
        mark = f"draft, {line.confidence:.0%}" if line.is_draft else "memory"
        say(f"[{mark}] {line.translation}")
        for match in line.matches:
            say(f"    {match.similarity:.0%} like: {match.source} = {match.translation}")
    return line


def _report(lines: "Iterable[TranslatedLine]") -> None:
    from wordkin.translation.results import DRAFT_NOTICE

    drafts = remembered = 0
    for number, line in enumerate(lines, 1):
        drafts += line.is_draft
        remembered += line.origin == "memory"
        for warning in line.warnings:
            notice(f"Check line {number}: {warning}")
    notice(f"From memory: {remembered:,}. Drafted: {drafts:,}. {DRAFT_NOTICE * bool(drafts)}")


def _curve_line(check: "Check") -> str:
    bar = "#" * round(check.accuracy * CURVE_WIDTH)
    return (
        f"{check.minutes:5.1f} min {check.epochs:6.1f} passes  loss {check.loss:5.2f}  "
        f"{bar:.<{CURVE_WIDTH}} {check.accuracy:.1%} of next pieces right"
    )


def _print_card(translation: "Translation", name: str) -> None:
    card = translation.card(model=name)
    say(f"Translator {name}: {card.method}, trained {card.created[:10]}")
    say(*(f"  {source.name}: {source.size:,} {source.role}" for source in card.data))
    say(*(f"  dropped, {why}: {count:,}" for why, count in card.settings["dropped"].items()))
    say(f"BLEU {card.scores['bleu']}, chrF {card.scores['chrf']}", *card.notes)
    if card.terms:
        say(f"Terms of use: {card.terms}")
