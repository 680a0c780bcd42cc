import pytest

from wordkin import Project, WordkinError
from wordkin.lexicon.entries import About, Dictionary
from wordkin.orthography import Alphabet
from wordkin.segmentation.material import Files, Material
from wordkin.segmentation.training import choose_method

EMPTY = Dictionary(About(), ())


def test_decided_words_are_learned_and_not_asked_about_again(tmp_path, write, toy_words):
    text = " ".join(map("".join, toy_words[:40]))
    project = Project(tmp_path / "project")
    project.segmentation.train(text=write(text, "story.txt"))
    right, wrong, *_ = project.suggest_morphs(text)
    first, second, *_ = (each.headword for each in project.review.questions("morphs"))
    project.review.correct(right, f"{first[:2]} {first[2:]}")
    project.review.reject(wrong)
    project.suggest_morphs(text)
    waiting = {each.headword for each in project.review.questions("morphs")}
    assert waiting
    assert waiting.isdisjoint([first, second])

    card = project.segmentation.train(text=tmp_path / "story.txt")
    assert ("reviewed words", 1) in [(source.role, source.size) for source in card.data]
    assert first in project.segmentation.labelled_words()


def test_a_reviewed_word_overrules_the_files(table):
    files = Files([table([("ka", "tumi"), ("sila", "mi")])], reviewed=[("katu", "mi")])
    words = {word for words in Material(files, Alphabet(), EMPTY).labelled for word in words}
    assert words == {("katu", "mi"), ("sila", "mi")}


def test_reviewed_words_alone_do_not_replace_a_model_of_files(trained, toy_words):
    material = Material(Files(reviewed=toy_words[:30]), Alphabet(), EMPTY)
    with pytest.raises(WordkinError, match="those files again"):
        choose_method(material, None, trained.card())
    assert choose_method(material, "ensemble", trained.card()) == "ensemble"
