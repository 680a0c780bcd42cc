"""Files that are damaged, lost or of a newer format."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest
from fastapi.testclient import TestClient

from wordkin import Project, WordkinError
from wordkin.corpus.pairs import Direction
from wordkin.web.app import create_app


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 0x40
    path.write_bytes(content)


DAMAGE = {
    "cut short": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 3]),
    "emptied": lambda path: path.write_bytes(b""),
    "flipped": flip_a_bit,
    "lost": lambda path: path.unlink(),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_index_is_made_again(run, project, damage):
    DAMAGE[damage](project.folder / "search.index")
    assert "zaba" in run("search wolf")


@pytest.mark.parametrize("damage", ["cut short", "emptied", "lost"])
def test_a_ruined_database_says_what_to_do(run, project, damage):
    DAMAGE[damage](project.folder / "wordkin.sqlite")
    for command in "search wolf", "info", "review list", "export ../copy.csv":
        assert "put back a copy" in run(command, status=1).lower()


def test_no_flipped_bit_in_the_database_gives_a_traceback(project):
    path, random, refusals = project.folder / "wordkin.sqlite", Random(0), 0
    whole = path.read_bytes()
    for at in random.sample([at for at, byte in enumerate(whole) if byte], 300):
        path.write_bytes(
            whole[:at] + bytes([whole[at] ^ 1 << random.randrange(8)]) + whole[at + 1 :]
        )
        damaged = Project(project.folder)
        try:
            damaged.dictionary()
            damaged.review.questions("topic")
            damaged.memory.exact(["zaba zibu"], Direction("toy", "eng"))
        except WordkinError:
            refusals += 1
    assert refusals > 50


@pytest.mark.parametrize("text", [b'title = "Our', b"titlf = 'a'", b"\xff", b"a = " + b"[" * 5000])
def test_damaged_settings_are_pointed_out(run, project, text):
    (project.folder / "wordkin.toml").write_bytes(text)
    assert "wordkin.toml" in run("search wolf", status=1)


@pytest.mark.parametrize("damage", ["emptied", "lost"])
def test_settings_are_optional(run, project, damage):
    DAMAGE[damage](project.folder / "wordkin.toml")
    assert "zaba" in run("search wolf")


MODELS = {"segment run": "models/segmenter", "translate run": "models/translators/toy-eng-1"}


@pytest.mark.parametrize("command", MODELS)
def test_damage_to_any_file_of_a_model_is_noticed(run, project, command):
    files = [path for path in project.folder.glob(f"{MODELS[command]}/files-*/**/*") if path.suffix]
    assert len(files) > 4
    for path in files:
        whole = path.read_bytes()
        for name, damage in DAMAGE.items():
            if (path.name, name) != ("checksums.json", "lost"):
                damage(path)
                assert "delete it and train again" in run(command, status=1), (path, name)
                path.write_bytes(whole)


@pytest.mark.parametrize("command", MODELS)
def test_a_model_without_checksums_still_opens(run, project, command):
    before = run(command)
    (listing,) = project.folder.glob(f"{MODELS[command]}/*/checksums.json")
    listing.unlink()
    assert run(command) == before


@pytest.mark.parametrize("command", MODELS)
@pytest.mark.parametrize("damage", ["cut short", "emptied", "lost"])
def test_a_ruined_card_says_to_train_again(run, project, command, damage):
    DAMAGE[damage](project.folder / MODELS[command] / "card.json")
    assert "train" in run(command, status=1)


def test_the_advice_for_a_damaged_segmenter_works(run, project):
    DAMAGE["emptied"](project.folder / "models/segmenter/card.json")
    shutil.rmtree(project.folder / "models/segmenter")
    run("segment train --text ../text.toy")
    assert run("segment run")


def make_newer(project):
    with closing(sqlite3.connect(project.folder / "wordkin.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")


ON_A_PROJECT = """demo -p .; import ../new/words.csv; search wolf; serve; info; browse; restore;
    export ../copy.csv; read; classes suggest; classes audit; topics suggest; topics cluster;
    topics list a; review list; review accept 2; review reject 2; review sheet ../sheet.csv;
    segment train ../morphs.tsv; segment run; translate run; texts add ../text.eng; texts list;
    translate train ../text.toy ../text.eng --pair toy-eng; evaluate search ../morphs.tsv"""


def test_a_newer_database_is_refused_untouched(run, project, contents):
    make_newer(project)
    for name in "wordkin.toml", "search.index", ".wordkin.lock":
        (project.folder / name).unlink(missing_ok=True)
    before = contents()
    for command in ON_A_PROJECT.split(";"):
        assert "Upgrade wordkin" in run(command, status=1), command
    assert contents() == before


def test_a_newer_model_is_refused_untouched(run, project, contents):
    for folder in MODELS.values():
        (project.folder / folder / "card.json").write_text('{"format": 2, "data": 0}', "utf-8")
    before = contents()
    for command in *MODELS, "segment train ../morphs.tsv", "translate card":
        assert "Upgrade wordkin" in run(command, status=1), command
    assert contents() == before


@pytest.mark.parametrize(
    ("damage", "advice"),
    [
        (make_newer, "Upgrade wordkin"),
        (lambda project: DAMAGE["cut short"](project.folder / "wordkin.sqlite"), "Put back a copy"),
        (lambda project: (project.folder / "wordkin.toml").write_bytes(b"="), "Correct that"),
    ],
)
def test_an_open_page_gives_the_same_advice(project, damage, advice):
    browser = TestClient(create_app(project), "http://localhost")
    damage(project)
    for address in "/?q=wolf", "/api/search?q=wolf":
        assert advice in browser.get(address).text
