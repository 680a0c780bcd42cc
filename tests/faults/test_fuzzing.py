"""A short round of benchmarks/fuzz.py."""

from collections import Counter
from random import Random

import fuzz
import pytest

from wordkin.errors import WordkinError
from wordkin.formats import ReadOptions, read_dictionary


def test_spoiled_files_are_read_or_refused(tmp_path):
    outcomes = Counter()
    for sample in fuzz.load_samples(fuzz.SAMPLES, tmp_path):
        assert fuzz.attempt(sample, sample.files({}), tmp_path / "case")[0] == "read", sample.name
        random = Random(sample.name)
        outcomes.update(fuzz.run_case(sample, random, tmp_path / "case", 0) for _ in range(15))
    assert min(outcomes["read"], outcomes["refused"]) > 100


SPACES = b" " * 200_000


@pytest.mark.parametrize(
    ("name", "member", "old", "new"),
    [
        ("dictionary/cldf", "senses.csv", b"tame ", b"tame" + SPACES),
        ("dictionary/words.csv", "", b"Note", b"Note" + b" word" * 30_000),
        ("dictionary/words.csv", "", b"Note", b"Note" + b",example" * 15_000),
        ("dictionary/words.sfm", "", b"\\ps n\n", b"\\ps n\n\\nt a\n" * 25_000),
        ("document/film.srt", "", b"<i>", b"<i>" * 2000 + b"a" + b"</i>" * 2000),
        ("segmented/marked.txt", "", b" ", SPACES + b"a"),
        ("segmented/morfessor.txt", "", b" sila", SPACES + b"a;"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_long_run_of_one_thing_does_not_hang_a_reader(tmp_path, name, member, old, new):
    sample = fuzz.Sample(name.partition("/")[0], fuzz.SAMPLES / name)
    content = sample.members[member]
    assert old in content
    files = sample.files({member: content.replace(old, new, 1)})
    assert fuzz.attempt(sample, files, tmp_path)[0] in ("read", "refused")


def test_deep_nesting_in_an_exported_table_is_refused(write):
    path = write('word\tmeaning\twordkin_data\nzaba\tdog\t{"entry":{"a":' + "[" * 50_000, "a.tsv")
    with pytest.raises(WordkinError, match="row 2: the wordkin_data cell is damaged"):
        read_dictionary([path], ReadOptions())
