"""Kill imports, reviews and trainings at random points, and see what is left.

    python benchmarks/faults.py

Each job runs in a process of its own, on a copy of a toy project, and is killed outright. Three
kills in four follow one of its writes by a moment; the rest fall anywhere in its work. A new
process then checks the project and runs the job again. All words here are toy strings.
"""

import argparse
import logging
import multiprocessing
import os
import shutil
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from functools import partial
from itertools import count, product
from pathlib import Path
from random import Random

from wordkin import Project
from wordkin.corpus.pairs import Direction, Pair
from wordkin.lexicon.entries import Place
from wordkin.models import wordnet
from wordkin.review.decisions import Kind

STEMS = ["katu", "sila", "pira", "lupa", "tanku", "maki", "quvi", "nunga"]
MEANINGS = ["dog", "river", "moon", "kettle", "rope", "snow", "goose", "paddle"]
ENDINGS = {"mi": "in", "nut": "to", "tut": "like", "mik": "with", "kut": "through"}
OLD = {"zaba": "wolf", "zibu": "cat", "kuxu": "star", "wovo": "spoon", "yuyu": "boat"}
NEW = OLD | dict(zip(STEMS, MEANINGS, strict=True))
TOY_ENG = Direction("toy", "eng")
SAVED = Pair("zaba zibu", "The wolf has a cat")

# Loaded once, before the jobs' processes are forked, so that no kill is spent on start-up.
MODULES = ["wordkin.importing.service", "wordkin.formats.table.reading", "wordkin.search.current"]
MODULES += ["wordkin.segmentation.unsupervised", "wordkin.translation.service", "filelock"]
TRAINING_MODULES = ["wordkin.translation.training.job", "wordkin.segmentation.ensemble.training"]
TRAINING_MODULES += ["torch._dynamo", "torch.onnx", "ctranslate2", "scipy.sparse.csgraph"]


def write_files(folder):
    """What the jobs read. An empty WordNet saves most of a toy import's time."""
    for name, words in ("old", OLD), ("new", NEW):
        (folder / name).mkdir(parents=True)
        rows = [f"{word},{meaning},{word}.wav" for word, meaning in words.items()]
        write_lines(folder / name / "words.csv", ["word,meaning,audio", *rows])
        for word in list(words)[::4]:
            (folder / name / f"{word}.wav").write_bytes(name.encode() * 1000)
    words = list(product(zip(STEMS, MEANINGS, strict=True), ENDINGS.items()))
    write_lines(folder / "morphs.tsv", [f"{a}{b}\t{a} {b}" for (a, _), (b, _) in words])
    write_lines(folder / "text.toy", [f"{a}{b} zuta." for (a, _), (b, _) in words])
    write_lines(folder / "text.eng", [f"It goes {b} the {a}." for (_, a), (_, b) in words])
    (folder / "wordnet").mkdir()
    for name in wordnet.FILES:
        (folder / "wordnet" / name).touch()


def write_lines(path, lines):
    path.write_text("\n".join(lines) + "\n", "utf-8")


def furnish(project, files):
    """A project with something of each kind to lose."""
    project.import_files(files / "old" / "words.csv")
    made = [(Place(key, 0), topic, 0.5) for key in project.entries() for topic in "ab"]
    project.review.accept(project.review.propose(Kind.TOPIC, made)[0])
    project.memory.save(SAVED, TOY_ENG)
    project.segmentation.train(text=[files / "text.toy"])


# A job yields each thing that it has acknowledged. Its check is given those that came before the
# kill, and allows for one more, which may have been done and not yet acknowledged.


def import_words(project, files):
    project.import_files(files / "new" / "words.csv")
    yield "imported"


def check_import(project, acknowledged):
    entries = project.dictionary().entries
    words = {entry.headword: entry.senses[0].definition for entry in entries}
    assert words == NEW or (words in (OLD, {}) and not acknowledged), words
    if acknowledged:
        sounds = [path.read_bytes() for entry in entries for path in project.recordings(entry)]
        assert sounds == [b"new" * 1000] * len(list(NEW)[::4])


def review(project, files):
    for key in range(2, 10):
        if key % 3:
            project.review.answer(key, decision := "accept" if key % 2 else "reject")
            yield key, decision + "ed"
        else:
            project.review.correct(key, f"topic {key}")
            yield key, "rejected"


def check_review(project, acknowledged):
    decided = [*project.review.suggestions("accepted"), *project.review.suggestions("rejected")]
    statuses = {(each.id, each.status) for each in decided if 2 <= each.id < 10}
    assert statuses >= set(acknowledged) and len(statuses) <= len(acknowledged) + 1, statuses
    corrected = {f"topic {key}" for key, _ in statuses if key % 3 == 0}
    assert corrected == {each.suggestion for each in decided if each.origin == "person"}


def save_translations(project, files):
    for pair in map(Pair, STEMS, MEANINGS):
        project.memory.save(pair, TOY_ENG)
        yield pair


def check_translations(project, acknowledged):
    saved = set(project.memory.pairs(TOY_ENG, corrections_only=True)) - {SAVED}
    assert saved >= set(acknowledged) and len(saved) <= len(acknowledged) + 1, saved


def train_segmenter(method, project, files):
    words = files / "morphs.tsv"
    yield project.segmentation.train(
        words, text=[files / "text.toy"], method=method, epochs=1
    ).files


def check_segmenter(project, acknowledged):
    assert acknowledged in ([], [project.segmentation.card().files])


def train_translator(project, files):
    texts = files / "text.toy", files / "text.eng"
    yield project.translation.train(*texts, pair=str(TOY_ENG), minutes=0.01)


def check_translator(project, acknowledged):
    assert set(project.translation.models()) >= set(acknowledged)
    for model in project.translation.models():
        (line,) = project.translation.translate_lines(["lupami"], model=model, beam=1)
        assert line.origin == "machine"


# Each job, its check, and its share of 200 kills.
JOBS = {
    "first import": (import_words, check_import, 30),
    "repeated import": (import_words, check_import, 45),
    "review": (review, check_review, 35),
    "saved translations": (save_translations, check_translations, 25),
    "segmenter from text": (partial(train_segmenter, "morfessor"), check_segmenter, 25),
    "segmenter from labels": (partial(train_segmenter, "ensemble"), check_segmenter, 15),
    "translator": (train_translator, check_translator, 25),
}


def check_project(project, is_furnished):
    """It opens, search agrees with the entries, and what it had before the job is still there."""
    if project.versions():
        with closing(sqlite3.connect(project.folder / "wordkin.sqlite")) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        headwords = {entry.headword for entry in project.entries().values()}
        for word in "zaba", "katu":
            for query in word, NEW[word]:
                hits = [hit.headword for hit in project.search(query).hits]
                assert hits[:1] == [word] if word in headwords else word not in hits, query
    if is_furnished:
        assert project.entry(1).senses[0].topics[0] == "a"
        assert project.memory.exact([SAVED.source], TOY_ENG) == [SAVED.target]
        assert "".join(project.segmentation.segment_word("lupami").morphs) == "lupami"


def leftovers(folder):
    """What only unfinished work needs."""
    found = [*folder.rglob(".wordkin-part-*"), *folder.glob("*-journal")]
    found += folder.glob("models/translators/unfinished")
    for files in folder.glob("models/**/files-*"):
        card = files.with_name("card.json")
        if not card.exists() or files.name not in card.read_text("utf-8"):
            found.append(files)
    return found


def recover(name, acknowledged, project, files):
    job, check, _ = JOBS[name]
    check_project(project, name != "first import")
    check(project, acknowledged)
    check(project, list(job(project, files)))
    check_project(project, name != "first import")
    assert not leftovers(project.folder), leftovers(project.folder)


def before_each_write(folder, tell):
    """Call `tell` as this process is about to change a file or the database."""

    def audit(event, arguments):
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        changes = writes or event in ("os.rename", "os.remove", "os.mkdir", "shutil.rmtree")
        if changes and str(arguments[0]).startswith(str(folder)):
            tell()

    def connect(*arguments, plain=sqlite3.connect, **options):
        connection = plain(*arguments, **options)
        connection.set_trace_callback(lambda sql: sql in ("BEGIN IMMEDIATE", "COMMIT") and tell())
        return connection

    sys.addaudithook(audit)
    sqlite3.connect = connect


def be_victim(name, pipe, fatal_write, project, files):
    writes = count()

    def tell():
        if next(writes) == fatal_write:
            pipe.send(("now", None))
            pipe.recv()

    before_each_write(project.folder, tell)
    start = time.monotonic()
    pipe.send(("started", None))
    for done in JOBS[name][0](project, files):
        pipe.send(("acknowledged", done))
    pipe.send(("finished", (next(writes), time.monotonic() - start)))


def in_child(work, folder, files):
    os.environ["WNSEARCHDIR"] = str(files / "wordnet")
    logging.getLogger("wordkin").setLevel(logging.ERROR)
    work(Project(folder), files)


class Bench:
    def __init__(self, folder, modules):
        can_fork = "forkserver" in multiprocessing.get_all_start_methods()
        self.context = multiprocessing.get_context("forkserver" if can_fork else "spawn")
        self.context.set_forkserver_preload(modules)
        self.files, self.furnished, self.project = (folder / n for n in ("files", "start", "copy"))
        write_files(self.files)
        assert self.succeeds(furnish)
        self.project.rename(self.furnished)

    def start(self, work):
        process = self.context.Process(target=in_child, args=(work, self.project, self.files))
        process.start()
        return process

    def succeeds(self, work):
        process = self.start(work)
        process.join()
        return process.exitcode == 0

    def run(self, name, fatal_write=None, delay=None):
        """Run a job on a fresh project, and kill it `delay` seconds after its start or a write."""
        shutil.rmtree(self.project, ignore_errors=True)
        if name != "first import":
            shutil.copytree(self.furnished, self.project)
        ours, theirs = self.context.Pipe()
        process = self.start(partial(be_victim, name, theirs, fatal_write))
        theirs.close()
        heard = {"acknowledged": [], "finished": [], "started": [], "now": []}
        was_killed = False
        with ours, suppress(EOFError, ConnectionError):
            while True:
                word, value = ours.recv()
                heard[word].append(value)
                if word == "now":
                    ours.send(None)
                if delay is not None and word == ("started" if fatal_write is None else "now"):
                    time.sleep(delay)
                    process.kill()
                    was_killed = True
        process.join()
        assert heard["finished"] or was_killed, f"{name} failed by itself"
        return heard["acknowledged"], heard["finished"]

    def kill(self, name, times, random):
        """Tally the kills. A run that ends before its kill is not counted."""
        _, [(writes, seconds)] = self.run(name)
        tally = Counter()
        while tally["kills"] < times:
            if random.random() < 0.75:
                moment = random.randrange(writes), random.expovariate(1000)
            else:
                moment = None, random.uniform(0, seconds)
            acknowledged, finished = self.run(name, *moment)
            if not finished:
                tally["kills"] += 1
                tally["mid-write"] += bool(leftovers(self.project))
                tally["failures"] += not self.succeeds(partial(recover, name, acknowledged))
        return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS), metavar="JOB")
    arguments = parser.parse_args()

    total = Counter()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder).resolve(), MODULES + TRAINING_MODULES)
        print(f"{'':22} kills  mid-write  failures")
        for name in arguments.jobs:
            times = max(round(arguments.kills * JOBS[name][2] / 200), 1)
            tally = bench.kill(name, times, Random(f"{arguments.seed} {name}"))
            total.update(tally)
            print(row(name, tally), flush=True)
    print(row("all", total))
    sys.exit(total["failures"] > 0)


def row(name, tally):
    return f"{name:22} {tally['kills']:5} {tally['mid-write']:10} {tally['failures']:9}"


if __name__ == "__main__":
    main()
