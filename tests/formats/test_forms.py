"""An entry's forms, and keeping a restricted one's out. The words are toy strings."""

import pytest

from wordkin.corpus.pairs import Pair
from wordkin.formats.forms import spellings
from wordkin.lexicon.entries import About, Dictionary, Entry, Sense
from wordkin.orthography import Alphabet, Orthography
from wordkin.reading.concordance import restricted_keys
from wordkin.segmentation.headwords import headword_keys
from wordkin.segmentation.spelling import Spelling
from wordkin.translation.restrictions import Withheld

SECRET_SENSE = Sense("mask", restricted=True, extra={"Form after vowel": "zozuk"})


def test_a_list_of_forms_is_told_from_a_phrase():
    sense = Sense(extra={"V-form": "zabuk tabuk", "t-form": "-", "note": "zabuq"})
    entry = Entry("zabu", (sense,), forms=("zabi zaabu", "mo zabu"))
    assert spellings(entry)[1:] == ["zabi", "zaabu", "mo zabu", "zabuk", "tabuk"]


@pytest.mark.parametrize(
    "entry",
    [
        Entry("zozu", restricted=True, extra={"Allomorphs": "qa, zozuk"}),
        Entry("zozu", forms=("zozuk zozut",), restricted=True),
        Entry("lupa", (Sense("lake"), SECRET_SENSE)),
    ],
)
def test_no_sentence_segmenter_or_translator_gets_a_restricted_form(entry):
    dictionary = Dictionary(About(), (Entry("lupa", (Sense("pond"),)), entry))
    spelling, pairs = Spelling(Alphabet(), ""), [Pair("lupa zozuk", "no"), Pair("lupa", "yes")]
    hidden = restricted_keys(dictionary.entries, Orthography(Alphabet()))
    assert hidden & {"zozuk", "lupa"} == {"zozuk"}
    assert headword_keys(dictionary, spelling)[1] & {"zozuk", "lupa"} == {"zozuk"}
    assert Withheld(dictionary, spelling).kept_out_of(pairs, 0) == pairs[1:]
