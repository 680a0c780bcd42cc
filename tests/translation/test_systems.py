"""Le and Sadat's four systems, their preset, and fine-tuning. The pretrained models are toys."""

import json
import re
import shutil
from statistics import fmean

import pytest
import sentencepiece
import transformers
from msgspec.structs import replace

from wordkin import Project, WordkinError
from wordkin.translation.training import plan

TINY = {"d_model": 32, "encoder_layers": 1, "decoder_layers": 1, "dropout": 0}
TINY |= {"encoder_attention_heads": 2, "decoder_attention_heads": 2}
TINY |= {"encoder_ffn_dim": 64, "decoder_ffn_dim": 64, "scale_embedding": True}


@pytest.fixture(scope="module")
def segmented(tmp_path_factory, toy_corpus):
    project = Project(tmp_path_factory.mktemp("segmented"))
    project.segmentation.train(text=[toy_corpus["train"][0]])
    return project.folder


@pytest.fixture
def fast_fine_tuning(monkeypatch):
    """The toy models start out knowing nothing, and are too small to bear rounding."""
    transformers.set_seed(0)
    monkeypatch.setattr("wordkin.translation.training.job.NUMBERS", "float32")
    monkeypatch.setattr("wordkin.translation.training.optimiser.PRETRAINED_RATE", 0.01)


@pytest.mark.parametrize("system", ["morph", "morph-bpe", "mlm"])
def test_each_system_learns_the_toy_grammar(system, segmented, train, share_right, tmp_path):
    shutil.copytree(segmented, tmp_path / "project")
    project = train(system=system, epochs=14)
    shutil.rmtree(project.folder / "models" / "segmenter")  # the translator has its own copy
    assert share_right(project) > 0.5  # whole sentences, of which chance gets none
    assert project.translation.card().method == system


def test_morphs_are_joined_again_in_the_target(segmented, train, toy_corpus, unseen, tmp_path):
    shutil.copytree(segmented, tmp_path / "project")
    project = train(*reversed(toy_corpus["train"]), pair="eng-toy", system="morph", epochs=12)
    lines = project.translation.translate_lines(unseen[1])
    assert sum(a.translation.lower() == b for a, b in zip(lines, unseen[0], strict=True)) > 25


@pytest.mark.parametrize("system", ["bpe", "morph"])
def test_the_papers_preset_stops_when_the_loss_stalls(
    system, segmented, train, tmp_path, monkeypatch, unseen
):
    shutil.copytree(segmented, tmp_path / "project")
    small = replace(
        plan.PAPERS_PLAN,
        shape=plan.Shape(32, 2, 64, 1, 1, 0),
        rate=0.02,
        check_steps=15,
        patience=2,
    )
    monkeypatch.setattr(plan, "PAPERS_PLAN", small)
    translation = train(preset="paper", system=system).translation
    assert translation.card().settings["epochs"] < small.epochs
    assert translation.card().scores["chrf"] > 50
    (line,) = translation.translate_lines(unseen[0][:1])
    assert line.translation.startswith("The ")
    assert not {"@", " ."} & {line.translation[-2:], *line.translation}


def test_a_bert_is_the_encoder_for_english(train, toy_corpus, tmp_path, fast_fine_tuning):
    words = sorted(set(toy_corpus["train"][1].read_text("utf-8").replace(".", " .").split()))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    tokenizer = transformers.BertTokenizer({piece: at for at, piece in enumerate(pieces)})
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=48,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=64,
    )
    for part in tokenizer, transformers.BertModel(config):
        part.save_pretrained(tmp_path / "toy-bert")
    options = {"pair": "eng-toy", "system": "mlm", "bert": str(tmp_path / "toy-bert")}
    card = train(*reversed(toy_corpus["train"]), epochs=15, **options).translation.card()
    assert card.scores["chrf"] > 60
    assert card.method == "mlm from toy-bert"


def toy_subwords(toy_corpus, folder):
    """They lack the letter z, which fine-tuning has to add."""
    lines = [path.read_text("utf-8").replace("z", "").splitlines() for path in toy_corpus["train"]]
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines[0] + lines[1]),
        model_prefix=str(folder / "toy"),
        model_type="bpe",
        vocab_size=120,
        minloglevel=2,
    )
    processor = sentencepiece.SentencePieceProcessor(str(folder / "toy.model"))
    pieces = ["<s>", "<pad>", "</s>", "<unk>", *map(processor.id_to_piece, range(3, 120))]
    numbers = {piece: at for at, piece in enumerate(pieces)}
    (folder / "vocab.json").write_text(json.dumps(numbers), "utf-8")
    return str(folder / "toy.model"), str(folder / "vocab.json"), numbers


def toy_opus(subwords, vocabulary, numbers):
    marks = {"pad_token_id": 1, "decoder_start_token_id": 1, "eos_token_id": 2}
    config = transformers.MarianConfig(vocab_size=len(numbers), **marks, **TINY)
    return transformers.MarianTokenizer(subwords, subwords, vocabulary), transformers.MarianMTModel(
        config
    )


def toy_m2m(subwords, vocabulary, numbers):
    config = transformers.M2M100Config(vocab_size=len(numbers) + 108, **TINY)
    model = transformers.M2M100ForConditionalGeneration(config)
    return transformers.M2M100Tokenizer(vocabulary, subwords), model


def toy_nllb(subwords, vocabulary, numbers):
    cuts = ((piece[:at], piece[at:]) for piece in numbers for at in range(1, len(piece)))
    merges = [cut for cut in cuts if set(cut) <= set(numbers)]
    tokenizer = transformers.NllbTokenizer(numbers, merges)
    config = transformers.M2M100Config(vocab_size=len(tokenizer), **TINY)
    return tokenizer, transformers.M2M100ForConditionalGeneration(config)


@pytest.mark.parametrize("make", [toy_opus, toy_m2m, toy_nllb])
def test_a_pretrained_translator_is_fine_tuned(
    make, train, toy_corpus, tmp_path, unseen, fast_fine_tuning
):
    for part in make(*toy_subwords(toy_corpus, tmp_path)):
        part.save_pretrained(tmp_path / "toy-model")
    options = {"pair": "eng-toy", "pretrained": str(tmp_path / "toy-model")}
    files, dev = toy_corpus["train"][::-1], toy_corpus["test"][::-1]
    translation = train(*files, dev=dev, epochs=8, **options).translation
    best = max(reversed(translation.card().curve), key=lambda check: check["accuracy"])
    assert best["accuracy"] > 0.6
    assert exported_loss(translation.translator(), *unseen[::-1]) == pytest.approx(
        best["loss"], abs=0.02
    )
    (line,) = translation.translate_lines(unseen[1][:1])
    assert re.fullmatch(r"toy[\w ]+ zu\w+\.", line.translation)


def exported_loss(translator, sources, targets):
    """It is PyTorch's only if the weights, the pieces and the tags all came through."""
    source, target = translator.manifest.source.splitting, translator.manifest.target.splitting
    results = translator._network.score_batch(
        [[*source.before, *each, *source.after] for each in translator._source.split(sources)],
        [[*target.before, *each] for each in translator._target.split(targets)],
    )
    return -fmean(score for result in results for score in result.log_probs)


def test_another_kind_of_model_is_refused(train, tmp_path):
    transformers.GPT2Config().save_pretrained(tmp_path / "other")
    with pytest.raises(WordkinError, match=r"is a gpt2 model\. Choose NLLB"):
        train(pretrained=str(tmp_path / "other"))
