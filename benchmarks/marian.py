"""The peer for the translator's benchmarks: Marian, through its `pymarian` wheel."""

import shutil
import subprocess
import sys
from pathlib import Path

import sentencepiece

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
DECODING = """--beam-size 4 --normalize 1 --max-length-factor 2 --mini-batch 16 --maxi-batch 200
    --maxi-batch-sort src --quiet"""
NUMBERS = "packed8avx2"  # faster than intgemm8avx2 and float32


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


def decoder(folder: Path, source: Path, cores):
    """The command that translates a file, with the model converted to int8."""
    model, subwords = folder / "model.bin", folder / "m.spm"
    conversion = [program(), "convert", "-f", folder / "model.npz", "-t", model, "-g", NUMBERS]
    subprocess.run(conversion, check=True, capture_output=True)
    command = [program(), "decode", "-m", model, "-v", subwords, subwords, "-i", source]
    return list(map(str, [*command, *DECODING.split(), "--cpu-threads", cores]))


def _is_sound(source, target):
    is_matched = 1 / 3 < (len(source) + 10) / (len(target) + 10) < 3
    is_short = max(len(source), len(target)) < 600
    return is_matched and is_short and not LEADER.search(source + target)
