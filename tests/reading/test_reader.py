"""Glossing. The words are those of a toy grammar: a stem, an optional suffix and an ending."""

from itertools import product

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordkin.lexicon.entries import About, Dictionary, Entry, Sense
from wordkin.orthography import Alphabet, Orthography
from wordkin.reading.reader import Reader
from wordkin.reading.results import Reading, Unknown
from wordkin.segmentation import Segmentation

ORTHOGRAPHY = Orthography(Alphabet(letters="a i j k l m n p q r s t u v", syllabics="inuktitut"))


def entry(headword, definition="", word_class="", forms=(), **fields):
    return Entry(headword, (Sense(definition, word_class, extra=fields),), forms)


ENTRIES = [
    entry("katuq", "drum", "n"),
    entry("lupak", "lake", "n", forms=("lupaak",)),
    entry("pira", "to sing", "v"),
    entry("maksi", "to paddle", "v"),
    entry("-siuq", "look for", "nv"),
    entry("-vik", "place of", "vn"),
    entry("-ra", "small", "nn"),
    entry("-ra", "again", "vv"),
    entry("nut", case="dat", number="p"),
    entry("juq", mood="ind", person="3", number="s", **{"form after consonant": "tuq"}),
    entry("=lu", "and"),
    entry("maksivik", "raven", "n"),
    entry("piravik", "singing hall", "n"),
]
STEMS = {"n": ["katu", "lupa"], "v": ["pira", "maksi", "massi"]}
LABELLED = [
    *product(STEMS["n"], ["", "ra"], ["nut"], ["", "lu"]),
    *product(STEMS["v"], ["", "ra"], ["juq"], ["", "lu"]),
    *product(STEMS["n"], ["siuq"], ["tuq"]),
    *product(STEMS["n"], ["siuq"], ["pik"]),
    *product(["pira", "maksi"], ["vik"]),
    *product(["zozo"], ["nut"]),
    *product(["katu"], ["zozo"]),
]


def segmentation(folder):
    return Segmentation(folder, lambda: ORTHOGRAPHY, lambda: Dictionary(About(), ()))


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    words = [list(filter(None, morphs)) for morphs in LABELLED]
    file = folder / "words.tsv"
    file.write_text("".join(f"{''.join(each)}\t{' '.join(each)}\n" for each in words), "utf-8")
    trained = segmentation(folder)
    trained.train(file, method="morfessor")
    return Reader(dict(enumerate(ENTRIES)), ORTHOGRAPHY, trained)


def word(reader, text):
    (line,) = reader.read(text).lines
    (word,) = line.words
    return word


def glosses(reader, text):
    return [morph.gloss for morph in word(reader, text).morphs]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("katunut", ["drum", "dat.pl"]),
        ("KATUNUT", ["drum", "dat.pl"]),
        ("ᑲᑐᓄᑦ", ["drum", "dat.pl"]),
        ("pirajuqlu", ["to sing", "ind.3sg", "and"]),
        ("lupasiuqtuq", ["lake", "look for", "ind.3sg"]),
        ("lupasiuqpik", ["lake", "look for", "place of"]),
        ("massijuq", ["to paddle", "ind.3sg"]),
        ("katuranut", ["drum", "small", "dat.pl"]),
        ("pirarajuq", ["to sing", "again", "ind.3sg"]),
        ("zozonut", ["", "dat.pl"]),
        ("2017-nut", ["", "dat.pl"]),
        ("piravik", ["singing hall"]),
        ("lupaak", ["lake"]),
    ],
)
def test_words_are_cut_and_glossed(reader, text, expected):
    assert glosses(reader, text) == expected


def test_a_word_with_a_foreign_letter_is_neither_cut_nor_respelled(reader):
    assert glosses(reader, "Ecranut") == glosses(reader, "katuw") == [""]
    assert glosses(reader, "Ecra-nut") == ["", "dat.pl"]


def test_what_the_machine_proposes_is_marked(reader):
    cut = word(reader, "lupasiuqtuq")
    assert cut.proposed
    marks = [(morph.match, morph.proposed) for morph in cut.morphs]
    assert marks == [("changed", True), ("headword", False), ("form", False)]

    chosen = word(reader, "katuranut").morphs[1]
    assert (chosen.entry, chosen.proposed) == (6, True)
    assert [(other.entry, other.gloss) for other in chosen.others] == [(7, "again")]

    whole = word(reader, "piravik")
    assert not (whole.proposed or whole.morphs[0].proposed)
    assert not word(reader, "2017-nut").proposed
    assert word(reader, "nut").morphs[0].proposed  # an ending is no word


def test_unknown_words_and_morphs_are_counted(reader):
    reading = reader.read(["katuzozo zozonut 12", "", "Zozonut, zozonut katunut."])
    assert reading.unknown_words == (Unknown("zozonut", 3), Unknown("katuzozo", 1))
    assert reading.unknown_morphs == (Unknown("zozo", 4),)
    assert (reading.glossed, reading.morphs, len(reading.lines)) == (6, 10, 3)
    assert msgspec.json.decode(msgspec.json.encode(reading), type=Reading) == reading


def test_an_entrys_parts_are_other_entries(reader):
    assert [part.gloss for part in reader.parts("piravik")] == ["to sing", "place of"]
    assert [part.gloss for part in reader.parts("katuq_lupak")] == ["drum", "lake"]
    assert reader.parts("maksivik") == ()  # no raven is a place to paddle
    assert reader.parts("katuq") == reader.parts("-siuq") == reader.parts("katuq zzz") == ()


@given(st.text("katuqnᑲᑐ -=’1\u0301\u200b\n"))
def test_any_text_keeps_its_words_in_place(reader, text):
    for line in reader.read(text).lines:
        for each in line.words:
            assert each.morphs and line.text[each.start : each.end] == each.text


def test_without_a_segmenter_nothing_is_guessed(tmp_path):
    entries = [*ENTRIES, entry("ni-", "I")]
    reader = Reader(dict(enumerate(entries)), ORTHOGRAPHY, segmentation(tmp_path))
    reading = reader.read("Katuq lupaak katuk katunut")
    assert not reading.segmented
    assert [w.morphs[0].gloss for w in reading.lines[0].words] == ["drum", "lake", "", ""]
    assert glosses(reader, "ni-pira-juq") == ["I", "to sing", "ind.3sg"]


def test_a_segmenter_that_saw_no_cuts_is_not_used(tmp_path, write):
    untaught = segmentation(tmp_path)
    untaught.train(text=[write(" ".join(map("".join, LABELLED)), "text.txt")])
    reader = Reader(dict(enumerate(ENTRIES)), ORTHOGRAPHY, untaught)
    assert not reader.segmented
    assert glosses(reader, "katunut") == [""]


def test_an_empty_dictionary_knows_no_word(tmp_path):
    reading = Reader({}, ORTHOGRAPHY, segmentation(tmp_path)).read("katuq")
    assert reading.unknown_words == (Unknown("katuq", 1),)
