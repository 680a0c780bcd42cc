"""The headwords are toy."""

import pytest

from wordkin import Project
from wordkin.importing.preview import dictionary_files


@pytest.fixture(autouse=True)
def _no_wordnet(monkeypatch):
    monkeypatch.setattr("wordkin.search.indexer.find_wordnet", lambda: None)


def test_a_preview_foretells_the_import_and_changes_nothing(make_project, write):
    project = make_project("word,meaning,access\nzaba,dog,\nzibu,cat,elders\nzoku,owl,\n")
    file = write("Our words\nword,meaning,access\nzaba,dog,\nzibu,cat,\nmiro,kettle,\n", "next.csv")
    preview = project.preview_import(file)
    assert preview.table.rows[0] == ["word", "meaning", "access"]
    assert preview.table.roles == ["headword", "definition", "access"]
    assert "now public: 1" in preview.plan.notes[-1]
    assert project.preview_import(file, add=True).plan.changes.counts() == (1, 0, 0)
    assert len(project.versions()) == 1
    project.import_files(file)
    assert project.changes() == preview.plan.changes
    assert [entry.headword for entry in project.changes().removed.values()] == ["zoku"]


def test_unclear_columns_are_shown_to_choose_from(tmp_path, write):
    project, file = Project(tmp_path / "new"), write("zaba,dog\nzibu,cat\n")
    unclear = project.preview_import(file)
    assert (unclear.plan, unclear.table.rows[0]) == (None, ["zaba", "dog"])
    chosen = project.preview_import(file, columns={"headword": "1", "definition": "2"})
    assert (chosen.plan.contents.entries, chosen.table.has_header) == (2, False)
    assert not project.folder.exists()


@pytest.mark.parametrize(
    ("names", "imported"),
    [("a.csv b.xlsx a.WAV", "a.csv b.xlsx"), ("forms.csv x-metadata.json", "x-metadata.json")],
)
def test_files_that_are_read_with_another_are_not_imported(tmp_path, write, names, imported):
    for name in names.split():
        write("", name)
    assert [path.name for path in dictionary_files(tmp_path)] == imported.split()
