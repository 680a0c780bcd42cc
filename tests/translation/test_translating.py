import json
import subprocess
import sys

import pytest

from wordkin import WordkinError
from wordkin.corpus.pairs import Direction, Pair
from wordkin.evaluation.translator import evaluate_translator

TOY_ENG = Direction("toy", "eng")


def translate(project, *lines, **options):
    return list(project.translation.translate_lines(lines, **options))


def test_the_toy_grammar_is_learned(trained, share_right):
    assert share_right(trained) > 0.9


def test_a_draft_is_marked_and_has_sentence_case(trained, unseen):
    (line,) = translate(trained, unseen[0][0].upper(), matches=2)
    assert (line.translation, line.origin) == (unseen[1][0].capitalize(), "machine")
    assert 0.5 < line.confidence < 1
    assert len(line.matches) == 2


def test_a_persons_translation_comes_first(trained, unseen):
    trained.memory.save(Pair(unseen[0][0], "Corrected."), TOY_ENG)
    alone, mixed = translate(trained, unseen[0][0], f"{unseen[0][0]} {unseen[0][1]}")
    assert (alone.translation, alone.origin, alone.confidence) == ("Corrected.", "memory", 1)
    assert (mixed.translation, mixed.origin) == (
        f"Corrected. {unseen[1][1].capitalize()}",
        "machine",
    )
    assert translate(trained, unseen[0][0], memory=False)[0].origin == "machine"


def test_where_peoples_translations_differ_the_model_chooses_and_says_so(trained, unseen):
    differing = [unseen[1][0], "The toy budget.", "The toy budgets."]
    trained.memory.add([Pair(unseen[0][0], each) for each in differing], TOY_ENG, "misaligned")
    (line,) = translate(trained, unseen[0][0])
    assert (line.translation, line.origin) == (unseen[1][0], "memory")
    assert line.confidence < 1
    assert "several different translations" in line.warnings[0]


def test_an_address_is_copied(trained, unseen):
    (line,) = translate(trained, f"{unseen[0][0]} toy@example.org")
    assert line.translation == f"{unseen[1][0].capitalize()} toy@example.org"


def test_a_file_is_overwritten_only_if_that_is_asked(trained, unseen, write):
    files = write(unseen[0][0], "letter.txt"), write("Corrected.", "draft.txt")
    with pytest.raises(WordkinError, match="exists already"):
        trained.translation.translate_document(*files)
    assert files[1].read_text("utf-8") == "Corrected."
    trained.translation.translate_document(*files, overwrite=True)
    assert files[1].read_text("utf-8") == unseen[1][0].capitalize()


def test_empty_lines_and_long_paragraphs_are_kept_whole(trained, unseen):
    empty, stars, paragraph, run_on = translate(
        trained, "", "* 12 *", " ".join(unseen[0] * 14), "toyka " * 2000
    )
    assert (empty.translation, stars.translation) == ("", "* 12 *")
    assert paragraph.translation.count(".") == len(unseen[0]) * 14
    assert run_on.translation.count(".") >= 30 or run_on.warnings


def test_a_table_of_contents_keeps_its_dots(trained, unseen):
    (line,) = translate(trained, f"{unseen[0][0][:-1]}........ 12")
    assert line.translation.endswith(" ........ 12")


def test_a_lost_number_or_name_is_flagged(trained):
    (line,) = translate(trained, "toyka Smith 42 toymimik zuta.")
    assert line.warnings == ("The number 42 is missing.", "The name Smith is missing.")


def test_evaluating_gives_the_same_translations_with_the_memory_off(trained, toy_corpus):
    report = evaluate_translator(trained.translation, toy_corpus["train"])
    sources = toy_corpus["train"][0].read_text("utf-8").splitlines()
    one_by_one = [translate(trained, each, memory=False)[0].translation for each in sources[:30]]
    assert report.translations[:30] == one_by_one
    assert report.seen_in_training == trained.translation.card().settings["pairs"]
    assert report.chrf.copying.high < 20 < 90 < report.chrf.model.low
    assert "case:lc" in report.bleu.signature


def test_two_models_are_compared(trained, train, toy_corpus):
    assert train().translation.models() == ["toy-eng-2", "toy-eng-1"]

    def compare(other):
        models = {"model": "toy-eng-1", "against": other}
        return evaluate_translator(
            trained.translation, toy_corpus["test"], **models
        ).bleu.comparison

    assert compare("toy-eng-2").p_value < 0.01 < compare("toy-eng-2").difference.low
    assert compare("toy-eng-1").p_value == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pair": "eng-toy"}, "no translator for eng-toy.* It has toy-eng-1"),
        ({"model": "../toy-eng-1"}, "no translator ../toy-eng-1"),
        ({"script": "syllabics"}, "no syllabics for eng"),
        ({"script": "runes"}, "Use roman or syllabics"),
    ],
)
def test_mistakes_are_explained(trained, options, message):
    with pytest.raises(WordkinError, match=message):
        translate(trained, "toyka", **options)


def test_a_damaged_model_says_what_to_do(trained):
    (weights,) = trained.folder.rglob("model.bin")
    weights.write_bytes(weights.read_bytes()[:1000])
    with pytest.raises(WordkinError, match="damaged or incomplete"):
        translate(trained, "toyka")


def test_running_loads_no_pytorch(trained):
    code = (
        "import sys, wordkin; "
        "list(wordkin.Project(sys.argv[1]).translation.translate_lines(['toyka'])); "
        "print('torch' in sys.modules)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", code, trained.folder], text=True)
        == "False\n"
    )


def test_the_command_goes_line_for_line(trained, unseen, toy_corpus, wordkin):
    known = toy_corpus["train"][0].read_text("utf-8").splitlines()[0]
    text = f"{unseen[0][0]}\n\n{known}\ntoyka 42\n"
    plain = wordkin("translate", "run", "-p", "project", stdin=text)
    answers = wordkin("translate", "run", "-p", "project", "--json", stdin=text).stdout
    lines = [json.loads(line) for line in answers.splitlines()]
    assert plain.stdout.splitlines() == [line["translation"] for line in lines]
    assert [line["origin"] for line in lines] == ["machine", "machine", "memory", "machine"]
    assert set(lines[0]["matches"][0]) == {"source", "translation", "similarity"}
    assert "Check line 4: The number 42" in plain.stderr
    assert "Machine draft" in plain.stderr


def test_subtitles_keep_their_times(trained, unseen, wordkin, write):
    cue = "1\n00:00:01,000 --> 00:00:02,000\n{}\n"
    write(cue.format(unseen[0][0]), "film.srt")
    done = wordkin("translate", "run", "film.srt", "-p", "project")
    assert done.stdout == cue.format(unseen[1][0].capitalize())


def test_the_other_commands_report(trained, toy_corpus, wordkin):
    assert (
        "Copying the source"
        in wordkin("evaluate", "translator", *toy_corpus["test"], "-p", "project").stdout
    )
    assert "of next pieces right" in wordkin("translate", "card", "-p", "project").stdout
    assert "toy-eng-1" in wordkin("translate", "list", "-p", "project").stdout
    assert "wordkin translate train" in wordkin("translate", "run", status=1).stderr
