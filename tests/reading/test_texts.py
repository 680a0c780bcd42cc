"""Texts and their sentences. The words are toy strings."""

import pytest

from wordkin import Project
from wordkin.corpus.pairs import Direction, Pair
from wordkin.errors import WordkinError
from wordkin.lexicon.entries import Entry, Example, Sense
from wordkin.orthography import Alphabet, Orthography
from wordkin.reading.concordance import restricted_keys
from wordkin.reading.results import TextFile

ORTHOGRAPHY = Orthography(Alphabet(syllabics="inuktitut"))
DRUM = Entry("katuq", forms=("katuit",))


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")


def found(project, entry=DRUM, language="iku", **options):
    return project.texts.sentences_with(entry, ORTHOGRAPHY, language, **options)


def test_sentences_hold_the_word_in_any_script_and_form(project, write):
    long = "Katuq" + " pira" * 14 + "."
    project.texts.add(write(f"{long} Katuq.\nᐱᕋ ᑲᑐᖅ ᓗᐸ. Pira katuit lupa. Katuqmi a b.", "s.txt"))
    sentences = found(project)
    assert [each.text for each in sentences] == ["ᐱᕋ ᑲᑐᖅ ᓗᐸ.", "Pira katuit lupa.", long, "Katuq."]
    assert [each.text[each.start : each.end] for each in sentences[:2]] == ["ᑲᑐᖅ", "katuit"]
    assert {each.source for each in sentences} == {"s"}
    assert len(found(project, limit=1)) == 1
    assert [each.text for each in found(project, Entry("katuit_lupa"))] == ["Pira katuit lupa."]
    assert found(project, Entry("lupa katuit")) == found(project, Entry("-pira")) == []


@pytest.mark.parametrize("language", ["iku", "iu", ""])
def test_translated_sentences_come_first_and_changes_are_seen(project, write, language):
    project.texts.add(write("Pira katuq lupa.", "story.txt"))
    assert len(found(project, language=language)) == 1
    pairs = [Pair("A toy drum.", "Maki katuq lupa."), Pair("Not a katuq.", "Maki pira lupa.")]
    project.memory.add(pairs, Direction("eng", "iku"), "toy")
    sentences = found(project, language=language)
    assert [each.translation for each in sentences] == ["A toy drum.", ""]
    project.texts.remove("Story")
    assert len(found(project, language=language)) == 1


def test_sentences_with_a_restricted_word_can_be_left_out(project, write):
    lines = ["katuq zozu pira", "katuq ᓱᓱᒪᒥ pira", "katuq qi pira", "katuq qimi lupa"]
    project.texts.add(write("\n".join(lines), "story.txt"))
    secrets = [Entry(word, restricted=True) for word in ("Zózu", "susuma", "qi", "lupa")]
    hidden = restricted_keys([DRUM, *secrets, Entry("lupa", (Sense("lake"),))], ORTHOGRAPHY)
    assert len(found(project)) == 4
    assert [each.text for each in found(project, hidden=hidden)] == ["katuq qimi lupa"]


def test_a_restricted_example_is_left_out_of_other_entries_too(project, write):
    project.texts.add(write("katuq, zozu pira.\nkatuq qimi lupa", "story.txt"))
    sense = Sense("secret", examples=(Example("Katuq zozu pira"),), restricted=True)
    hidden = restricted_keys([DRUM, Entry("lupa", (Sense("lake"), sense))], ORTHOGRAPHY)
    assert [each.text for each in found(project, hidden=hidden)] == ["katuq qimi lupa"]


def test_the_dictionarys_restricted_words_are_left_out_unasked(make_project, write):
    project = make_project("headword,definition,access\nkatuq,drum,\nsusuma,mask,elders")
    project.texts.add(write("katuq susuma pira\nkatuq qimi lupa", "story.txt"))
    assert [each.text for each in found(project)] == ["katuq qimi lupa"]
    assert len(found(project, hidden=frozenset())) == 2


def test_a_word_is_found_only_whole(project, write):
    project.texts.add(write("pira-katuq a b\nkatuq'mi a b\npira\u200bkatuq (a) b", "story.txt"))
    assert [(each.start, each.end) for each in found(project)] == [(5, 10)]


def test_no_text_is_overwritten(project, write):
    project.texts.add(write("katuq pira", "story.txt"))
    project.texts.add(write("katuq pira", "story.txt"))
    with pytest.raises(WordkinError, match="already has another text called story"):
        project.texts.add(write("lupa", "other/Story.md"))
    with pytest.raises(WordkinError, match="no text called"):
        project.texts.remove("../wordkin.toml")
    assert project.texts.files() == [TextFile("story", 2)]


def test_other_encodings_are_named_and_not_guessed(project, tmp_path, caplog):
    file = tmp_path / "old.txt"
    file.write_bytes("katuq pirá lupa".encode("cp1252"))
    with pytest.raises(WordkinError, match="--encoding"):
        project.texts.add(file)
    project.texts.add(file, "cp1252")
    file.rename(project.folder / "texts" / "stray.txt")
    assert [each.text for each in found(project)] == ["katuq pirá lupa"]
    assert "stray.txt" in caplog.text
