import pytest

from wordkin import WordkinError
from wordkin.formats.topic_lists import Topic, read_topics, read_word_topics

SEMDOM = """<LangProject><CmSemanticDomain>
<Abbreviation><AUni ws="en">4.1</AUni></Abbreviation>
<Name><AUni ws="fr">Pluie</AUni><AUni ws="en">Rain</AUni></Name>
<Questions><CmDomainQ><ExampleWords><AUni ws="en">mist, drop</AUni></ExampleWords></CmDomainQ>
</Questions><SubPossibilities><CmSemanticDomain>
<Abbreviation><AUni ws="en">4.10</AUni></Abbreviation><Name><AUni ws="en">Snow</AUni></Name>
</CmSemanticDomain></SubPossibilities></CmSemanticDomain></LangProject>"""
RANGES = """<lift-ranges><range id="grammatical-info"><range-element id="Noun"/></range>
<range id="semantic-domain-ddp4"><range-element id="4.1 Rain">
<description><form lang="en"><text>Use this domain for words related to mist. More.</text></form>
</description></range-element><range-element id="4.10 Snow"/></range></lift-ranges>"""


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.txt", "\ufeffFood, drink\r\n\r\n  Sky \r\nsky\r\n"),
        ("list.csv", '"Food, drink"\nSky\n'),
        ("list.csv", "Our topics;\n\nNotes;TOPIC\nx;Food, drink\n;Sky\n"),
    ],
)
def test_plain_names(write, name, text):
    assert [topic.label for topic in read_topics(write(text, name), "en")] == ["Food, drink", "Sky"]


def test_semdom_keeps_english_labels_and_matches_in_the_definitions_language(write):
    assert read_topics(write(SEMDOM, "SemDom.xml"), "fr") == [
        Topic("4.1 Rain", "Pluie", ("mist, drop",)),
        Topic("4.10 Snow", "Snow"),
    ]


def test_lift_ranges(write):
    rain, snow = read_topics(write(RANGES, "toy.lift-ranges"), "en")
    assert (rain, snow.number) == (Topic("4.1 Rain", "Rain", ("mist",)), "4.10")


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("list.txt", "Sky", "has 1 topic,"),
        ("list.xml", "<other/>", "has 0 topics"),
        ("list.xml", "<broken", "cannot be read as XML"),
        ("list.csv", "a,b\nc,d", "row 1: which cell is the topic"),
    ],
)
def test_unusable_lists_are_explained(write, name, text, told):
    with pytest.raises(WordkinError, match=told):
        read_topics(write(text, name), "en")


def test_words_with_their_topics(write):
    pairs = read_word_topics(write("Category,Word\nsky; sea,toya\n,toyb\n"))
    assert pairs == [("toya", "sky"), ("toya", "sea")]
    with pytest.raises(WordkinError, match="Head its columns"):
        read_word_topics(write("toya,sky\n"))


def test_the_real_lists_agree(data):
    domains = read_topics(data / "reference/semantic-domains/SemDom.xml", "en")
    ranges = read_topics(data / "dictionaries/lift/Lotud.lift-ranges", "en")
    assert len(domains) == 1792
    assert {each.number for each in domains} <= {each.number for each in ranges}
