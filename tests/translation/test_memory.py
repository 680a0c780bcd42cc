"""All sentences here are toy strings."""

import random

import pytest

from wordkin import Project
from wordkin.corpus.pairs import Direction, Pair
from wordkin.errors import WordkinError
from wordkin.translation.memory import Match

IKU_ENG = Direction("iku", "eng")
EN_IU = Direction("en", "iu")


@pytest.fixture
def memory(tmp_path):
    return Project(tmp_path / "project").memory


def test_reading_an_empty_memory_creates_nothing(memory, tmp_path):
    assert memory.exact(["tak", ""], IKU_ENG) == [None, None]
    assert memory.near("tak", IKU_ENG) == memory.pairs(IKU_ENG) == memory.directions() == []
    assert not (tmp_path / "project").exists()


def test_a_pair_serves_both_directions_and_no_other_language(memory, tmp_path):
    memory.add([Pair("Taka, mu 12", "Toy 12."), Pair("pi", " ")], IKU_ENG, "a.tmx")
    assert memory.exact(["taka , MU 12", "taka, mu 13", "pi"], IKU_ENG) == ["Toy 12.", None, None]
    assert memory.exact(["toy 12."], EN_IU) == ["Taka, mu 12"]
    assert memory.exact(["toy 12."], Direction("eng", "crk")) == [None]
    assert memory.pairs(EN_IU) == [("Toy 12.", "Taka, mu 12")]
    assert (tmp_path / "project" / "wordkin.toml").exists()


@pytest.mark.parametrize(
    ("language", "stored", "asked"),
    [
        ("iku", "ᑕᖤ ᒧ᙮", "talha mu."),
        ("iku", "Tała mu.", "ᑕᖤ ᒧ."),
        ("crk", "tāka mo.", "ᑖᑲ ᒧ᙮"),
    ],
)
def test_the_script_does_not_matter(memory, language, stored, asked):
    direction = Direction(language, "eng")
    memory.add([Pair(stored, "toy")], direction, "a")
    assert memory.exact([asked], direction) == ["toy"]
    assert memory.near(asked, direction) == [Match(stored, "toy", 1)]


def test_a_correction_wins_and_else_the_commonest(memory):
    memory.add([Pair("tak", each) for each in ("two", "two", "One", "one")], IKU_ENG, "a")
    memory.add([Pair("one", "tak")], EN_IU, "b")
    assert memory.exact(["tak"], IKU_ENG) == ["one"]
    memory.save(Pair("tak", "three"), IKU_ENG)
    memory.save(Pair("TAK", "four"), Direction("iu", "en"))
    assert memory.exact(["tak"], IKU_ENG) == ["four"]
    assert memory.exact(["three", "four"], EN_IU) == [None, "TAK"]
    assert memory.pairs(IKU_ENG, corrections_only=True) == [("TAK", "four")]
    assert memory.directions() == [IKU_ENG]


def test_a_correction_leaves_those_of_the_other_direction(memory):
    memory.save(Pair("tak", "toy"), IKU_ENG)
    memory.save(Pair("toy", "mu"), EN_IU)
    assert memory.exact(["tak", "mu"], IKU_ENG) == ["toy", "toy"]
    assert memory.exact(["toy"], EN_IU) == ["mu"]


def test_a_corpus_is_replaced_and_removed_by_its_origin(memory, tmp_path):
    stamps = [memory.stamp()]
    memory.add([Pair("tak", "old"), Pair("mu", "old")], IKU_ENG, "a")
    memory.save(Pair("pi", "so"), IKU_ENG)
    assert memory.near("tak", IKU_ENG)[0].translation == "old"
    stamps.append(memory.stamp())
    memory.add([Pair("a private toy", "taka")], EN_IU, "a")
    stamps.append(memory.stamp())
    assert memory.origins() == {"corrections": 1, "a": 1}
    assert memory.near("tak", IKU_ENG) == [Match("taka", "a private toy", 0.75)]
    assert memory.remove("a") == 1
    assert memory.pairs(IKU_ENG) == [("pi", "so")]
    assert len({*stamps, memory.stamp()}) == 4
    assert b"private" not in (tmp_path / "project" / "wordkin.sqlite").read_bytes()


def test_slips_lose_nothing(memory):
    memory.add([Pair("tak", "toy")], IKU_ENG, "a")
    for slip in (
        lambda: memory.add([], IKU_ENG, "a"),
        lambda: memory.add([Pair("mu", "so")], IKU_ENG, "corrections"),
        lambda: memory.save(Pair("tak", " "), IKU_ENG),
        lambda: memory.remove("b"),
    ):
        with pytest.raises(WordkinError):
            slip()
    assert memory.pairs(IKU_ENG) == [("tak", "toy")]


def test_near_matches_among_many(memory):
    pick = random.Random(1).choice

    def word():
        return "".join(pick("ptkmn") + pick("aiu") for _ in range(5))

    pairs = [Pair(f"{word()} {word()} {word()} 7", f"toy {number}") for number in range(1000)]
    memory.add(pairs, IKU_ENG, "a")
    for source, target in pairs[::100]:
        best = memory.near(source.replace("7", "8"), IKU_ENG)[0]
        assert (best.source, best.translation) == (source, target)
        assert 0.9 < best.similarity < 1
    assert len(memory.near("toy 12", EN_IU, limit=5)) == 5
    assert memory.near("nothing like it", IKU_ENG) == memory.near("", IKU_ENG) == []


def test_of_equally_common_translations_the_most_typical_is_given(memory):
    translations = ["thank you.", "thank you, sir.", "thanks to you.", "the toy budget"]
    memory.add([Pair("taka", each) for each in translations], IKU_ENG, "toys")
    assert memory.exact(["taka"], IKU_ENG) == ["thank you."]
