"""Every example in the manual works. A new page needs no new test."""

import json
import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from wordkin import Project
from wordkin.cli import app

ROOT = Path(__file__).parents[2]
WORDKIN = get_command(app)
# The commands that are only parsed, by what they hold, and why they cannot be run here.
ONLY_PARSED = {
    "serve": "it serves until it is stopped",
    "torchrun": "it starts a process for each GPU",
    "--method (word-vectors|roberta|sentence)": "it downloads a large model",
    "--bert|--pretrained": "it downloads a large model",
    "--wordnet": "it downloads a list of names",
}
# After a prompt, a folder or `python -m`; the arguments run to the end of the line or to `&&`.
INVOCATION = re.compile(r"(?:^\s*|[$|&] |-m |[/\\])wordkin (.*?)(?= &&|$)")


def invocations(script):
    """Each line that runs wordkin, with the arguments and the redirections."""
    for line in script.replace("\\\n", " ").splitlines():
        for found in INVOCATION.findall(line):
            yield line, shlex.split(found, comments=True)


def take_redirection(sign, arguments):
    if sign in arguments:
        at = arguments.index(sign)
        arguments.pop(at)
        return Path(arguments.pop(at))
    return None


def find_command(words):
    """The command that the first words name, and the rest of them."""
    command = WORDKIN
    while hasattr(command, "commands") and words and not words[0].startswith("-"):
        assert words[0] in command.commands, f"there is no command {words[0]!r}"
        command, words = command.commands[words[0]], words[1:]
    return command, words


def options_of(command):
    own = {name for each in command.params for name in (*each.opts, *each.secondary_opts)}
    return own.union(["--help"], *map(options_of, getattr(command, "commands", {}).values()))


def run_script(script):
    for folder in re.findall(r"^mkdir (\S+)", script, re.MULTILINE):
        Path(folder).mkdir()
    for line, arguments in invocations(script):
        source, target = take_redirection("<", arguments), take_redirection(">", arguments)
        if any(re.search(rf"(?<!\S)({each})\b", line) for each in ONLY_PARSED):
            command, rest = find_command(arguments)
            command.make_context("wordkin", rest)
            continue
        typed = (
            source.read_text("utf-8") if source else "".join(re.findall('echo "(.*)" [|]', line))
        )
        done = CliRunner().invoke(app, arguments, input=typed, catch_exceptions=False)
        assert done.exit_code == 0, f"{line}\n{done.output}"
        if target:
            target.write_text(done.stdout, "utf-8")


@pytest.mark.usefixtures("toy_folder")
def test_the_examples_run_in_order(page, tmp_path):
    project = Project()
    names = {"project": project, "entry": project.entry(1)}  # for examples that start midway
    for language, text in page.blocks:
        if language in ("", "sh", "console", "bat"):
            run_script(text)
        elif language == "python":
            exec(compile(text, page.path.name, "exec"), names)
        elif language == "toml":
            (tmp_path / "wordkin.toml").write_text(text, "utf-8")
            assert Project(tmp_path).settings != Project(tmp_path / "blank").settings
        elif language == "json":
            json.loads(text)
        else:
            assert language == "text", f"no test knows the language {language!r}"


@pytest.mark.parametrize(
    ("script", "arguments"),
    [
        ('wordkin search "a b" -p ours  # why', ["search", "a b", "-p", "ours"]),
        ('$ echo "a" | wordkin read', ["read"]),
        (r"py -m venv .venv && .venv\Scripts\wordkin demo && cd ..", ["demo"]),
        ("torchrun -m wordkin translate \\\n  train", ["translate", "train"]),
    ],
)
def test_commands_are_found_wherever_they_stand(script, arguments):
    assert [found for _, found in invocations(script)] == [arguments]


def benchmark_options(page):
    scripts = (ROOT / name for name in re.findall(r"benchmarks/\w+\.py", page.text))
    return set(re.findall(r'"(--[\w-]+)"', "".join(each.read_text("utf-8") for each in scripts)))


def test_commands_and_options_in_the_prose_exist(page):
    for span in page.code_spans:
        words = span.split()
        if words[0] == "wordkin" or (words[0] in WORDKIN.commands and words[1:]):
            command, rest = find_command(words[words[0] == "wordkin" :])
            known = options_of(command)
        elif span.startswith("--"):
            known, rest = options_of(WORDKIN) | benchmark_options(page), words
        else:
            continue
        named = set(re.findall(r"(?<![^\s\[])--?[a-z][\w-]*", " ".join(rest)))
        assert named <= known, span
