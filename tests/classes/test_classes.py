"""All words here are toy: nouns end in -ak, and verbs in -ito or -ume."""

import itertools

import pytest

from wordkin import WordkinError

STEMS = ["".join(letters) for letters in itertools.product("ptkmns", "aiu", "lw")]
THINGS = ["dog", "canoe", "river", "kettle", "moose", "snow", "knife", "berry", "drum"]
ACTS = ["runs", "sings", "paddles", "cooks", "hunts", "sews", "washes", "hides", "cuts"]


def toy(*more, nouns="N"):
    rows = ["headword,definition,word_class,access"]
    for stem, thing, act in zip(STEMS, THINGS * 4, ACTS * 4, strict=True):
        rows += [f"{stem}ak,{thing},{nouns},", f"{stem}ito,she {act},VI,"]
        rows.append(f"{stem}ume,she {act} it,VT,")
    return "\n".join([*rows, *more])


def test_every_sense_without_a_class_gets_one_of_the_dictionarys_own(make_project):
    project = make_project(toy("zolak,paddle,,", "zolito,she swims,,", "zolume,she lifts it,,"))
    found = project.classes.suggest()
    assert [(each.headword, each.suggestion) for each in found] == [
        ("zolak", "N"),
        ("zolito", "VI"),
        ("zolume", "VT"),
    ]
    assert all(0.8 < each.confidence < 1 for each in found)
    assert [word.word_class for word in found[1].similar] == ["VI"] * 3


def test_a_sense_with_no_definition_is_classed_by_its_form(make_project):
    project = make_project(toy().replace("access", "topics") + "\nzolume,,,toy")
    assert [each.suggestion for each in project.classes.suggest()] == ["VT"]


def test_the_audit_lists_a_planted_mistake_and_nothing_else(make_project):
    [wrong] = make_project(toy("zolume,she lifts it,N,")).classes.audit()
    assert (wrong.headword, wrong.word_class, wrong.suggestion) == ("zolume", "N", "VT")
    assert all(word.headword.endswith("ume") for word in wrong.similar)


def test_the_audit_is_unsure_of_a_class_that_it_has_not_learned(make_project):
    few = ["zolak,paddle,RARE,", "zemito,she swims,RARE,", "zikume,she lifts it,RARE,"]
    wrong, *others = make_project(toy("zanume,she ties it,N,", *few)).classes.audit()
    assert (wrong.headword, len(others)) == ("zanume", 3)
    assert wrong.confidence > 0.8
    assert all(each.confidence < 0.5 for each in others)


def test_tags_that_differ_only_in_case_are_one_class(make_project):
    project = make_project(toy("zolak,paddle,noun,", "zemak,axe,,", nouns="Noun"))
    assert project.classes.audit() == []
    assert [each.suggestion for each in project.classes.suggest()] == ["Noun"]


def test_restricted_words_are_neither_learned_from_nor_shown(make_project):
    hidden = [f"{stem}oq,she prays,RITUAL,restricted" for stem in STEMS]
    project = make_project(toy(*hidden, "zoloq,she prays,,", "zemoq,she fasts,,restricted"))
    [found] = project.classes.suggest()
    assert found.headword == "zoloq"
    assert "RITUAL" not in repr(found)


def test_a_rejected_class_gives_way_to_the_next_best(make_project):
    project = make_project(toy("zolak,paddle,,"))
    project.review.reject(project.classes.suggest()[0].id)
    [second] = project.classes.suggest()
    assert second.suggestion != "N"
    assert second.confidence < 0.2


@pytest.mark.parametrize("decide", ["accept", "reject"])
def test_the_audit_leaves_alone_what_a_person_has_settled(make_project, decide):
    project = make_project(toy("zolume,she lifts it,N,"))
    getattr(project.review, decide)(project.classes.audit()[0].id)
    assert project.classes.audit() == []


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        (["tak,dog,", "tito,she runs,"], "no word classes"),
        ([f"{stem}ak,dog,N" for stem in STEMS], r"only one class \(36 of N\)"),
        (["tak,dog,N", "tito,she runs,V", "mak,drum,"], "1 of N, 1 of V"),
    ],
)
def test_too_few_labels_are_explained(make_project, rows, told):
    project = make_project("\n".join(["headword,definition,word_class", *rows]))
    for command in project.classes.suggest, project.classes.audit:
        with pytest.raises(WordkinError, match=told):
            command()


def test_two_classes_are_enough(make_project):
    rows = [row for row in toy("zolak,paddle,,").splitlines() if ",VT," not in row]
    assert [each.suggestion for each in make_project("\n".join(rows)).classes.suggest()] == ["N"]
