import shutil

import pytest

from wordkin import Project


@pytest.fixture
def trained(trained_folder, tmp_path):
    """The test's own copy of the toy translator's project."""
    return Project(shutil.copytree(trained_folder, tmp_path / "project"))


@pytest.fixture
def train(toy_corpus, tmp_path, monkeypatch):
    """Train in the test's project, for so many passes, and give the project."""

    def train(*files, epochs=1, pair="toy-eng", **options):
        monkeypatch.setattr("wordkin.translation.training.plan.MOST_EPOCHS", epochs)
        project = Project(tmp_path / "project")
        project.translation.train(*(files or toy_corpus["train"]), pair=pair, **options)
        return project

    return train


@pytest.fixture
def unseen(toy_corpus):
    """Toy sentences that no model was trained on, and their translations."""
    return [path.read_text("utf-8").splitlines() for path in toy_corpus["test"]]


@pytest.fixture
def share_right(unseen):
    def share_right(project, **options):
        lines = project.translation.translate_lines(unseen[0], **options)
        right = [
            line.translation.lower() == each for line, each in zip(lines, unseen[1], strict=True)
        ]
        return sum(right) / len(right)

    return share_right
