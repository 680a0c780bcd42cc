"""What the reader makes of entries. The words are toy strings."""

import pytest

from wordkin.lexicon.entries import Entry, Sense
from wordkin.reading.glosses import short_gloss
from wordkin.reading.morphemes import morphemes_of, spellings


@pytest.mark.parametrize(
    ("sense", "gloss"),
    [
        (Sense("lake; pond"), "lake"),
        (Sense("[T]to /fetch s.t. (from afar)"), "to fetch s.t."),
        (Sense("resemblance, likeness: 'like'"), "like"),
        (Sense("he/she sings"), "he/she sings"),
        (Sense("(archaic)"), "(archaic)"),
        (Sense("a wide drum that is beaten on its rim", glosses=("drum",)), "drum"),
        (Sense("a wide drum that is beaten on its rim"), "a wide drum that is beaten on…"),
        (Sense(other_definitions={"fr": "lac"}), "lac"),
        (Sense(), ""),
    ],
)
def test_a_gloss_is_short(sense, gloss):
    assert short_gloss(sense) == gloss


@pytest.mark.parametrize(
    ("header", "rows", "gloss"),
    [
        ("Case,Number", ["dat,plural"], "dat.pl"),
        ("case,number", ["nom,p", "gen,p"], "nom/gen.pl"),
        ("case,number,perPoss", ["nom,p,", "nom,s,2"], "nom.pl"),
        ("case,number,perPoss,numbPoss", ["loc,s,1,p"], "loc.sg.1pl.poss"),
        ("mood,subject person,object person", ["ind,1,3"], "ind.1>3"),
        ("mode,person,number", ["imp,2,s", "imp,2,d", "imp,2,p"], "imp.2"),
        ("mode,person", ["imp,1", "imp,2", "imp,3"], "imp"),
    ],
)
def test_an_ending_is_glossed_by_what_its_readings_share(header, rows, gloss):
    readings = [zip(header.split(","), row.split(","), strict=True) for row in rows]
    senses = tuple(Sense(extra={name: cell for name, cell in each if cell}) for each in readings)
    (ending,) = morphemes_of(1, Entry("zut", senses))
    assert (ending.kind.role, ending.gloss) == ("ending", gloss)


@pytest.mark.parametrize(
    ("headword", "word_class", "fields", "role"),
    [
        ("zab", "n", {}, "root"),
        ("zab", "pronoun", {"case": "dat", "number": "p"}, "root"),
        ("-zab", "", {}, "suffix"),
        ("=zab", "", {}, "suffix"),
        ("zab‐", "", {}, "prefix"),
        ("zab", "Verbal suffix", {}, "suffix"),
        ("zab", "v", {"Morph Type": "prefix"}, "prefix"),
        ("zab", "sv", {"function": "vn"}, "suffix"),
    ],
)
def test_affixes_are_told_from_words(headword, word_class, fields, role):
    (morpheme,) = morphemes_of(1, Entry(headword, (Sense("toy", word_class, extra=fields),)))
    assert morpheme.kind.role == role


def test_a_list_of_forms_is_told_from_a_phrase():
    sense = Sense(extra={"V-form": "zabuk tabuk", "t-form": "-", "note": "zabuq"})
    entry = Entry("zabu", (sense,), forms=("zabi zaabu", "mo zabu"))
    assert spellings(entry)[1:] == ["zabi", "zaabu", "mo zabu", "zabuk", "tabuk"]
