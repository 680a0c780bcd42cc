"""A corpus of the full Hansard's size: how long it takes to prepare, and the peak memory.

Run: python benchmarks/translator_scale.py HANSARD_FOLDER [--pairs 1300000]

The corpus is the real pairs over again, each with a number on both sides to keep it distinct. So it
has fewer distinct words than a real one. Training is stopped after some steps.
"""

import argparse
import tempfile
import threading
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil

from wordkin import Project

STEPS = 5


class EnoughError(Exception):
    pass


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pairs", type=int, default=1_300_000)
    options = parser.parse_args()
    memory, steps = [0], []

    def watch_memory():
        while True:
            memory[0] = max(memory[0], psutil.Process().memory_info().rss)
            time.sleep(0.1)

    def progress(stage, done, total):
        if stage.startswith("Learning"):
            steps.append(time.perf_counter())
        if len(steps) == STEPS:
            raise EnoughError

    with tempfile.TemporaryDirectory() as folder, suppress(EnoughError):
        files = [Path(folder, name) for name in ("train.iu", "train.en")]
        for file in files:
            lines = (options.data / file.name).read_text("utf-8").splitlines()
            repeated = enumerate(islice(cycle(lines), options.pairs))
            with file.open("w", encoding="utf-8") as out:
                out.writelines(f"{line} {at // len(lines)}\n" for at, line in repeated)
        threading.Thread(target=watch_memory, daemon=True).start()
        start = time.perf_counter()
        Project(folder).translation.train(*files, pair="iku-eng", minutes=600, progress=progress)
    print(f"Prepared in {(steps[0] - start) / 60:.1f} minutes; peak {memory[0] / 1e9:.1f} GB")


if __name__ == "__main__":
    main()
