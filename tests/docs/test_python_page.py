"""docs/python.md has every public name, with the arguments that it really takes."""

import inspect
import re
from collections import defaultdict
from functools import cached_property
from importlib import import_module
from pkgutil import walk_packages

import pytest

import wordkin

# Stated once for the whole page.
UNSPOKEN = {"self", "progress"}
# These define or import every type of result.
RESULT_MODULES = (".results", ".service", ".entries", ".importer", ".exporting")


@pytest.fixture
def sections(pages):
    """The text under each heading that is an expression, such as `project.review`."""
    parts = re.split(r"^## (.+)\n", pages["python.md"].prose, flags=re.MULTILINE)
    named = zip(parts[1::2], parts[2::2], strict=True)
    return {heading.strip("`"): text for heading, text in named if heading.startswith("`")}


def public_names(thing):
    return set(getattr(thing, "__all__", None) or (n for n in dir(thing) if not n.startswith("_")))


def test_each_object_has_all_its_members_and_no_others(sections, make_project):
    names = {"wordkin": wordkin, "project": make_project("word,meaning\nzaba,dog\n")}
    assert {"wordkin", "project"} <= sections.keys()
    for expression, text in sections.items():
        thing = eval(expression, names)
        cells = re.findall(r"^\| (`.+?`) \||^Internal: ((?:.+\n)+)", text, re.MULTILINE)
        calls = dict(re.findall(r"`(\w+)(\([^`]*\))?`", " ".join(map("".join, cells))))
        assert calls.keys() == public_names(thing), expression
        for name, arguments in filter(lambda call: call[1], calls.items()):
            real = inspect.signature(getattr(thing, name)).parameters
            shown = re.findall(r"[(,] ?\**(\w+)", arguments)
            assert shown == [each for each in real if each not in UNSPOKEN], f"{expression}.{name}"


def test_each_part_of_a_project_has_a_section(sections):
    members = vars(wordkin.Project).items()
    parts = {name for name, each in members if isinstance(each, cached_property) and name[0] != "_"}
    internal = re.findall(r"`(\w+)`", sections["project"].partition("Internal:")[2])
    assert {f"project.{name}" for name in parts.difference(internal)} <= sections.keys()


def test_the_results_have_what_is_listed(pages):
    types = defaultdict(list)
    for module in walk_packages(wordkin.__path__, "wordkin."):
        if module.name.endswith(RESULT_MODULES):
            for name, each in inspect.getmembers(import_module(module.name), inspect.isclass):
                types[name].append(set(dir(each)))
    table = pages["python.md"].prose.partition("## Results")[2]
    rows = re.findall(r"^\| `(\w+)` \|(.+)", table, re.MULTILINE)
    assert rows
    for name, listed in rows:
        assert any(has >= set(re.findall(r"`(\w+)", listed)) for has in types[name]), name
