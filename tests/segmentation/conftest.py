"""A toy grammar: an optional prefix, a stem, an optional suffix and an ending."""

import random
from itertools import product

import pytest

from wordkin.lexicon.entries import About, Dictionary
from wordkin.orthography import Alphabet, Orthography
from wordkin.segmentation import Segmentation

PARTS = (
    ["", "ni", "p+"],
    ["katu", "sila", "pira", "lupa", "tanku", "maki", "quvi", "nunga", "siku", "qali"],
    ["", "vik", "siuq"],
    ["mi", "nut", "tut"],
)


@pytest.fixture(scope="session")
def toy_words():
    words = [tuple(filter(None, parts)) for parts in product(*PARTS)]
    return random.Random(0).sample(words, len(words))


@pytest.fixture(scope="session")
def table(tmp_path_factory):
    """Write words and their morphs to a file."""

    def table(words):
        path = tmp_path_factory.mktemp("words") / "words.tsv"
        path.write_text("".join(f"{''.join(each)}\t{' '.join(each)}\n" for each in words), "utf-8")
        return path

    return table


@pytest.fixture(scope="session")
def new_segmentation(tmp_path_factory):
    """`entries` is a list, which a test may go on changing."""

    def new(entries=(), folder=None):
        return Segmentation(
            folder or tmp_path_factory.mktemp("models"),
            lambda: Orthography(Alphabet(syllabics="inuktitut")),
            lambda: Dictionary(About(terms="Ask first."), tuple(entries)),
        )

    return new


@pytest.fixture(scope="session")
def trained(new_segmentation, table, toy_words):
    """The default method, which has not seen the first 50 words."""
    pytest.importorskip("torch")
    segmentation = new_segmentation()
    segmentation.train(table(toy_words[70:]), dev=[table(toy_words[50:70])], epochs=4)
    return segmentation
