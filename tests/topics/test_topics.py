"""The headwords here are toy."""

import pytest

from wordkin import WordkinError
from wordkin.formats.rows import read_sheets
from wordkin.lexicon.entries import SAMPLE_LABEL
from wordkin.topics import likeness

TOPICS = {
    "animals": ["moose", "bear", "beaver", "fox", "rabbit", "wolf", "deer", "otter"],
    "weather": ["rain", "snow", "fog", "thunder", "wind", "hail", "storm", "drizzle"],
    "kin": ["mother", "father", "aunt", "uncle", "sister", "brother", "cousin", "niece"],
}
HEADER = "headword,definition,topics,access"


def toy(*more, labelled=True):
    pairs = [(word, topic * labelled) for topic, words in TOPICS.items() for word in words]
    rows = [f"{chr(97 + at)}o,{word},{topic}," for at, (word, topic) in enumerate(pairs)]
    return "\n".join([HEADER, *rows, *more])


def best(senses):
    return {each.definition: each.suggestions[0].topic for each in senses}


def test_the_dictionarys_own_topics_are_extended(make_project):
    found = make_project(toy("za,lynx,,", "zi,grandmother,,", "zu,blizzard,,")).topics.suggest()
    assert best(found) == {"lynx": "animals", "grandmother": "kin", "blizzard": "weather"}
    for sense in found:
        first, second, third = (each.confidence for each in sense.suggestions)
        assert 1 > first > second >= third > 0


def test_a_large_dictionary_is_compared_by_neighbourhood(make_project, monkeypatch):
    senses = make_project(toy()).senses()
    exact = likeness.nearest_links(senses, 3)
    monkeypatch.setattr(likeness, "MOST_RIVALS", 14)
    links = likeness.nearest_links(senses, 3)
    assert not links.diagonal().any()
    assert links.multiply(exact).nnz >= 0.9 * exact.nnz


def test_nothing_is_suggested_when_every_sense_has_a_topic(make_project, write):
    project = make_project(toy())
    assert project.topics.suggest() == []
    assert project.topics.suggest(write("Sky\nSea", "list.txt")) == []


def test_a_dictionary_without_topics_is_mapped_to_a_list(make_project, write):
    project = make_project(toy(labelled=False))
    with pytest.raises(WordkinError, match="--list FILE"):
        project.topics.suggest()
    found = best(project.topics.suggest(write("Animals\nWeather\nFamily\n", "list.txt")))
    assert len(found) == 24
    assert (found["moose"], found["hail"], found["aunt"]) == ("Animals", "Weather", "Family")


def test_a_lists_example_words_count(make_project, write):
    listing = write("topic,examples\nUnit 1,cloud; sleet\nUnit 2,lynx; elk\n", "list.csv")
    found = best(make_project(toy(labelled=False)).topics.suggest(listing))
    assert (found["snow"], found["deer"]) == ("Unit 1", "Unit 2")


def test_a_rejected_topic_is_not_suggested_again(make_project):
    project = make_project(toy("za,lynx,,"))
    project.review.reject(project.topics.suggest()[0].suggestions[0].id)
    assert {each.topic for each in project.topics.suggest()[0].suggestions} == {"kin", "weather"}


@pytest.mark.parametrize("count", [None, 3])
def test_clusters_find_the_groups_and_are_named_from_their_words(make_project, count):
    groups = make_project(toy(labelled=False)).topics.cluster(count)
    members = [{word.definition for word in group.words} for group in groups]
    assert sorted(map(sorted, members)) == sorted(map(sorted, TOPICS.values()))
    assert all(set(g.name.split(", ")) <= words for g, words in zip(groups, members, strict=True))


def test_impossible_groupings_are_explained(make_project):
    with pytest.raises(WordkinError, match="between 1 and 24"):
        make_project(toy()).topics.cluster(25)
    with pytest.raises(WordkinError, match="there are 1"):
        make_project(f"{HEADER}\nta,dog,,").topics.cluster()


def test_a_word_list_takes_the_dictionarys_topic_before_any_guess(make_project):
    found = make_project(toy("za,lynx,,", "zi,sun,1.1 Sky,")).topics
    animals = found.word_list("Animals")
    assert [word.definition for word in animals.words] == TOPICS["animals"]
    assert (animals.origin, animals.note) == ("dictionary", "")
    assert found.word_list("1.1").words == found.word_list("sky").words != []


def test_a_word_list_from_a_description_is_marked_and_may_be_empty(make_project):
    topics = make_project(toy(labelled=False)).topics
    found = topics.word_list("members of a family", limit=5)
    assert len(found.words) == 5
    assert {word.definition for word in found.words} <= set(TOPICS["kin"])
    assert "A machine chose" in found.note
    assert topics.word_list("zzqxv").words == []


def test_restricted_words_and_their_topics_reach_nothing(make_project):
    topics = make_project(toy("secret,caribou,animals; taboo,restricted", "za,elk,,")).topics
    lists = [topics.word_list(topic).words for topic in ("animals", "taboo", "wild caribou")]
    shown = repr([topics.suggest(), topics.cluster(), lists])
    assert "elk" in shown
    assert not any(word in shown for word in ("secret", "caribou", "taboo"))


def test_a_written_list_keeps_text_as_text_and_carries_its_terms(make_project, tmp_path):
    project = make_project(toy("=ka,<b>lynx</b>,animals,"), f'terms = "{SAMPLE_LABEL}"')
    found = project.topics.word_list("animals")
    for name in "list.html", "list.csv", "list.xlsx":
        found.write(tmp_path / name)
    page, table = ((tmp_path / name).read_text("utf-8") for name in ("list.html", "list.csv"))
    assert "&lt;b&gt;lynx" in page
    assert "'=ka" in table
    cells = [cell for row in read_sheets(tmp_path / "list.xlsx")[0].rows for cell in row.cells]
    assert "=ka" in cells
    assert all(SAMPLE_LABEL in each for each in (page, table, cells))
    with pytest.raises(WordkinError, match="html for a page"):
        found.write(tmp_path / "list.pdf")
