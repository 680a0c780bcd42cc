"""All sentences here are toy strings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordkin.corpus.pairs import Direction
from wordkin.corpus.sentences import LONGEST_PIECE, sentence_key, split_sentences
from wordkin.errors import WordkinError


def test_a_direction_is_read_in_any_case():
    assert Direction.parse(" IKU-Eng ") == Direction("iku", "eng")
    assert str(Direction.parse("iku-eng").reversed()) == "eng-iku"


@pytest.mark.parametrize("text", ["", "iku", "iku-", "../x-eng", "iku-eng/a", "a-b-c", "eng-ENG"])
def test_other_directions_are_refused(text):
    with pytest.raises(WordkinError, match="iku-eng"):
        Direction.parse(text)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Tâk  mo, PI.", " ta\u0302k\u00a0mo , pi . "),
        ("item 178 – 1 (3):", "Item 178-1(3) :"),
        ("“ta’k”", '" ta \' k "'),
        ("ᑕᑕ᙮", "ᑕᑕ."),
        ("no. 5, 6", "no.5 , 6"),
        ("ta\u00adk", "tak"),
    ],
)
def test_the_same_sentence_has_one_key(one, other):
    assert sentence_key(one) == sentence_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("1 2", "12"),
        ("1, 5", "1,5"),
        ("1 .5", "1.5"),
        ("ta k", "tak"),
        ("tâk", "tak"),
        ("mo 'pi", "mo' pi"),
        ("tak?", "tak."),
        ("kʷa", "kwa"),
    ],
)
def test_other_sentences_have_other_keys(one, other):
    assert sentence_key(one) != sentence_key(other)


@pytest.mark.parametrize(
    "marked",
    [
        "thank you, mr. speaker.|is it so?|yes!",
        "ᑕᑕ ᑭᑭ᙮|ᒧᒧ.|ᐱᐱ",
        "hon. ed. tak asked about bill no. 5 and 3.5 million.|he said no.|so be it",
        "J. R. Tak came at 9 a.m. Monday, e.g. Early.",
        "1. first item 22. second",
        "He left (it was late. Very late.) and slept.|Good.",
        "an open ( bracket.|then more",
        "“Why?” he asked.|“Because.”|It ended.",
        "well... perhaps . . . not",
        "chairman (mr. tak): yes .|go on",
        "speaker:mr. tak",
    ],
)
def test_sentences_are_split_where_they_surely_end(marked):
    assert split_sentences(marked.replace("|", " ")) == marked.split("|")


def test_a_run_on_is_cut_at_clause_marks_or_else_spaces():
    clauses = split_sentences("tak mo pi tak mo pi tak mo, " * 250)
    assert all(piece.endswith(",") and 90 < len(piece) <= LONGEST_PIECE for piece in clauses)
    words = " ".join(["takmo"] * 2000)
    assert " ".join(split_sentences(words)) == words
    assert split_sentences(" \n") == []


@given(st.lists(st.sampled_from([*"aB1.?᙮,()” \n", "mr. ", "x" * 150, " " * 200]), max_size=60))
def test_no_text_is_lost(parts):
    text = "".join(parts)
    pieces = split_sentences(text)
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(0 < len(piece) <= LONGEST_PIECE for piece in pieces)
