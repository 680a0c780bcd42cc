"""The headwords here are toy."""

import csv

import pytest
from lxml import etree

from wordkin import Project, WordkinError
from wordkin.lexicon.entries import Place
from wordkin.review.decisions import Kind

HEADER = "headword,definition,word_class,topics,access\n"
WORDS = HEADER + "tawak,a small canoe,,,\ntawak,a soup ladle,,,\nmito,she sings,V,,\n"
LIFT = """<lift version="0.13">
<entry id="a" dateModified="2001-01-01T00:00:00Z">
<lexical-unit><form lang="qaa"><text>tawak</text></form></lexical-unit>
<sense id="a1"><gloss lang="en"><text>canoe</text></gloss></sense></entry>
<entry id="b" dateModified="2001-01-01T00:00:00Z">
<lexical-unit><form lang="qaa"><text>mito</text></form></lexical-unit>
<sense id="b1"><gloss lang="en"><text>sing</text></gloss></sense></entry>
</lift>"""


@pytest.fixture(autouse=True)
def _no_wordnet(monkeypatch):
    """It plays no part here, and reading it is most of a toy import's time."""
    monkeypatch.setattr("wordkin.search.indexer.find_wordnet", lambda: None)


def labels(project):
    entries = project.entries(include_restricted=True).values()
    return {s.definition: (s.word_class, *s.topics) for e in entries for s in e.senses}


def propose(project, kind, *values, place=(1, 1)):
    return project.review.propose(kind, [(Place(*place), value, 0.9) for value in values])


@pytest.fixture
def project(make_project):
    """With suggestions for the ladle: 1 is the class N, and 2 and 3 are topics."""
    project = make_project(WORDS, 'terms = "School use only."')
    propose(project, Kind.CLASS, "N")
    propose(project, Kind.TOPIC, "kitchen", "=tools")
    return project


def test_only_what_is_accepted_is_exported_and_it_is_marked(project, tmp_path):
    project.review.accept(2)
    project.review.reject(3)
    project.export(tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        canoe, ladle, _ = csv.DictReader(file)
    assert (ladle.get("word_class"), ladle["topics"], canoe["topics"]) == ("", "kitchen", "")
    assert ladle["machine-suggested"].startswith("kitchen (accepted 2")
    assert [each.id for each in project.review.suggestions()] == [1]


def test_an_acceptance_can_be_taken_back(project):
    project.review.accept(1)
    assert project.entry(1).senses[1].word_class == "N"
    assert project.search("ladle").hits[0].word_class == "N"
    project.review.reject(1)
    assert labels(project)["a soup ladle"] == ("",)


@pytest.mark.parametrize(
    ("rows", "taker"),
    [
        ("tawaak,a small canoe,,,\ntawaak,a soup ladle,,,", "a soup ladle"),
        ("tawak,a soup ladle,,,\ntawak,a small canoe,,,", "a soup ladle"),
        ("tawak,a small canoe,,,\ntawak,dipper,,,", "dipper"),
        ("tawak,paddle,,,\ntawak,a small canoe,,,\ntawak,soup ladles,,,", "soup ladles"),
        ("tawak,a small canoe,V,,\ntawak,a soup ladle,,,", "a soup ladle"),
        ("tawak,a small canoe,,,\ntawaak,a soup ladle,,,", "a soup ladle"),
        ("tawak,a small canoe,V,,\ntawak,a big soup ladle,,,", "a big soup ladle"),
        ("tawak,a small canoe,,,\nzuzu,a soup ladle,,,", None),
        ("tawak,a small canoe,,,", None),
        ("tawak,paddle,,,\ntawak,a small canoe,,,", None),
    ],
)
def test_a_decision_follows_its_sense_and_no_other(project, make_project, rows, taker):
    project.review.accept(1, 2)
    make_project(f"{HEADER}mito,she sings,V,,\n{rows}")
    taken = {text: own for text, own in labels(project).items() if own not in [("",), ("V",)]}
    assert taken == ({taker: ("N", "kitchen")} if taker else {})


def test_the_file_wins_where_it_now_says_otherwise(project, make_project, caplog):
    project.review.accept(1, 2)
    make_project(WORDS.replace("ladle,,", "ladle,,carving"))
    assert labels(project)["a soup ladle"] == ("N", "carving")
    assert project.review.suggestions() == []
    make_project(WORDS.replace("ladle,,", "ladle,ADJ,"))
    assert labels(project)["a soup ladle"] == ("ADJ", "kitchen")
    project.review.accept(1)
    assert "no effect" in caplog.text


def test_importing_an_export_changes_nothing(project, tmp_path):
    project.review.accept(1, 2)
    before = project.entries()
    project.export(tmp_path / "out.xlsx")
    project.import_files(tmp_path / "out.xlsx")
    assert project.entries() == before


def test_a_sense_that_becomes_restricted_leaves_the_lists(project, make_project, tmp_path):
    make_project(WORDS.replace("ladle,,,", "ladle,,,restricted"))
    for _ in range(2):  # an empty sheet does not hold on to its name
        assert project.review.write_sheet(tmp_path / "sheet.csv") == 0
    assert "ladle" not in (tmp_path / "sheet.csv").read_text("utf-8")


def test_a_homograph_with_the_same_definition_is_left_alone(make_project):
    project = make_project(HEADER + "tawak,drum,NA,,\ntawak,drum,NI,,")
    project.review.accept(*propose(project, Kind.TOPIC, "music", place=(1, 0)))
    assert [project.entry(key).senses[0].topics for key in (1, 2)] == [("music",), ()]


def test_a_second_class_takes_the_place_of_the_first(project):
    project.review.accept(1, *propose(project, Kind.CLASS, "V"))
    assert [each.suggestion for each in project.review.suggestions("accepted")] == ["V"]


def test_a_sheet_about_other_words_is_refused(project, write):
    sheet = write("id,headword,definition,machine_suggestion,decision\n1,zuzu,rope,N,yes", "s.csv")
    with pytest.raises(WordkinError, match="for that word"):
        project.review.read_sheet(sheet)


def test_a_word_list_replaces_only_another(project, tmp_path):
    words = project.topics.word_list("canoe")
    for _ in range(2):
        words.write(tmp_path / "list.csv")
    with pytest.raises(WordkinError, match="is no word list"):
        words.write(tmp_path / "words.csv")
    assert (tmp_path / "words.csv").read_text("utf-8") == WORDS


def test_ids_outlast_a_new_run(project):
    assert propose(project, Kind.TOPIC, "food", "kitchen") == [4, 2]
    assert [each.id for each in project.review.suggestions()] == [1, 2, 4]
    project.review.accept(3)
    assert labels(project)["a soup ladle"] == ("", "=tools")
    with pytest.raises(WordkinError, match="no suggestion 9"):
        project.review.accept(1, 9)
    assert labels(project)["a soup ladle"] == ("", "=tools")


def test_lift_gets_the_class_the_domain_and_a_new_date(tmp_path, write):
    project = Project(tmp_path / "project")
    project.import_files(write(LIFT, "in.lift"))
    project.review.accept(*propose(project, Kind.CLASS, "Noun", place=(1, 0)))
    project.review.accept(*propose(project, Kind.TOPIC, "7.2.4.2.1 Boat", place=(1, 0)))
    project.export(tmp_path / "out.lift")
    changed, same = etree.parse(tmp_path / "out.lift").findall("entry")
    assert changed.xpath("sense[@id='a1']/grammatical-info/@value") == ["Noun"]
    assert changed.xpath("sense/trait[@name='semantic-domain-ddp4']/@value") == ["7.2.4.2.1 Boat"]
    assert changed.get("dateModified") > same.get("dateModified") == "2001-01-01T00:00:00Z"


def filled(project, path, *decisions, separator=",", edit=str):
    project.review.write_sheet(path)
    with path.open(encoding="utf-8-sig") as file:
        header, *rows = csv.reader(file)
    for row, decision in zip(rows, decisions, strict=True):
        row[header.index("decision")] = decision
    with path.open("w", encoding="utf-8", newline="") as file:
        lines = [["Our sheet"], [], [name.upper() for name in header], *reversed(rows)]
        csv.writer(file, delimiter=separator).writerows(map(edit, line) for line in lines)
    return path


def test_a_sheet_comes_back_as_people_save_it(project, tmp_path):
    sheet = filled(project, tmp_path / "sheet.csv", "", "No", " YES", separator=";")
    assert all(each in sheet.read_text("utf-8") for each in ("School use only.", "'=tools"))
    decided = project.review.read_sheet(sheet)
    assert (decided.accepted, decided.rejected) == (1, 1)
    assert labels(project)["a soup ladle"] == ("", "=tools")
    with pytest.raises(WordkinError, match="there already"):
        project.review.write_sheet(sheet)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("no", "maybe", "row 5: the decision 'maybe'"),
        ("no", "yes?", "not clear"),
        ("kitchen", "garden", "no suggestion 2 of 'garden'"),
        ("2", "two", "not a suggestion's id"),
        ("2", "1", "disagree"),
        ("DECISION", "x", "lacks the columns"),
    ],
)
def test_an_unclear_sheet_changes_nothing(project, tmp_path, old, new, told):
    sheet = filled(
        project, tmp_path / "s.csv", "yes", "no", "", edit=lambda cell: new if cell == old else cell
    )
    with pytest.raises(WordkinError, match=told):
        project.review.read_sheet(sheet)
    assert len(project.review.suggestions()) == 3
