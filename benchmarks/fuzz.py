"""Give each of wordkin's parsers spoiled files. Only a WordkinError may come out, and soon.

    python benchmarks/fuzz.py

Most cases are a sample with a few small changes. In the others, one part is repeated thousands of
times, and four times the repeats may not take ten times as long. What is read is also put to use.
"""

import argparse
import faulthandler
import io
import logging
import shutil
import signal
import sys
import tempfile
import time
import traceback
import zipfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random

from fuzz_mutations import spoil, spoil_bytes, swelling

from wordkin.corpus.cleaning import clean
from wordkin.corpus.pairs import Direction
from wordkin.corpus.sentences import split_sentences
from wordkin.errors import WordkinError
from wordkin.evaluation.search import read_queries
from wordkin.formats import ReadOptions, read_dictionary, write_dictionary
from wordkin.formats.documents import open_document
from wordkin.formats.parallel import read_pairs
from wordkin.formats.review_sheet import read_review_sheet
from wordkin.formats.segmented import fit_to_spelling, read_analyses
from wordkin.formats.topic_lists import read_topics, read_word_topics
from wordkin.importing.restrictions import spread_restrictions
from wordkin.lexicon.entries import Dictionary
from wordkin.orthography import Orthography, resolve_alphabet
from wordkin.settings import read_settings

SAMPLES = Path(__file__).parents[1] / "tests" / "faults" / "samples"
ZIPS = (".zip", ".docx", ".ods", ".xlsx")
REPEATS = 2000
NOTICEABLE, HANG = 0.25, 10  # CPU seconds


def use_dictionary(path):
    read = read_dictionary([path], ReadOptions())
    for load in read.audio.values():
        load()
    dictionary = Dictionary(read.dictionary.about, spread_restrictions(read.dictionary.entries))
    for name in "out.csv", "out.lift":
        write_dictionary(dictionary, path.with_name(name), path.with_name("none"))


def use_document(path):
    document = open_document(path)
    translations = [f"{text} pim" for text in document.segments]
    document.save(translations, path.with_stem("out"), "Draft")


def use_pairs(path):
    pairs = read_pairs(sorted(path.iterdir()) if path.is_dir() else [path], Direction("toy", "eng"))
    clean(pairs)
    for pair in pairs:
        split_sentences(pair.target)


def use_settings(path):
    settings, word = read_settings(path), "Za'cha-łuu"
    orthography = Orthography(resolve_alphabet(settings.alphabet, settings.language, [word]))
    for use in "sort_key", "sound_key", "initial", "strange_letters", "words":
        getattr(orthography, use)(word)


# By the name of the folder that holds the reader's samples.
READERS = {
    "dictionary": use_dictionary,
    "document": use_document,
    "pairs": use_pairs,
    "queries": read_queries,
    "review": read_review_sheet,
    "segmented": lambda path: fit_to_spelling(path.name, read_analyses(path)),
    "settings": use_settings,
    "topics": lambda path: read_topics(path, "en"),
    "word-topics": read_word_topics,
}


class Sample:
    """A file, or a zip or folder of them. A plain file is its own one member."""

    def __init__(self, reader, path):
        self.reader, self.name, self.is_zip = reader, path.name, path.suffix in ZIPS
        if path.is_dir():
            files = sorted(filter(Path.is_file, path.rglob("*")))
            self.members = {file.relative_to(path).as_posix(): file.read_bytes() for file in files}
        elif self.is_zip:
            with zipfile.ZipFile(path) as archive:
                names = (name for name in archive.namelist() if not name.endswith("/"))
                self.members = {name: archive.read(name) for name in names}
        else:
            self.members = {"": path.read_bytes()}

    def files(self, changed):
        """By name, with these members changed."""
        members = self.members | changed
        if not self.is_zip:
            return {Path(self.name, name): content for name, content in members.items()}
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in members.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return {Path(self.name): packed.getvalue()}


def load_samples(folder, scratch):
    """Those in the folder, and wordkin's own exports of the first LIFT file there."""
    paths = [(reader, path) for reader in READERS for path in sorted(folder.glob(f"{reader}/*"))]
    for lift in sorted(folder.glob("dictionary/*.lift"))[:1]:
        dictionary = read_dictionary([lift], ReadOptions()).dictionary
        for suffix in ".csv", ".xlsx", ".lift", ".json":
            write_dictionary(dictionary, path := scratch / f"export{suffix}", scratch / "none")
            paths.append(("dictionary", path))
    return [Sample(*each) for each in paths]


class TooSlowError(BaseException):
    """Not an Exception, so that no parser can take it for one of its own."""


@contextmanager
def time_limit():
    def stop(*_):
        raise TooSlowError(f"still at work after {HANG} s")

    if not hasattr(signal, "setitimer"):  # Windows
        yield
        return
    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, HANG)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def attempt(sample, files, folder):
    """Whether the files were "read" or "refused", and in how many CPU seconds."""
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    start, outcome = time.process_time(), "read"
    try:
        with time_limit():
            READERS[sample.reader](folder / sample.name)
    except WordkinError:
        outcome = "refused"
    return outcome, time.process_time() - start


def run_case(sample, random, folder, swollen_share):
    # Larger members are likelier, but not so much that the rest are never chosen.
    weights = [len(content) ** 0.5 + 1 for content in sample.members.values()]
    ((member, content),) = random.choices(list(sample.members.items()), weights)
    if random.random() < swollen_share:
        swollen = swelling(content, random)
        _, before = attempt(sample, sample.files({member: swollen(REPEATS // 4)}), folder)
        outcome, after = attempt(sample, sample.files({member: swollen(REPEATS)}), folder)
        if outcome == "read" and after > max(NOTICEABLE, 10 * before):
            raise TooSlowError(f"{before:.2f} s grew to {after:.2f} s")
        return outcome
    if sample.is_zip and random.random() < 0.3:
        files = {name: spoil_bytes(packed, random) for name, packed in sample.files({}).items()}
        return attempt(sample, files, folder)[0]
    for _ in range(random.randint(1, 4)):
        content = spoil(content, random)
    return attempt(sample, sample.files({member: content}), folder)[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cases", type=int, default=400, help="for each sample")
    parser.add_argument("--swollen", type=float, default=0.04, help="the share with repeats")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--samples", type=Path, default=SAMPLES)
    parser.add_argument("--only", default="", help="the samples whose names end so")
    parser.add_argument("--keep", type=Path, help="a folder for the files that fail")
    arguments = parser.parse_args()
    faulthandler.enable()
    logging.getLogger("wordkin").setLevel(logging.ERROR)

    total = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "case")
        for sample in load_samples(arguments.samples, Path(scratch)):
            for number in range(arguments.cases * sample.name.endswith(arguments.only)):
                name = f"{arguments.seed}-{sample.reader}-{sample.name}-{number}"
                try:
                    total[run_case(sample, Random(name), folder, arguments.swollen)] += 1
                except KeyboardInterrupt:
                    raise
                except BaseException as error:  # a panic in Rust is not an Exception
                    total["failed"] += 1
                    report(name, error)
                    if arguments.keep:
                        shutil.copytree(folder, arguments.keep / name, dirs_exist_ok=True)
    print(", ".join(f"{total[each]:,} {each}" for each in ("read", "refused", "failed")))
    sys.exit(total["failed"] > 0)


def report(name, error):
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if "wordkin" in Path(frame.filename).parts]
    place = f"{Path(ours[-1].filename).name}:{ours[-1].lineno}" if ours else ""
    print(f"{name}: {place} {type(error).__name__}: {error!s:.100}", flush=True)


if __name__ == "__main__":
    main()
