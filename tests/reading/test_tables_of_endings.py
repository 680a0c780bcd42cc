"""Endings come as tables with grammatical columns and no definitions. The words are toy strings."""

import pytest

from wordkin.errors import WordkinError
from wordkin.formats import ReadOptions, read_dictionary
from wordkin.reading.morphemes import morphemes_of


def test_grammatical_columns_stand_in_for_definitions(write):
    file = write("Morpheme;Case;Number;Sandhi\nzut;dat;p;drops k\n")
    (entry,) = read_dictionary([file], ReadOptions()).dictionary.entries
    assert [morpheme.gloss for morpheme in morphemes_of(1, entry)] == ["dat.pl"]


def test_one_such_column_does_not_hide_a_missed_definition(write):
    with pytest.raises(WordkinError, match="which column holds the definitions"):
        read_dictionary([write("word,number,zabic\nzut,p,lake\n")], ReadOptions())
