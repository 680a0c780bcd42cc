"""Whatever the manual points to is there."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.prose)


def test_links_and_their_anchors_resolve(page, pages):
    for file, anchor in links(page):
        target = page.path.parent / file if file else page.path
        assert target.exists(), file
        assert not anchor or anchor in pages[target.name].anchors, f"{file}#{anchor}"


def test_the_files_of_the_code_that_are_named_exist(page):
    for path in re.findall(r"(?<![\w/.])(?:[\w-]+/)+[\w-]+\.(?:py|toml)\b", page.text):
        assert (ROOT / path).exists() or (ROOT / "src" / "wordkin" / path).exists(), path


def test_the_readme_lists_every_page(pages):
    listed = {Path(file).name for file, _ in links(pages["README.md"])}
    assert set(pages) - listed == {"README.md"}


def test_the_architecture_has_the_layers_that_are_enforced(pages):
    tools = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]
    enforced = tools["importlinter"]["contracts"][0]["layers"]
    table = pages["architecture.md"].prose.partition("## A project")[0]
    rows = re.findall(r"^\| (`.+?`) \|", table, re.MULTILINE)
    assert [row.replace("`", "").replace(",", " |") for row in rows] == enforced
