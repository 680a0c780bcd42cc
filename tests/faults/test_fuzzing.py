"""A short round of benchmarks/fuzz.py."""

from collections import Counter
from random import Random

import fuzz


def test_spoiled_files_are_read_or_refused(tmp_path):
    outcomes = Counter()
    for sample in fuzz.load_samples(fuzz.SAMPLES, tmp_path):
        assert fuzz.attempt(sample, sample.files({}), tmp_path / "case")[0] == "read", sample.name
        random = Random(sample.name)
        outcomes.update(fuzz.run_case(sample, random, tmp_path / "case", 0) for _ in range(15))
    assert min(outcomes["read"], outcomes["refused"]) > 100
