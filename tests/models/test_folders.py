import subprocess
import sys

import pytest

from wordkin.errors import WordkinError
from wordkin.models.folders import Card, ModelFolder

KILLED_WHILE_SAVING = """
import os, pathlib, sys
from wordkin.models.folders import Card, ModelFolder

def write(files):
    (files / "weights").write_bytes(b"half")
    os._exit(9)

card = Card(method="killed", data=[], settings={}, scores={}, notes=[])
ModelFolder(pathlib.Path(sys.argv[1])).save(card, write)
"""


def save(folder, name):
    card = Card(method=name, data=[], settings={}, scores={}, notes=[])
    return folder.save(card, lambda files: (files / "weights").write_text(name, "utf-8"))


def load(folder):
    with folder.reading(folder.card()) as files:
        return (files / "weights").read_text("utf-8")


def test_a_killed_run_leaves_the_last_good_model_and_the_next_tidies_up(tmp_path):
    folder = ModelFolder(tmp_path / "model")
    assert not folder.exists()
    card = save(folder, "first")
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_SAVING, folder.path]).returncode == 9
    assert (folder.card(), load(folder)) == (card, "first")

    save(folder, "second")
    assert load(folder) == "second"
    assert len(list(folder.path.rglob("weights"))) == 1


def test_a_reader_that_is_overtaken_by_a_training_is_not_told_of_damage(tmp_path):
    folder = ModelFolder(tmp_path)
    card = save(folder, "first")
    save(folder, "second")
    with pytest.raises(WordkinError, match="Try again"), folder.reading(card) as files:
        (files / "weights").read_bytes()


def test_a_newer_model_is_not_replaced(tmp_path):
    (tmp_path / "card.json").write_text('{"format": 2}', "utf-8")
    with pytest.raises(WordkinError, match="Upgrade wordkin"):
        save(ModelFolder(tmp_path), "first")
    assert [path.name for path in tmp_path.iterdir()] == ["card.json"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{", "", "damaged"),
        ('"format": 1', '"format": 2', "newer wordkin"),
        ("files-", "../files-", "damaged"),
        ("files-", "lost-", "incomplete"),
    ],
)
def test_a_broken_folder_is_explained(tmp_path, old, new, message):
    folder = ModelFolder(tmp_path)
    save(folder, "first")
    card = tmp_path / "card.json"
    card.write_text(card.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(WordkinError, match=message):
        load(folder)
