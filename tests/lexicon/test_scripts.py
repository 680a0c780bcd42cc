"""The headwords are toy."""

import pytest

from wordkin.lexicon.scripts import Scripts
from wordkin.orthography import Alphabet, Orthography, resolve_alphabet


def scripts(language, *headwords):
    orthography = Orthography(resolve_alphabet(Alphabet(), language, headwords))
    return Scripts(orthography, language, None, headwords)


@pytest.mark.parametrize(
    ("language", "headword", "has_two"),
    [("iku", "papavuk", True), ("", "ᐸᐸᕗᒃ", True), ("", "papavuk", False), ("mic", "pa", False)],
)
def test_syllabics_are_offered_only_where_they_are_used(language, headword, has_two):
    assert scripts(language, headword).has_two is has_two


def test_the_keys_are_the_letters_that_keyboards_lack():
    assert scripts("", "Łax̱", "bo\u0302h", "ts’e").keys("roman") == ["ł", "ô", "x̱"]
    assert scripts("iku", "papa").keys("syllabics") == ["ᐸ"]


def test_the_alphabet_in_syllabics():
    assert [scripts("iku", "pa").initial(letter, "syllabics") for letter in "akz"] == [*"ᐊᑭz"]
