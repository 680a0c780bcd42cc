import pytest

from wordkin.orthography import Alphabet, resolve_alphabet
from wordkin.translation.carrying import cargo_of, learn_digit_letters
from wordkin.translation.training.renderings import learn_renderings
from wordkin.translation.writing import learn_writing


def writing(*texts, language="toy"):
    alphabet = resolve_alphabet(
        Alphabet(syllabics=None if language == "iku" else "none"), language, []
    )
    return learn_writing(texts, alphabet, is_english=language == "eng", keeps_case=False)


@pytest.mark.parametrize(
    "spellings",
    [
        ["ᐊᒥᓲᒻᒪᑕ", "amisuummata", "Amisuummata"],
        ["ᐊᖠ", "a&i", "ałi", "alhi"],  # toy
        ["( ᖅᑭ ) − ᖅᑭ ᙮", "(qqi) - qqi."],
    ],
)
def test_all_ways_of_typing_are_one_input(spellings):
    assert len({writing(language="iku").as_input(each) for each in spellings}) == 1


def test_lower_case_text_gives_sentence_case():
    english = writing("thank you, mr. speaker.", language="eng")
    assert english.for_people("yes, i do. (is it so?)", [], None) == "Yes, I do. (Is it so?)"


def test_capitals_come_from_the_corpus_and_from_the_sources_names():
    english = writing("We live in Nunavut.", "The cat sat in the hat.", language="eng")
    text = english.for_people("the mctoy of nunavut", ["McToy"], None)
    assert text == "The McToy of Nunavut"


def test_an_orthography_without_sentence_case_gets_none():
    assert (
        writing("toyka Toymi.", "toyru toypa.").for_people("toyru toymi", [], None) == "toyru Toymi"
    )


def test_capitals_that_are_letters_are_kept():
    assert writing("TOYĆ TOYs.").as_output("TOYĆ TOYs") == "TOYĆ TOYs"


def test_syllabics_leave_names_in_latin_letters():
    inuktitut = writing("amisuummata", language="iku")
    assert inuktitut.for_people("amisuummata paul", ["Paul"], "syllabics") == "ᐊᒥᓲᒻᒪᑕ Paul"
    assert inuktitut.for_people("amisuummata", [], None) == "Amisuummata"
    assert writing("ᐊᒥᓲᒻᒪᑕ", language="iku").for_people("amisuummata", [], None) == "ᐊᒥᓲᒻᒪᑕ"


@pytest.mark.parametrize(
    ("sentence", "numbers", "names"),
    [
        ("Ask the Minister about Toyson in 2004.", ["2004"], ["Toyson"]),
        ("Toya Toyson paid $1,500.50 at 10:30", ["1,500.50", "10:30"], ["Toya", "Toyson"]),
        ("Toyka toy3ee 3toy toy'3 3 5mg 2006mi", ["3", "5", "2006"], []),
        ("ALL IN CAPITALS", [], []),
        ("NTI agrees", [], ["NTI"]),
    ],
)
def test_what_must_be_carried_over(sentence, numbers, names):
    assert cargo_of(sentence, {"minister": [], "ask": []}, "3")[:2] == (numbers, names)


@pytest.mark.parametrize(
    ("draft", "repaired", "warnings"),
    [
        ("toyson has 1500 of 12", "toyson has 1500 of 12", 0),
        ("toyson has 1,500 of 13", "toyson has 1,500 of 12", 0),
        ("toyson has 1,500 of 4457", "toyson has 1,500 of 4457", 2),
        ("toysen has 1,500 of 12", "toysen has 1,500 of 12", 1),
        ("toysonmut 15 and 13", "toysonmut 15 and 13", 4),  # which is which is not plain
        ("he has 1,500 of 12", "he has 1,500 of 12", 1),
    ],
)
def test_a_slip_is_repaired_or_flagged(draft, repaired, warnings):
    cargo = cargo_of("toyka Toyson 1,500 12", {})
    assert cargo.repaired(draft) == repaired
    assert len(cargo.warnings(repaired)) == warnings


def test_a_name_that_people_translate_is_looked_for_as_they_write_it():
    renderings = learn_renderings(
        ["Ask John Toyson", "john toyson"], ["zutami toyson", "zutamut toyson"]
    )
    assert renderings.keys() == {"john"}
    cargo = cargo_of("We met John.", renderings)
    assert cargo.warnings("toyka zutamik") == ()
    assert cargo.warnings("toyka") == ("The name John seems to be missing.",)


def test_a_digit_inside_many_words_is_a_letter():
    assert learn_digit_letters(["toy3ee 5mg"] * 200 + ["x2y"]) == "3"


def test_a_persons_translation_keeps_its_names_in_latin_letters():
    inuktitut = writing(language="iku")
    assert inuktitut.in_script("Amisuummata Paul", "Ask Paul", "syllabics") == "ᐊᒥᓲᒻᒪᑕ Paul"
