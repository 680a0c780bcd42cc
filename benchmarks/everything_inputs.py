"""The files and projects that `everything.py` works on. They are made once, in its work folder."""

import csv
import random
import re
import shutil
import sys
from bisect import bisect
from functools import cached_property
from itertools import accumulate, count, cycle, islice

from processes import WORDKIN, metered

from wordkin import Project
from wordkin.corpus.pairs import Direction, Pair
from wordkin.files import replacing
from wordkin.lexicon.entries import Place
from wordkin.review.decisions import Kind

SMALL, USUAL, LARGE, LARGEST = 700, 7_000, 70_000, 100_000
MIKMAQ = "dictionaries/mikmaq"
DIRECTION = Direction("iku", "eng")
TITLE = "A toy: most of these words are recombined, and belong to no language"
ACCEPTED = 20  # suggestions, as in a project that people have worked on


class Inputs:
    """For one size. A property that gives a project makes it if it is missing."""

    def __init__(self, options, size):
        self.options, self.size = options, size
        self.folder = options.work / str(size)
        self.scratch = self.folder / "scratch"  # emptied before each feature
        self.table = self.folder / "dictionary.csv"
        self.text, self.to_translate = self.folder / "text.txt", self.folder / "to-translate.txt"
        self.source, self.target = self.folder / "pairs.iu", self.folder / "pairs.en"
        self.labelled = self.folder / "labelled.tsv"
        self.domains = options.data / "reference/semantic-domains/SemDom.xml"
        self.meanings = cycle(self._queries("descriptions", "learner"))
        self.forms = cycle(self._queries("inflected", "misspelled"))
        self.sentences = cycle(self._hansard("test.iu"))
        self.numbers = count(ACCEPTED + 1)  # of entries, or of suggestions that wait

    def build(self):
        """Do all the encoding now, that of the semantic domains for wordkin's cache too."""
        self.write_files()
        dictionary = self.dictionary
        if self.size != LARGEST:
            _ = self.texts
        if self.size == SMALL:
            Project(self._unfinished(dictionary)).topics.suggest(self.domains)

    def write_files(self):
        if self.table.exists():
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        source, target = self._hansard("train.iu"), self._hansard("train.en")
        totals = list(accumulate(len(line.split()) for line in source))
        labelled = _lines(self.options.data / "segmentation/inuktitut/train.tsv")
        for path, lines in [
            (self.text, source[: bisect(totals, self.size)]),
            (self.to_translate, self._hansard("test.iu")[: self.size // 100]),
            (self.source, source[: self.size]),
            (self.target, target[: self.size]),
            (self.labelled, random.Random(0).sample(labelled, self.size // 10)),
        ]:
            path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
        self._write_table(sorted(set(re.findall("[a-z]{4,}", " ".join(target)))))

    def _write_table(self, english):
        """A tenth of the rows have no labels, and a hundredth are restricted."""
        real = list(csv.DictReader(_lines(self.options.data / MIKMAQ / "dictionary.csv")))
        with replacing(self.table) as path, path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, [*real[0], "restricted"])
            writer.writeheader()
            for number, row in enumerate(islice(_rows(real, english), self.size)):
                blanks = {"word_class": "", "topics": ""} if number % 10 == 0 else {}
                writer.writerow(row | blanks | {"restricted": "yes" * (number % 100 == 1)})

    @cached_property
    def page(self):
        """The first 500 words of the text: as much as people paste into a page."""
        return " ".join(self.text.read_text("utf-8").split(" ")[:500])

    @cached_property
    def pairs(self):
        return list(map(Pair, _lines(self.source), _lines(self.target)))

    @property
    def empty(self):
        """A project that has only its settings."""
        folder = self.folder / "empty"
        folder.mkdir(exist_ok=True)
        settings = f'title = "{TITLE}"\nencoder = "{self.options.encoder}"\n'
        (folder / "wordkin.toml").write_text(settings, "utf-8")
        return folder

    @property
    def dictionary(self):
        """The table imported, with five topics waiting for each sense that has none."""
        folder = self.folder / "dictionary"
        if not folder.exists():
            made = self._unfinished(self.empty)
            # Each table starts with the smaller ones, so their vectors need be encoded only once.
            if indexes := list(self.options.work.glob("*/dictionary/search.index")):
                shutil.copy(max(indexes, key=lambda index: index.stat().st_size), made)
            meter = metered(*WORDKIN, "import", self.table, "--language", "mic", "-p", made)
            seeded = ", with another size's vectors" if indexes else ""
            print(f"{self.size:,}, built{seeded}: {meter.figure()}", file=sys.stderr)
            project = Project(made)
            lacking = [key for key, each in project.entries().items() if not each.senses[0].topics]
            topics = [(Place(key, 0), f"toy {n}", 1 / n) for key in lacking for n in range(2, 7)]
            project.review.accept(*project.review.propose(Kind.TOPIC, topics)[:ACCEPTED])
            made.rename(folder)
        return folder

    @property
    def texts(self):
        """Inuktitut's morphemes, the two trained models, and `size` pairs in the memory."""
        folder = self.folder / "texts"
        if not folder.exists():
            made = self._unfinished(self._morphemes)
            for trained in self.options.segmenter, self.options.translator:
                shutil.copytree(trained / "models", made / "models", dirs_exist_ok=True)
            Project(made).memory.add(self.pairs, DIRECTION, "Hansard")
            made.rename(folder)
        return folder

    @property
    def _morphemes(self):
        folder = self.options.work / "morphemes"
        if not (folder / "search.index").exists():
            tables = (self.options.data / "dictionaries/inuktitut-morphemes").glob("*.csv")
            shutil.copytree(self.empty, folder, dirs_exist_ok=True)
            metered(*WORDKIN, "import", *sorted(tables), "--language", "iku", "-p", folder)
        return folder

    def _unfinished(self, start):
        shutil.rmtree(self.folder / "unfinished", ignore_errors=True)
        return shutil.copytree(start, self.folder / "unfinished")

    def _queries(self, *names):
        files = (_lines(self.options.data / MIKMAQ / f"queries/{name}.tsv") for name in names)
        chance = random.Random(0)
        lines = [line for file in files for line in chance.sample(file, 150)]
        return [line.partition("\t")[0] for line in chance.sample(lines, len(lines))]

    def _hansard(self, name):
        return _lines(self.options.data / "parallel/hansard" / name)


def _lines(path):
    return path.read_text("utf-8").splitlines()


def _rows(real, english):
    """The real rows, then new ones without end: each has one's grammar and another's subject."""
    chance = random.Random(0)
    yield from chance.sample(real, len(real))
    while True:
        (frame, subject), extra = chance.sample(real, 2), chance.choice(english)
        start, end = subject["headword"], frame["headword"]
        headword = start[: len(start) // 2 + 1] + end[len(end) // 2 :]
        old, new = (_longest_word(row["definition"]) for row in (frame, subject))
        if old == frame["definition"]:  # or it would be the subject's own again
            new = f"{extra} {new}"
        narrower = f"; {subject['topics'].partition(';')[0]} {frame['word_class']}"
        yield {
            "headword": headword,
            "word_class": frame["word_class"],
            "definition": frame["definition"].replace(old, new, 1),
            "topics": subject["topics"] + narrower * (chance.random() < 0.3),
            "example": frame["example"].replace(end, headword),
            "example_translation": subject["example_translation"].replace(new, extra),
        }


def _longest_word(text):
    return max(re.findall(r"\w+", text), key=len, default="")
