"""docs/commands.md is made from the commands' own help. Run this file to write it again."""

from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from wordkin.cli import app

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
OPENING = """\
<!-- Made from the commands' help by `python tests/docs/test_command_page.py`. -->
# Commands

`wordkin --help` lists the commands, and `--help` after any of them gives what is on this page.
`wordkin --version` says which wordkin it is. Put double quotes round anything with a space in it.

Results go to standard output, and progress and notices to standard error. No command asks a
question. The exit status is 0 for success, 1 for a problem that the message explains, and 2 for a
command that was mistyped. [Limits](limits.md) gives the largest inputs.

Most commands share these options:
"""
SHARED = ("--project", "--json", "--encoding")


def commands(command=None, words=()):
    """Each command and group of commands, by the words that name it."""
    command = command or get_command(app)
    yield words, command
    for name, each in getattr(command, "commands", {}).items():
        yield from commands(each, (*words, name))


def typed(parameter, names=slice(None)):
    """`--output FILE`, or `FILE...` for an argument that may be repeated."""
    if parameter.param_type_name == "argument":
        return parameter.metavar + "..." * (parameter.nargs == -1)
    spellings = ", ".join([*parameter.opts, *parameter.secondary_opts][names])
    return f"{spellings} {parameter.metavar or ''}".strip()


def table(parameters):
    lines = ["| Give | Meaning |", "|---|---|"]
    for each in parameters:
        meaning = each.help.replace("|", r"`\|`")
        if each.metavar and each.default not in (None, ""):
            meaning += f" Default: `{each.default}`."
        if each.multiple and each.param_type_name == "option":
            meaning += " May be repeated."
        lines.append(f"| `{typed(each)}` | {meaning} |")
    return "\n".join(lines)


def section(words, command):
    usage = [
        typed(each, slice(1)) if each.required else f"[{typed(each, slice(1))}]"
        for each in command.params
        if each.required or each.param_type_name == "argument" or each.opts[0] in SHARED
    ]
    own = [each for each in command.params if each.opts[0] not in SHARED]
    if any(each.param_type_name == "option" and not each.required for each in own):
        usage.append("[OPTION...]")
    parts = [f"## {' '.join(words)}", f"`{' '.join(['wordkin', *words, *usage])}`", command.help]
    return "\n\n".join([*parts, table(own)] if own else parts)


def page_text():
    found = {words: each for words, each in commands() if not hasattr(each, "commands")}
    shared = [each for each in found["import",].params if each.opts[0] in SHARED]
    sections = (section(*each) for each in found.items())
    return "\n\n".join([OPENING.strip(), table(shared), *sections]) + "\n"


def test_the_page_is_up_to_date():
    assert PAGE.read_text("utf-8") == page_text(), f"run: python {__file__}"


@pytest.mark.parametrize("words", [w for w, each in commands() if hasattr(each, "commands")])
def test_help_cuts_no_summary_short(words):
    shown = CliRunner().invoke(app, [*words, "--help"], terminal_width=78).stdout
    assert "..." not in shown.partition("Commands:")[2]


if __name__ == "__main__":
    PAGE.write_text(page_text(), "utf-8")
