import subprocess
import sys
from itertools import product
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings

from wordkin import Project

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of real data, which is not part of this repository."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real data is not beside this checkout")
    return folder


@pytest.fixture
def write(tmp_path):
    """Write a text file in the test's folder."""

    def write(text, name="words.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    return write


@pytest.fixture
def make_project(tmp_path, write):
    """Import CSV text into the test's project; called again, it imports again."""

    def make_project(csv_text, settings="", **options):
        if settings:
            write(settings, "project/wordkin.toml")
        project = Project(tmp_path / "project")
        project.import_files(write(csv_text), **options)
        return project

    return make_project


@pytest.fixture
def wordkin(tmp_path):
    """Run the command line in a process of its own, in the test's folder."""

    def run(*arguments, stdin="", status=0):
        command = [sys.executable, "-m", "wordkin", *map(str, arguments)]
        done = subprocess.run(
            command, input=stdin, cwd=tmp_path, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


def toy_pairs(count, seed=0):
    """A toy grammar, of no language: `subject object verb` with endings, and its translation."""
    nouns = {"toyka": "fox", "toymi": "bird", "toyru": "seal", "toypa": "child", "toyvi": "whale"}
    nouns |= {"toysa": "bear", "toyqu": "hare", "toynu": "raven", "toyli": "wolf", "toyga": "owl"}
    verbs = {"zuta": "sees", "zumi": "hears", "zuki": "follows", "zuru": "finds", "zupa": "feeds"}
    sizes = {"": "the", "qqi": "the big", "llu": "the small"}
    random = Random(seed)
    sentences = list(product(nouns, sizes, nouns, sizes, verbs))
    return [
        (
            f"{who}{a} {whom}{b}mik {does}.",
            f"{sizes[a]} {nouns[who]} {verbs[does]} {sizes[b]} {nouns[whom]}.",
        )
        for who, a, whom, b, does in random.sample(sentences, count)
    ]


@pytest.fixture(scope="session")
def toy_corpus(tmp_path_factory):
    """Aligned files of the toy grammar: `train` and `test` share no sentence."""
    folder, pairs = tmp_path_factory.mktemp("toy"), toy_pairs(500)
    parts = {}
    for name, part in ("train", pairs[50:]), ("test", pairs[:50]):
        parts[name] = folder / f"{name}.toy", folder / f"{name}.eng"
        for path, sentences in zip(parts[name], zip(*part, strict=True), strict=True):
            path.write_text("\n".join(sentences) + "\n", "utf-8")
    return parts


@pytest.fixture(scope="session")
def trained_folder(tmp_path_factory, toy_corpus):
    """A project whose translator has learned the toy grammar. Copy it to change it."""
    project = Project(tmp_path_factory.mktemp("translator"))
    with pytest.MonkeyPatch.context() as patch:
        # Passes over the text end it, not the clock, so a slow computer learns as much.
        patch.setattr("wordkin.translation.training.plan.MOST_EPOCHS", 12)
        project.translation.train(*toy_corpus["train"], pair="toy-eng", minutes=5)
    return project.folder
