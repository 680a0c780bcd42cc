"""The pages of the manual, and a folder with toy files under the names that they use."""

import re
import shutil
from itertools import product
from pathlib import Path
from typing import NamedTuple

import pytest

from wordkin import Project
from wordkin.segmentation import Segmentation

ROOT = Path(__file__).parents[2]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)

ANIMALS = ["beaver", "moose", "deer", "otter", "rabbit", "fox", "seal", "bear", "owl", "wolf"]
ACTS = ["runs", "walks", "swims", "jumps", "crawls", "climbs", "sleeps", "eats", "sings", "sits"]
STEMS = ["katu", "sila", "pira", "lupa", "tanku", "maki", "quvi", "nunga", "siku", "qali"]


class Page(NamedTuple):
    path: Path

    @property
    def text(self):
        return self.path.read_text("utf-8")

    @property
    def blocks(self):
        """The language and text of each fenced block."""
        return FENCED.findall(self.text)

    @property
    def prose(self):
        return FENCED.sub("", self.text)

    @property
    def code_spans(self):
        return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", self.prose)]

    @property
    def anchors(self):
        """As GitHub makes them from the headings."""
        headings = re.findall(r"^#+ (.+)", self.prose, re.MULTILINE)
        return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


PAGES = {path.name: Page(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


@pytest.fixture(params=PAGES)
def page(request):
    return PAGES[request.param]


@pytest.fixture
def pages():
    return PAGES


@pytest.fixture
def toy_folder(_toy_folder, tmp_path, monkeypatch):
    """Work in a copy of the folder, which is a project and has another in `ours`."""
    monkeypatch.chdir(shutil.copytree(_toy_folder, tmp_path / "work"))
    train_briefly(monkeypatch)


@pytest.fixture(scope="session")
def _toy_folder(tmp_path_factory, toy_corpus):
    folder = tmp_path_factory.mktemp("manual")
    write_dictionaries(folder)
    write_texts(folder, toy_corpus)
    project = Project(folder / "ours")
    project.import_files(folder / "older.csv")
    project.import_files(folder / "dictionary.csv")
    project.topics.suggest()
    with pytest.MonkeyPatch.context() as patch:
        train_briefly(patch)
        project.segmentation.train(folder / "words.tsv")
        project.translation.train(folder / "speeches.iu", folder / "speeches.en", pair="iku-eng")
    return shutil.copytree(project.folder, folder, dirs_exist_ok=True)


def train_briefly(patch):
    """One pass over the data, whatever a page asks for."""
    train = Segmentation.train
    patch.setattr(Segmentation, "train", lambda *a, **given: train(*a, **given | {"epochs": 1}))
    patch.setattr("wordkin.translation.training.plan.MOST_EPOCHS", 1)


def write_dictionaries(folder):
    import xlsxwriter

    rows = [("word", "meaning", "part of speech", "topic", "private")]
    for stem, animal, act in zip(STEMS, ANIMALS, ACTS, strict=True):
        rows += [
            (stem, animal, "NA", "animals", ""),
            (f"{stem}tuq", f"s/he {act}", "VAI", "acts", ""),
        ]
    rows += [
        (f"zu{stem}", f"young {name}", "", "", "")
        for stem, name in zip(STEMS, ANIMALS, strict=True)
    ]
    rows += [("zozo", "a ceremony", "NA", "", "yes")]
    write_table(folder / "dictionary.csv", rows)
    write_table(folder / "older.csv", rows[:-2])
    write_table(folder / "lessons.csv", [(word, topic) for word, _, _, topic, _ in rows])
    write_table(folder / "queries.tsv", [("animal that builds dams", "katu")])
    with xlsxwriter.Workbook(folder / "dictionary.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)


def write_texts(folder, toy_corpus):
    import docx

    words = [("".join(each), " ".join(each)) for each in product(STEMS, ["mi", "nut", "tut"])]
    write_table(folder / "words.tsv", words[:24])
    write_table(folder / "test.tsv", words[24:])
    for name in "story.txt", "speech.txt", "old.txt":
        (folder / name).write_text("Katumi sila zukatunut.\nLupatuq pira.\n", "utf-8")
    for name, part in ("speeches", "train"), ("a", "train"), ("test", "test"):
        for suffix, path in zip((".iu", ".en"), toy_corpus[part], strict=True):
            lines = path.read_text("utf-8").splitlines(keepends=True)
            (folder / (name + suffix)).write_text("".join(lines[:30]), "utf-8")
    letter = docx.Document()
    letter.add_paragraph("toyka toymimik zuta.")
    letter.save(folder / "letter.docx")


def write_table(path, rows):
    separator = "," if path.suffix == ".csv" else "\t"
    path.write_text("".join(separator.join(row) + "\n" for row in rows), "utf-8")
