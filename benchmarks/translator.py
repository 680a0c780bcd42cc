"""The translator beside Marian, on the same cores: how fast each learns, and each translates.

Run: python benchmarks/translator.py HANSARD_FOLDER WORK_FOLDER [--minutes 15]

Marian gets four times the minutes. Models that the work folder already has, in `wordkin` and
`marian`, are used and not trained again. It needs `pip install pymarian`.
"""

import argparse
import json
import subprocess
import time
from pathlib import Path

import marian
import numpy as np
from processes import WORDKIN, measure

from wordkin import Project
from wordkin.cli.console import print_table
from wordkin.cores import usable_cores
from wordkin.corpus.pairs import Direction
from wordkin.formats.parallel import read_pairs
from wordkin.translation.scores import Scorer

PAIR = Direction("iku", "eng")


def train(data, ours, theirs, minutes):
    files = [data / "train.iu", data / "train.en"]
    if not ours.exists():
        command = [*WORDKIN, "translate", "train", *files, "--pair", PAIR, "--minutes", minutes]
        seconds, memory = measure(*command, "--dev", data / "dev.iu", data / "dev.en", "-p", ours)
        print(f"wordkin trained in {seconds / 60:.1f} minutes and {memory:,.0f} MB")
    if not theirs.exists():
        theirs.mkdir()
        marian.train(read_pairs(files, PAIR), theirs, 4 * minutes * 60, usable_cores())


def timed(command):
    """A whole process, loading included: its lines, and how many it wrote a second."""
    start = time.perf_counter()
    output = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    lines = output.removesuffix("\n").split("\n")
    return lines, len(lines) / (time.perf_counter() - start)


def row(name, drafts, speed, scorer):
    scores = scorer.counts(drafts).values()
    return [name, *(f"{counts.total():.1f}" for counts in scores), f"{speed:,.0f}"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--minutes", type=float, default=15)
    options = parser.parse_args()
    ours, theirs = options.work / "wordkin", options.work / "marian"
    train(options.data, ours, theirs, options.minutes)

    translation = Project(ours).translation
    print("wordkin:", json.dumps(translation.card().settings["plan"]["shape"]))
    with np.load(theirs / "model.npz") as weights:
        print(f"Marian: {marian.SHAPE}, {sum(each.size for each in weights.values()):,} weights")
    source = options.data / "test.iu"
    pairs = read_pairs([source, options.data / "test.en"], PAIR)
    scorer = Scorer(pairs, translation.translator().manifest)
    drafts, speed = timed([*WORDKIN, "translate", "run", source, "--no-memory", "-p", ours])
    _, their_speed = timed(marian.decoder(theirs, source, pairs, usable_cores()))
    their_drafts = marian.drafts(theirs, [pair.source for pair in pairs])
    rows = [row("wordkin", drafts, speed, scorer), row("Marian", their_drafts, their_speed, scorer)]
    print_table(["System", "BLEU", "chrF", "Sentences a second"], rows)


if __name__ == "__main__":
    main()
