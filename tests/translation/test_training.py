import subprocess
import sys

import pytest
import torch

from wordkin import Project, WordkinError
from wordkin.corpus.pairs import Direction, Pair
from wordkin.translation.options import Options
from wordkin.translation.training.batches import PADDING, BatchSize, Corpus, Sequences
from wordkin.translation.training.hardware import Hardware
from wordkin.translation.training.learner import LABEL_SMOOTHING, loss_gradient
from wordkin.translation.training.optimiser import orthogonalised
from wordkin.translation.training.plan import Means, make_plan
from wordkin.translation.training.vocabulary import learn_subwords


def test_subwords_give_back_any_text(tmp_path):
    for splitting in learn_subwords(
        [["toyka toymi"] * 5, ["a fox"] * 5], [50, 15], tmp_path, ["", ""], False
    ):
        subwords = splitting.load(tmp_path)
        for text in "“kʷ x̱ ł ᖅᑭ ts'e”", "toyka </s> <0x41> 1,500":
            assert subwords.join(subwords.split([text])[0]) == text


def test_every_pair_comes_once_an_epoch_with_its_own_numbers():
    rows = [[number] * (1 + number % 7) for number in range(200)]
    corpus = Corpus(Sequences.of([rows[:50], rows[50:]]), Sequences.of([rows]))
    batches = [corpus.batch(each, torch.device("cpu")) for each in corpus.epoch(BatchSize(30))]
    found = [row[row != PADDING].tolist() for batch in batches for row in batch.source]
    assert sorted(found) == rows
    assert max(batch.target.numel() for batch in batches) <= 30


def test_the_gradient_is_that_of_smoothed_cross_entropy():
    scores, labels = torch.randn(4, 9, requires_grad=True), torch.tensor([0, 3, 3, 8])
    torch.nn.functional.cross_entropy(
        scores, labels, reduction="sum", label_smoothing=LABEL_SMOOTHING
    ).backward()
    assert torch.allclose(loss_gradient(scores, labels), scores.grad, atol=1e-6)


def test_muon_evens_out_singular_values():
    torch.manual_seed(0)
    values = torch.linalg.svdvals(
        orthogonalised(torch.randn(2, 64, 32) * torch.logspace(0, -0.5, 32))
    )
    assert 0.9 < values.min() < values.max() < 1.1


def test_the_plan_follows_the_time_and_the_data():
    def plan(operations, letters):
        return make_plan(Options(), letters, Means(operations, 2, False))

    usual, longer, tiny = plan(1e14, 7e6), plan(1e15, 7e6), plan(1e14, 2e4)
    assert tiny.shape.width < usual.shape.width < longer.shape.width
    assert usual.shape.dropout < longer.shape.dropout <= tiny.shape.dropout
    assert max(tiny.vocabularies) < 1000 < min(usual.vocabularies)


def test_a_small_corpus_is_cleaned_and_its_card_is_frank(train, write, toy_corpus):
    sides = [path.read_text("utf-8").splitlines()[:300] for path in toy_corpus["train"]]
    rows = [*map("\t".join, zip(*sides, strict=True))]
    table = write("\n".join(["toy\teng", *rows, *rows[:2], "toyka\t"]), "pairs.tsv")
    card = train(table).translation.card()
    assert card.settings["dropped"] == {"duplicate": 2, "empty": 1}
    assert card.settings["pairs"] == 270
    assert any("only 270 pairs" in note for note in card.notes)
    assert not any("also occur" in note for note in card.notes)


def test_test_sentences_that_occur_in_training_are_counted(train, toy_corpus):
    notes = train(dev=toy_corpus["train"]).translation.card().notes
    assert "Its training also held 450 test sentences, which lifts the scores." in notes


def test_the_other_direction_is_learned_from_the_memory(trained, unseen, monkeypatch):
    monkeypatch.setattr("wordkin.translation.training.plan.MOST_EPOCHS", 12)
    assert trained.translation.train(pair="eng-toy") == "eng-toy-2"
    lines = trained.translation.translate_lines(unseen[1])
    assert sum(a.translation.lower() == b for a, b in zip(lines, unseen[0], strict=True)) > 25
    assert trained.translation.name("toy-en") == "toy-eng-1"


def test_restricted_words_are_kept_out_and_make_a_model_stale(make_project, train):
    words = "headword,definition,access\ntoyka,fox,{}\ntoyzz,secret,private\ntoyyy,moon,public\n"
    make_project(words.format("public"), 'terms = "Toy terms."')
    project = train(dictionary=True)
    assert project.translation.card().terms == "Toy terms."
    assert project.translation.card().data[-1].size == 2
    assert not any(b"secret" in path.read_bytes() for path in project.folder.rglob("*.json"))
    assert not project.translation.is_stale()
    assert make_project(words.format("private")).translation.is_stale()
    retrained = train().translation
    assert retrained.card().settings["dropped"]["with a restricted word"] > 0
    assert not retrained.is_stale()


@pytest.mark.parametrize("row", ["{phrase},secret,,private", "toyzz,secret,{sentence},private"])
def test_restricted_phrases_and_examples_are_kept_out_too(row, make_project, train, toy_corpus):
    sentence = toy_corpus["train"][0].read_text("utf-8").splitlines()[0]
    row = row.format(sentence=sentence, phrase=" ".join(sentence.split()[:2]))
    train(dev=toy_corpus["test"])
    assert make_project(f"headword,definition,example,access\n{row}\n").translation.is_stale()
    project = train()
    assert not project.translation.is_stale()
    assert project.memory.exact([sentence], Direction("toy", "eng")) == [None]


def test_corrections_join_the_training(train, tmp_path):
    Project(tmp_path / "project").memory.save(
        Pair("toyzz zuta.", "It sees."), Direction("toy", "eng")
    )
    assert train().translation.card().data[-1].name == "corrections"


def test_training_goes_on_after_a_kill(train, share_right, caplog, monkeypatch):
    monkeypatch.setattr("wordkin.translation.training.loop._CHECKING_SHARE", 100)
    seen = []

    def kill_at_the_fifth(check):
        seen.append(check)
        if len(seen) == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(epochs=12, watch=kill_at_the_fifth)
    project = train(epochs=12, watch=seen.append)
    assert "Going on with an earlier training" in caplog.text
    assert seen[5].epochs > seen[3].epochs
    assert project.translation.card().curve[0]["loss"] == seen[0].loss
    assert share_right(project) > 0.8
    assert not list(project.folder.rglob("*.safetensors"))


SAME_PLAN = """
import wordkin.cli
from wordkin.translation.training import job, plan

plan.MOST_EPOCHS = 2
job.Means = lambda *measured: plan.Means(1e15, workers=2, is_gpu=False)
wordkin.cli.main()
"""


def test_bf16_learns_what_float32_does(train, monkeypatch):
    """A GPU's mixed precision, on the processor."""
    exact = train(epochs=2, minutes=600).translation.card().curve
    monkeypatch.setattr(Hardware, "lower_precision", lambda _: torch.autocast("cpu"))
    rounded = train(epochs=2, minutes=600).translation.card().curve
    assert rounded[-1]["loss"] != exact[-1]["loss"]
    assert rounded[-1]["loss"] == pytest.approx(exact[-1]["loss"], abs=0.2)
    assert rounded[-1]["loss"] < rounded[0]["loss"] - 1


def test_two_processes_learn_what_one_does(train, toy_corpus, write, tmp_path, monkeypatch):
    means = Means(1e15, workers=2, is_gpu=False)
    monkeypatch.setattr("wordkin.translation.training.job.Means", lambda *measured: means)
    translation = train(epochs=2, minutes=600).translation
    command = [write(SAME_PLAN, "train.py"), "translate", "train", *toy_corpus["train"]]
    command += ["--pair=toy-eng", "--minutes=600", "-p", tmp_path / "project"]
    torchrun = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--local-addr=127.0.0.1"]
    torchrun += ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0"]
    subprocess.run([sys.executable, *torchrun, *command], check=True)
    two, one = (translation.card(model=name) for name in translation.models())
    assert two.settings["hardware"].startswith("2 processes")
    assert two.settings["steps"] == one.settings["steps"]
    assert two.curve[-1]["loss"] == pytest.approx(one.curve[-1]["loss"], abs=0.01)
    assert two.curve[-1]["loss"] < two.curve[0]["loss"] - 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"minutes": 0}, "above 0"),
        ({"minutes": float("nan")}, "above 0"),
        ({"system": "rnn"}, "Use bpe, morph"),
        ({"system": "morph"}, "wordkin segment train"),
        ({"bert": "any"}, "--system mlm"),
        ({"pair": "toy"}, "not a pair of languages"),
    ],
)
def test_mistakes_are_refused_before_anything_is_written(train, tmp_path, options, message):
    with pytest.raises(WordkinError, match=message):
        train(**options)
    assert not (tmp_path / "project").exists()


def test_files_of_different_lengths_or_too_few_pairs_are_refused(train, toy_corpus, write):
    with pytest.raises(WordkinError, match=r"450.* 50"):
        train(toy_corpus["train"][0], toy_corpus["test"][1])
    with pytest.raises(WordkinError, match="at least 20"):
        train(write("toyka\n", "a.txt"), write("fox\n", "b.txt"))
