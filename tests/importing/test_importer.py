"""All headwords here are toy strings."""

import errno
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from wordkin import Project, WordkinError
from wordkin.lexicon.entries import About
from wordkin.lexicon.store import VERSIONS_KEPT, Store

HEADER = "headword,definition\n"
FIRST = HEADER + "zaba,dog\nzibu,cat\nkuxu,river\n"
SECOND = HEADER + "zabba,dog\nzibu,cat\nwovo,moon\nyuyu,star\n"


def ids(project):
    return {entry.headword: key for key, entry in project.entries().items()}


def changes(report):
    return report.added, report.changed, report.removed


def test_importing_again_replaces_and_counts(make_project, write):
    project = make_project(FIRST)
    report = project.import_files(write(SECOND))
    assert changes(report) == (2, 1, 1)
    assert ids(project) == {"zabba": 1, "zibu": 2, "wovo": 4, "yuyu": 5}
    assert project.search("moon").hits[0].headword == "wovo"
    assert not project.search("kuxu").hits


def test_only_what_changed_is_encoded(make_project, write):
    project = make_project(FIRST)
    assert project.import_files(write(FIRST.replace("zaba", "zabba"))).encoded == 0
    assert project.import_files(write(FIRST.replace("river", "dog by a cat"))).encoded == 2


def test_restoring_goes_back_and_can_be_undone(make_project):
    before = make_project(FIRST).entries()
    project = make_project(SECOND)
    after = make_project(SECOND).entries()  # no change, so no version
    assert changes(project.restore()) == (1, 1, 2)
    assert project.entries() == before
    assert project.search("river").hits[0].headword == "kuxu"
    project.restore()
    assert project.entries() == after


def test_only_the_last_versions_are_kept(make_project):
    for number in range(VERSIONS_KEPT + 1):
        project = make_project(f"{HEADER}zaba,{number} dogs\n")
    with pytest.raises(WordkinError, match="Earlier versions: 5, 4, 3, 2"):
        project.restore(1)
    project.restore(2)
    assert project.entry(1).senses[0].definition == "1 dogs"


def test_an_entry_left_out_by_mistake_gets_its_id_back(make_project):
    before = ids(make_project(FIRST))
    make_project(HEADER + "wovo,moon\n")
    assert ids(make_project(FIRST)) == before


def test_adding_joins_senses_and_lifts_no_restriction(make_project, write):
    project = make_project("word,meaning,access\nzaba,dog,\nzibu,cat,elders\n")
    addition = write("word,meaning,topic\nzaba,wolf,\nzibu,cat,pets\nwovo,moon,\n")
    assert changes(project.import_files(addition, add=True)) == (1, 2, 0)
    assert changes(project.import_files(addition, add=True)) == (0, 0, 0)
    zaba, zibu, _ = project.entries(include_restricted=True).values()
    assert [sense.definition for sense in zaba.senses] == ["dog", "wolf"]
    assert [(sense.topics, sense.restricted) for sense in zibu.senses] == [(("pets",), True)]


def test_language_and_terms_are_remembered_only_for_the_same_dictionary(make_project):
    make_project("word,meaning,terms_of_use\nzaba,dog,Ask first.\nzibu,cat,\n", language="iku")
    assert make_project(SECOND).about == About(language="iku", terms="Ask first.")
    assert make_project(HEADER + "pepe,rope\n").about == About()


def test_the_report_names_skipped_rows_and_strange_letters(make_project, write):
    project = make_project(FIRST, settings='[alphabet]\nletters = "a c ch d u"')
    report = project.import_files(write(HEADER + "da,one\nCha,two\n,lost\nza,three\ncua,four\n"))
    assert [skipped.place for skipped in report.skipped] == ["row 4"]
    assert [note for note in report.notes if "alphabet" in note] == [
        'The alphabet has no letter "z". Headwords with it: 1, such as za.'
    ]
    filed = {letter: [e.headword for e in found] for letter, found in project.browse().items()}
    assert list(filed.items()) == [("c", ["cua"]), ("ch", ["Cha"]), ("d", ["da"]), ("z", ["za"])]


def test_the_report_names_entries_that_share_an_id(make_project, write):
    report = make_project(FIRST).import_files(write("id,word,meaning\n1,zaba,dog\n1,zibu,cat\n"))
    assert "Entries that share an id with another: 2, such as zaba, zibu." in report.notes


@pytest.mark.parametrize("text", ["", HEADER, "a,b,c\n1,2,3\n"])
def test_a_bad_file_changes_nothing(make_project, write, tmp_path, text):
    project = make_project(FIRST)
    for each in project, Project(tmp_path / "new"):
        with pytest.raises(WordkinError, match=r"bad\.csv"):
            each.import_files(write(text, "bad.csv"))
    assert len(project.entries()) == 3
    assert not (tmp_path / "new").exists()


def test_a_failed_import_leaves_every_file_as_it_was(make_project, write, monkeypatch):
    def files():
        return {path: path.read_bytes() for path in project.folder.rglob("*.*")}

    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    sound = write("old", "audio/zaba.wav")
    project = make_project("word,meaning,audio\nzaba,dog,zaba.wav\n")
    before = files()
    sound.write_bytes(b"new")
    monkeypatch.setattr(Store, "save", full_disk)
    with pytest.raises(WordkinError, match="Make room"):
        make_project("word,meaning,audio\nzaba,wolf,zaba.wav\n")
    assert files() == before


KILLED_IMPORT = """
import os, sys
from wordkin import Project
from wordkin.lexicon import store

def die_at_the_third_entry(value, encode=store._json):
    return os._exit(9) if getattr(value, "headword", "") == "wovo" else encode(value)

store._json = die_at_the_third_entry
Project(sys.argv[1]).import_files(sys.argv[2])
"""


def test_an_import_killed_while_saving_leaves_the_dictionary_as_it_was(make_project, write):
    project = make_project(FIRST)
    before, files = project.entries(), set(project.folder.iterdir())
    killed = subprocess.run([sys.executable, "-c", KILLED_IMPORT, project.folder, write(SECOND)])
    assert killed.returncode == 9
    assert project.entries() == before
    assert project.search("river").hits[0].headword == "kuxu"
    assert set(make_project(SECOND).folder.iterdir()) == files


def test_two_writers_take_turns(make_project, write):
    folder = make_project(FIRST).folder
    files = [write(HEADER + row, f"{row[:4]}.csv") for row in ("wovo,moon", "yuyu,star")]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda file: Project(folder).import_files(file, add=True), files))
    assert ids(Project(folder)).keys() == {"zaba", "zibu", "kuxu", "wovo", "yuyu"}


def test_a_newer_format_is_refused_untouched(make_project):
    path = make_project(FIRST).folder / "wordkin.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(WordkinError, match="newer wordkin"):
        make_project(SECOND)
    assert path.read_bytes() == before
