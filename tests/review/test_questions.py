"""The headwords here are toy."""

import pytest

from wordkin import WordkinError
from wordkin.lexicon.entries import Place
from wordkin.review.decisions import Kind

WORDS = "headword,definition,word_class\ntawak,a small canoe,\nmito,she sings,\n"


@pytest.fixture
def project(make_project, monkeypatch):
    """Suggestions 1 and 2 are topics for the canoe, 3 one for singing, and 4 the canoe's class."""
    monkeypatch.setattr("wordkin.search.indexer.find_wordnet", lambda: None)
    project = make_project(WORDS)
    canoe, sings = Place(1, 0), Place(2, 0)
    topics = [(canoe, "water", 0.4), (canoe, "travel", 0.8), (sings, "music", 0.9)]
    project.review.propose(Kind.TOPIC, topics)
    project.review.propose(Kind.CLASS, [(canoe, "V", 0.6)])
    return project


def asked(project, kind):
    return [(each.suggestion, *each.others.values()) for each in project.review.questions(kind)]


def test_a_sense_is_asked_about_until_something_is_accepted(project):
    assert asked(project, "topic") == [("travel", "water"), ("music",)]
    project.review.reject(2)
    assert asked(project, "topic") == [("water",), ("music",)]
    project.review.accept(1)
    assert asked(project, "topic") == [("music",)]


def test_a_correction_is_a_persons_and_is_undone_whole(project):
    review = project.review
    review.correct(4, "  N ")
    sense = project.entry(1).senses[0]
    assert (sense.word_class, sense.extra) == ("N", {})
    latest = review.latest("class")
    assert (latest.suggestion, latest.status, latest.origin) == ("N", "accepted", "person")
    review.undo(latest.id)
    assert project.entry(1).senses[0].word_class == ""
    assert (asked(project, "class"), review.latest("class")) == ([("V",)], None)


def test_undoing_goes_back_one_decision_at_a_time(project):
    review = project.review
    review.correct(2, "water")
    review.reject(3)
    assert project.entry(1).senses[0].extra["machine-suggested"].startswith("water")
    review.undo(review.latest("topic").id)
    assert asked(project, "topic") == [("music",)]
    review.undo(review.latest("topic").id)
    assert asked(project, "topic") == [("travel", "water"), ("music",)]


@pytest.mark.parametrize(
    ("word", "typed", "morphs"),
    [
        ("katumi", "Katu-mi", ("katu", "mi")),
        ("ka'tumi", "ka’tu + mi", ("ka'tu", "mi")),
        ("p+katumi", "p+ katu-mi", ("p+", "katu", "mi")),
        ("ka\u0302tumi", "kâ tumi", ("ka\u0302", "tumi")),
    ],
)
def test_corrected_morphs_keep_the_words_own_spelling(project, word, typed, morphs):
    (key,) = project.review.propose_morphs([((word,), 0.5)])
    project.review.correct(key, typed)
    assert project.review.morphs() == [morphs]
    assert project.review.suggestions("accepted") == []


@pytest.mark.parametrize("typed", ["katu mu", " ", "-", "a" * 201])
def test_morphs_that_do_not_spell_the_word_are_refused(project, typed):
    (key,) = project.review.propose_morphs([(("ka", "tumi"), 0.5)])
    with pytest.raises(WordkinError):
        project.review.correct(key, typed)
    assert asked(project, "morphs") == [("ka tumi",)]


def test_a_decision_does_not_reload_the_index(project, monkeypatch):
    edition = project.edition()
    monkeypatch.setattr("wordkin.search.indexer.read_index", None)
    project.review.reject(3)
    assert project.edition() is edition
    project.review.accept(4)
    assert project.search("canoe").hits[0].word_class == "V"
