"""`wordkin translate run`: showing translations so that a draft is known for one."""

import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from wordkin.cli.console import notice, print_json, say
from wordkin.cli.inputs import STANDARD_INPUT, input_blocks
from wordkin.cli.options import (
    HERE,
    AsJson,
    Encoding,
    LanguagePair,
    ModelName,
    ProjectFolder,
    open_project,
)
from wordkin.errors import WordkinError

if TYPE_CHECKING:
    from wordkin.translation.results import TranslatedLine

NEAR_MATCHES = 3


def run(
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="A text, SRT or Word file, or - for standard input."),
    ] = STANDARD_INPUT,
    pair: LanguagePair = "",
    model: ModelName = "",
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write a file of the same kind."),
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the output file if it exists.")
    ] = False,
    script: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="roman or syllabics. By default, that of the training text."
        ),
    ] = None,
    memory: Annotated[
        bool, typer.Option(help="Use people's translations where there are any.")
    ] = True,
    beam: Annotated[
        int, typer.Option(min=1, max=20, metavar="N", help="How many drafts to weigh.")
    ] = 4,
    encoding: Encoding = "",
    as_json: AsJson = False,
    folder: ProjectFolder = HERE,
) -> None:
    """Translate line for line. What no person has translated is a machine's draft."""
    from wordkin.formats.documents import is_plain_text

    translation = open_project(folder).translation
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
    with TemporaryDirectory() as scratch:
        written = output or Path(scratch, file.name)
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
