"""All headwords here are toy strings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordkin import Project, WordkinError

WORDS = """headword,definition
toy-bag,sleeping bag
toy-late,s/he sleeps late
toy-sleep,s/he sleeps
toy-aside,aside [see other-word]
toy-see,s/he sees s.o.
toy-five,a branch
toy-five,an arm
toy-five,a creek
toy-five,a handle
toy-five,the antler of a young moose
toy-owl,owl
toy-kettle,kettle
toy-tie,He/she ties him/her/it up with a rope
toy-bare,
toy-we,[first person plural]; we; 1PL
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("project"))
    (project.folder / "words.csv").write_text(WORDS, "utf-8")
    project.import_files(project.folder / "words.csv")
    return project


@pytest.mark.parametrize(
    ("query", "headword"),
    [
        ("sleep", "toy-sleep"),
        ("sleeps", "toy-sleep"),
        ("slept", "toy-sleep"),
        ("I sleep", "toy-sleep"),
        ("How do you say I slept?", "toy-sleep"),
        ("sleeping bag", "toy-bag"),
        ("see", "toy-see"),
        ("to bind someone with a rope", "toy-tie"),
        ("a nocturnal bird of prey with big eyes", "toy-owl"),
        ("how do you say kettle in Cree?", "toy-kettle"),
        ("owl in Mi'kmaq", "toy-owl"),
        ("we", "toy-we"),
        ("ketle", "toy-kettle"),
        ("kett", "toy-kettle"),
    ],
)
def test_first_hit(project, query, headword):
    results = project.search(query)
    assert (results.hits[0].headword, results.close) == (headword, True)


def test_the_sense_that_matched_is_shown_and_the_entry_comes_once(project):
    hits = project.search("young moose antler", limit=100).hits
    assert (hits[0].definition, hits[0].match) == ("the antler of a young moose", "keyword")
    assert [hit.headword for hit in hits].count("toy-five") == 1


@pytest.mark.parametrize("query", ["zzqxv", "ᓇᓄᖅ", "xkcd vbnvbn", "", "  ", "?!"])
def test_nonsense_gets_no_match(project, query):
    results = project.search(query)
    assert (results.hits, results.close, results.caveat) == ([], False, "No match.")


def test_the_nearest_entries_are_marked_when_nothing_is_close(project):
    results = project.search("income tax")
    assert results.hits
    assert results.caveat.startswith("Nothing is close")


@pytest.mark.parametrize(
    "query", ['"', "a AND", "*", "%", "NEAR(", "<script>", "'; --", "\udcff", "J\u030c"]
)
def test_syntax_is_only_text(project, query):
    assert project.search(query).query == query
    assert project.search(f"kettle {query}").hits[0].headword == "toy-kettle"


@given(st.lists(st.text(max_size=6) | st.sampled_from(["sleep", "toy", "(", "s/he", "İ", "_"])))
def test_any_query_gives_ordered_hits(project, pieces):
    scores = [hit.score for hit in project.search(" ".join(pieces)).hits]
    assert scores == sorted(scores, reverse=True)
    assert all(0 <= score <= 1 for score in scores)


def test_an_overlong_query_is_refused(project):
    with pytest.raises(WordkinError, match="at most 1,000"):
        project.search("sleep " * 200)


def test_related_words(project):
    sleep = project.search("toy-sleep").hits[0].entry_id
    related = [hit.headword for hit in project.related(sleep, 5)]
    assert related[0] == "toy-late"
    assert not {"toy-sleep", "toy-kettle"} & set(related)


def test_an_example_tells_senses_with_one_definition_apart(make_project):
    project = make_project(
        "headword,definition,example,example translation\n"
        "toy-a,he carries it,toy one,He carries the baby.\n"
        "toy-b,he carries it,toy two,He carries the firewood.\n"
    )
    assert project.search("carry firewood").hits[0].headword == "toy-b"
    assert project.search("carry an infant").hits[0].headword == "toy-a"


def test_the_querys_phrasing_chooses_between_a_verb_and_a_noun(make_project):
    project = make_project("headword,definition\ntoy-noun,paddle\ntoy-verb,he paddles\n")
    assert project.search("to paddle").hits[0].headword == "toy-verb"
    assert project.search("a paddle").hits[0].headword == "toy-noun"


def test_a_word_list_with_no_definitions(make_project):
    project = make_project("headword,definition\nzaba,\n")
    assert [hit.definition for hit in project.search("zaba").hits] == [""]
    assert not project.search("dog").hits


@pytest.mark.parametrize("content", [None, b"", b"not an index"])
def test_a_lost_or_damaged_index_is_made_again(make_project, content):
    project = make_project(WORDS)
    index = project.folder / "search.index"
    index.unlink() if content is None else index.write_bytes(content)
    assert project.search("owl").hits[0].headword == "toy-owl"


def test_french_is_searched_with_its_own_stems_and_a_multilingual_encoder(make_project):
    words = "mot,définition\ntoy1,élève\ntoy2,les chevaux\ntoy3,pluie\ntoy4,manger du riz\n"
    project = make_project(words, definition_language="fr")
    queries = ["eleve", "cheval", "l'eau qui tombe du ciel", "il mangeait"]
    firsts = [project.search(query).hits[0] for query in queries]
    assert [hit.headword for hit in firsts] == ["toy1", "toy2", "toy3", "toy4"]
    assert firsts[1].match == "keyword"
