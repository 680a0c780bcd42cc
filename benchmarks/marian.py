"""The peer for the translator's benchmarks: Marian, through its `pymarian` wheel.

Pre-norm layers learn best in the time, but Marian 1.12's own decoder turns such a model's output
into repeated words. So CTranslate2 runs the weights for the scores, and that decoder is only timed.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import ctranslate2
import numpy as np
import sentencepiece
import torch

from wordkin.corpus.cleaning import LEADER

# The best of those tried on a CPU: pre-norm layers, small batches and a short warm-up.
TRAINING = """--type transformer --tied-embeddings-all --transformer-ffn-activation relu
    --transformer-preprocess n --transformer-postprocess da --transformer-postprocess-top n
    --label-smoothing 0.1 --max-length 100 --mini-batch-words 700 --maxi-batch 200
    --cost-type ce-mean-words --optimizer-params 0.9 0.98 1e-9 --clip-norm 0 --learn-rate 0.0015
    --lr-warmup 300 --lr-decay-inv-sqrt 2500 --exponential-smoothing 0.005 --workspace 1500
    --seed 1 --shuffle-in-ram --no-reload --overwrite"""
SHAPE = {
    "dim-emb": 192,
    "transformer-heads": 3,
    "transformer-dim-ffn": 576,
    "enc-depth": 3,
    "dec-depth": 2,
}
DECODING = """--beam-size 4 --normalize 1 --mini-batch 16 --maxi-batch 200 --maxi-batch-sort src
    --quiet"""
# Faster than intgemm8 and float32, but it must be packed for the very processor that runs it.
NUMBERS = f"packed8{torch.backends.cpu.get_cpu_capability().lower()}"


def program():
    return shutil.which("pymarian") or sys.exit("Install the peer first: pip install pymarian")


def train(pairs, folder: Path, seconds, cores, shape=SHAPE, vocabulary=4000):
    """Marian saves its model when it is told to stop. Preparing its data is not charged to it."""
    pairs = [pair for pair in pairs if _is_sound(*pair)]
    for name, side in zip(("source", "target"), zip(*pairs, strict=True), strict=True):
        (folder / name).write_text("\n".join(side) + "\n", "utf-8")
    with (folder / "m.spm").open("wb") as model:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=(side for pair in pairs[::4] for side in pair),
            model_writer=model,
            vocab_size=vocabulary,
            model_type="bpe",
            character_coverage=1.0,
            minloglevel=2,
            bos_id=-1,
            eos_id=0,
            unk_id=1,
        )
    command = [program(), "train", *TRAINING.split(), "--cpu-threads", str(cores), "--quiet"]
    command += [word for name, size in shape.items() for word in (f"--{name}", str(size))]
    command += ["-m", "model.npz", "-t", "source", "target", "-v", "m.spm", "m.spm"]
    with subprocess.Popen(command, cwd=folder) as process:
        try:
            process.wait(seconds)
        except subprocess.TimeoutExpired:
            process.terminate()


def drafts(folder: Path, sources):
    subwords = sentencepiece.SentencePieceProcessor(str(folder / "m.spm"))
    weights = dict(np.load(folder / "model.npz"))
    # The converter allows one closing zero after the settings, and Marian pads with several.
    settings = weights["special:model.yml"].tobytes().rstrip(b"\0") + b"\0"
    np.savez(folder / "plain.npz", **weights | {"special:model.yml": np.frombuffer(settings, "i1")})
    vocabulary = folder / "vocabulary.yml"
    pieces = (
        json.dumps(subwords.id_to_piece(at), ensure_ascii=False) for at in range(len(subwords))
    )
    vocabulary.write_text("".join(f"{piece}: {at}\n" for at, piece in enumerate(pieces)), "utf-8")
    converter = ctranslate2.converters.MarianConverter(folder / "plain.npz", [vocabulary] * 2)
    translator = ctranslate2.Translator(converter.convert(str(folder / "converted"), force=True))
    results = translator.translate_batch(
        subwords.encode(sources, out_type=str), beam_size=4, max_batch_size=16
    )
    return [subwords.decode(result.hypotheses[0]) for result in results]


def decoder(folder: Path, source: Path, pairs, cores):
    """The command that translates a file in int8, up to the length of people's translations."""
    model, subwords = folder / "model.bin", folder / "m.spm"
    split = sentencepiece.SentencePieceProcessor(str(subwords)).encode
    sources, targets = (sum(map(len, split(list(side)))) for side in zip(*pairs, strict=True))
    conversion = [program(), "convert", "-f", folder / "model.npz", "-t", model, "-g", NUMBERS]
    subprocess.run(conversion, check=True, capture_output=True)
    command = [program(), "decode", "-m", model, "-v", subwords, subwords, "-i", source]
    command += [*DECODING.split(), "--max-length-factor", targets / sources, "--cpu-threads", cores]
    return list(map(str, command))


def _is_sound(source, target):
    is_matched = 1 / 3 < (len(source) + 10) / (len(target) + 10) < 3
    is_short = max(len(source), len(target)) < 600
    return is_matched and is_short and not LEADER.search(source + target)
