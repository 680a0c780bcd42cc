"""All headwords here are toy strings."""

import pytest

from wordkin import WordkinError

WORDS = "Zabic,Sense,Who,Other\nzaba,dog,,x\nzibu,cat,elders,y\n"
COLUMNS = {"headword": "Zabic", "access": "Who"}


def public(project):
    return [entry.headword for entry in project.entries().values()]


def test_choices_are_remembered_for_the_same_file(make_project, write):
    project = make_project(WORDS, columns=COLUMNS)
    longer = write(WORDS + "kuxu,river,elders,z\nwovo,moon,,z\n")
    assert project.preview_import(longer).table.roles == ["headword", "definition", "access", ""]
    assert '"access=Who" was used again' in project.import_files(longer).notes[1]
    assert public(project) == ["zaba", "wovo"]
    with pytest.raises(WordkinError, match="--column"):
        project.import_files(write(WORDS, "another.csv"))


def test_a_new_choice_wins_and_a_renamed_column_leaves_access_in_force(make_project):
    make_project(WORDS, columns=COLUMNS)
    assert public(make_project(WORDS, columns={"headword": "Other"})) == ["x"]
    renamed = WORDS.replace("Other", "word") + "kuxu,river,elders,z\n"
    assert public(make_project(renamed)) == ["x"]
