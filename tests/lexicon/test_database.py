import sqlite3
from contextlib import closing

from wordkin import Project
from wordkin.corpus.pairs import Direction, Pair
from wordkin.lexicon.database import SCHEMA

IKU_ENG = Direction("iku", "eng")


def test_format_1_is_read_untouched_and_upgraded_by_a_write(tmp_path):
    path = tmp_path / "wordkin.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(";".join([*SCHEMA[0], "PRAGMA user_version = 1"]))
        connection.execute("INSERT INTO versions VALUES (1, 'then', 'toy.csv', '{}', 0)")
        connection.commit()
    before = path.read_bytes()
    project = Project(tmp_path)

    assert project.versions()[0].source == "toy.csv"
    assert project.memory.exact(["tak"], IKU_ENG) == [None]
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]

    project.memory.save(Pair("tak", "toy"), IKU_ENG)
    assert project.memory.exact(["tak"], IKU_ENG) == ["toy"]
    assert project.versions()[0].source == "toy.csv"
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (2,)
