"""The catalogue, the filters and the map. Headwords are toy, or the sample's."""

import math
from itertools import combinations

import pytest

from wordkin.demo import build_demo

WORDS = """id,headword,definition,word_class,topics,access
1,tawak,a secret dance,Noun,4.9 hidden,elders
1,tawak,a canoe,noun,4.10 boats,
1,tawak,she paddles a canoe,verb,4.10 boats,
2,mito,a big canoe,noun,4.9 water,
"""


@pytest.fixture(autouse=True)
def _no_wordnet(monkeypatch):
    monkeypatch.setattr("wordkin.search.indexer.find_wordnet", lambda: None)


def test_filters_choose_senses_before_ranking(make_project):
    project = make_project(WORDS)
    catalogue = project.catalogue()
    assert list(catalogue.classes) == ["noun", "verb"]
    assert list(catalogue.topics) == ["4.9 water", "4.10 boats"]
    assert catalogue.select(word_class="NOUN") == [3, 1]
    assert catalogue.select("T", "noun", "4.10 boats") == [1]

    def found(query, **options):
        return [hit.definition for hit in project.search(query, 1, **options).hits]

    assert found("canoe", word_class="verb") == ["she paddles a canoe"]
    assert found("canoe", topic="4.9 water") == ["a big canoe"]
    assert found("mito", word_class="verb") == found("tawak", topic="4.9 hidden") == []
    assert found("dance", topic="4.9 hidden", include_restricted=True) == ["a secret dance"]


def test_on_the_map_nothing_overlaps_and_a_topics_words_lie_close(tmp_path):
    project = build_demo(tmp_path)
    islands = project.topics.map()
    words = [word for island in islands for word in island.words]
    assert len(words) == project.contents().senses
    distances = {True: [], False: []}
    for a, b in combinations(words, 2):
        distances[a.topics == b.topics].append(math.dist((a.x, a.y), (b.x, b.y)))
    assert min(distances[True] + distances[False]) > 1
    near, far = (sum(distances[same]) / len(distances[same]) for same in (True, False))
    assert near < 0.7 * far
    assert project.topics.map() == islands
