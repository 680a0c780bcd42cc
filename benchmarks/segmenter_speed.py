"""The segmenter's speed, against the paper's bi-LSTM in PyTorch and a python-crfsuite tagger.

Run: python benchmarks/segmenter_speed.py DATA_FOLDER WORK_FOLDER

If the work folder already has the project `inuktitut`, its model is used and not trained again.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path

import pycrfsuite
import torch
from processes import WORDKIN, measure
from segmenter_accuracy import words_of

from wordkin import Project
from wordkin.cli.console import print_table
from wordkin.corpus.segmented import cut, cuts_of, spell
from wordkin.segmentation.paper.training import EMBEDDING, PaperNetwork

DISTINCT_WORDS = 20_000
BATCH = 256


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def command(*arguments: object) -> tuple[float, float]:
    return measure(*WORDKIN, "segment", *arguments)


def training(folder: Path, project: Path) -> list[str]:
    name = f"Training, {folder.name}"
    if Project(project).segmentation.exists():
        return [name, "skipped", "", ""]
    taken, peak = command("train", folder / "train.tsv", "--dev", folder / "dev.tsv", "-p", project)
    return [name, f"{taken:.0f} s, {peak:.0f} MB", "", ""]


@torch.inference_mode()
def run_paper(network: PaperNetwork, words: list[str]) -> None:
    """In batches of one length. Its weights and its inputs' values do not affect its speed."""
    for length, group in groupby(sorted(words, key=len), len):
        for batch in torch.ones(len(list(group)), length + 1, 3, dtype=torch.long).split(BATCH):
            network(batch).argmax(2)


def distinct_words(project: Path, text: Path) -> list[str]:
    segmentation = Project(project).segmentation
    taught = segmentation.labelled_words()
    tokens = dict.fromkeys(text.read_text("utf-8").split())
    words = [word for word in tokens if word.isalpha() and word not in taught][:DISTINCT_WORDS]
    segmentation.segment_word(words[0])
    network = PaperNetwork(torch.randn(2, EMBEDDING), torch.randn(2, EMBEDDING)).eval()
    ours = seconds(lambda: list(segmentation.segment_lines([" ".join(words)])))
    peer = seconds(partial(run_paper, network, words))
    rates = [f"{len(words) / taken:,.0f} words/s" for taken in (ours, peer)]
    return ["Distinct new words; bi-LSTM", *rates, f"{peer / ours:.1f}x"]


def crf_features(word: str) -> list[list[str]]:
    """Substrings of up to five letters on each side."""
    padded = f"<{word}>"
    return [
        [f"l{padded[max(place - n, 0) : place]}" for n in range(1, 6)]
        + [f"r{padded[place : place + n]}" for n in range(1, 6)]
        for place in range(1, len(word) + 1)
    ]


def crf_seconds(labelled: Path, text: Path, scratch: Path) -> float:
    trainer = pycrfsuite.Trainer("ap", {"max_iterations": 10}, verbose=False)
    for morphs in words_of(labelled):
        word, cuts = spell(morphs), cuts_of(morphs)
        trainer.append(crf_features(word), ["B" if n in cuts else "M" for n in range(len(word))])
    trainer.train(str(scratch / "crf"))
    tagger = pycrfsuite.Tagger()
    tagger.open(str(scratch / "crf"))

    def mark(word: str) -> str:
        tags = tagger.tag(crf_features(word)) if word.isalpha() else []
        return "-".join(cut(word, [n for n, tag in enumerate(tags) if n and tag == "B"]))

    lines = text.read_text("utf-8").splitlines()
    return seconds(lambda: [" ".join(map(mark, line.split())) for line in lines])


def running_text(project: Path, labelled: Path, text: Path, scratch: Path) -> list[list[str]]:
    peer, rows = crf_seconds(labelled, text, scratch), []
    for name, options in ("Running text; CRF", []), ("The same with --quick", ["--quick"]):
        taken, peak = command("run", text, "-p", project, *options)
        rows.append(
            [name, f"{taken:.1f} s, {peak:.0f} MB", f"{peer:.1f} s", f"{peer / taken:.1f}x"]
        )
    (scratch / "long.txt").write_bytes(text.read_bytes() * 3)
    taken, peak = command("run", scratch / "long.txt", "-p", project, "--quick")
    return [*rows, ["Three times the text, --quick", f"{taken:.1f} s, {peak:.0f} MB", "", ""]]


def main(data: Path, work: Path) -> None:
    inuktitut, project = data / "segmentation/inuktitut", work / "inuktitut"
    text = data / "parallel/hansard/train.iu"
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        rows = [
            training(data / "segmentation/nahuatl", scratch / "nahuatl"),
            training(inuktitut, project),
            distinct_words(project, text),
            *running_text(project, inuktitut / "train.tsv", text, scratch),
        ]
    print_table(["Task; peer", "wordkin", "Peer", "Faster by"], rows)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
