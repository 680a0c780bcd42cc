"""A small project with something for every page. Its headwords and sentences are toy strings."""

import shutil
import time
from itertools import product

import pytest
from fastapi.testclient import TestClient

from wordkin import Project
from wordkin.corpus.pairs import Direction, Pair
from wordkin.web.app import create_app
from wordkin.web.guards import Access

MEANINGS = {
    ("animals", "N"): "dog, wolf, fox, bear, seal, whale, goose, owl",
    ("kitchen", "N"): "pot, spoon, cup, bowl, kettle, stove, plate, ladle",
    ("moving", "V"): "she runs, she swims, she walks, she jumps, she climbs, she crawls, she flies",
}
ENDINGS = {"N": "vuk", "V": "jaat"}
HEADER = "headword,definition,word_class,topics,access,audio,speaker\n"
# The machine has a class and a topic to suggest for the first two.
ODD_ROWS = """\
gałavuk,rabbit,,,,gala.wav,toy speaker
gigijaat,she dances,,,,,
gugurivuk,secretive mask,N,secretive things,elders,,
<b>zibu,<script>alert(1)</script> cat,N,animals,,,<i>
"""


@pytest.fixture(scope="session")
def toy_words():
    """CSV text. Entries 1 to 4 are the odd ones, and 5 is papavuk, "dog"."""
    stems = ("".join(letters) for letters in product("pkm", "aiu", "ptl", "a"))
    return HEADER + ODD_ROWS + "".join(
        f"{next(stems)}{ENDINGS[word_class]},{meaning},{word_class},{topic},,,\n"
        for (topic, word_class), meanings in MEANINGS.items()
        for meaning in meanings.split(", ")
    )  # fmt: skip


@pytest.fixture(scope="session")
def original(tmp_path_factory, toy_words):
    """The project's folder, for tests to copy."""
    files = tmp_path_factory.mktemp("files")
    (files / "words.csv").write_text(toy_words, "utf-8")
    (files / "gala.wav").write_bytes(b"sound")
    story = "Papavuk ruvi ruvi nagu.\nPapavuk gugurivuk ruvi nagu.\n"
    (files / "story.txt").write_text(story, "utf-8")
    project = Project(tmp_path_factory.mktemp("project"))
    with pytest.MonkeyPatch.context() as patch:  # reading WordNet is most of a toy import's time
        patch.setattr("wordkin.search.indexer.find_wordnet", lambda: None)
        project.import_files(files / "words.csv", language="iku")
    project.segmentation.train()
    project.texts.add(files / "story.txt")
    project.memory.save(Pair("patavuk ruvi nagu", "The wolf is here"), Direction("iku", "en"))
    return project.folder


@pytest.fixture
def project(original, tmp_path, monkeypatch):
    monkeypatch.setattr("wordkin.search.indexer.find_wordnet", lambda: None)
    return Project(shutil.copytree(original, tmp_path / "project"))


@pytest.fixture
def access():
    return Access()


@pytest.fixture
def app(project, access):
    return create_app(project, access)


@pytest.fixture
def visitor(app):
    return TestClient(app, "http://localhost")


@pytest.fixture
def editor(app, access):
    with TestClient(app, "http://localhost") as client:
        client.get("/editor", params={"key": access.secret}, follow_redirects=False)
        yield client


@pytest.fixture
def finished(editor):
    """From a job's page to the page that it leads to."""

    def finished(response):
        while "data-unfinished" in response.text:
            time.sleep(0.05)
            response = editor.get(response.url)
        return response

    return finished
