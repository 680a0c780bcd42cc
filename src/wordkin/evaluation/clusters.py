"""Bear and Cook's clustering experiment (their section 5)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score
from sklearn.metrics.cluster import contingency_matrix

from wordkin.errors import WordkinError
from wordkin.evaluation.intervals import Estimate, mean
from wordkin.evaluation.methods import DEFAULT, Methods
from wordkin.learning.senses import Senses
from wordkin.lexicon.labels import label_key
from wordkin.progress import Progress, silent
from wordkin.topics.clusters import FEWEST_SENSES, Graph

SEEDS = range(5)
STARTS = 10  # k-means' default in the paper's version of scikit-learn


class ClusterScores(Struct, frozen=True):
    """The intervals are over random seeds: resampling words would bias these measures."""

    method: str
    senses: int
    topics: int
    ami: Estimate
    ari: Estimate
    bcubed_precision: Estimate
    bcubed_recall: Estimate
    bcubed_f1: Estimate
    settings: dict[str, Any]


def evaluate_clusters(
    senses: Senses,
    word_topics: Iterable[tuple[str, str]] | None,
    most_topics: int,
    methods: Methods,
    progress: Progress = silent,
) -> Iterator[ClusterScores]:
    """Cluster the words of the commonest topics: those of a word list, else the dictionary's."""
    topics = np.array(_only_topics(senses, word_topics), str)
    commonest = [name for name, _ in Counter(filter(None, topics)).most_common(most_topics)]
    chosen = np.isin(topics, commonest)
    senses, topics = senses.only(chosen), topics[chosen]
    _check_enough(topics)
    known, vectors = methods.encode(senses, progress)
    senses, topics = senses.only(known), topics[known]
    _check_enough(topics)
    count = len(set(topics))
    used = {"topics_from": "word list" if word_topics else "dictionary", "seeds": len(SEEDS)}

    def scored(method: str, clusterings: Sequence[ArrayLike]) -> ClusterScores:
        runs = np.array([clustering_scores(topics, each) for each in clusterings])
        ami, ari, precision, recall, f1 = map(mean, runs.T)
        return ClusterScores(method, len(topics), count, ami, ari, precision, recall, f1, used)

    progress("Clustering", 0, 1)
    yield scored("one cluster", [np.zeros(len(topics), int)])
    yield scored("unique clusters", [np.arange(len(topics))])
    for name, each in vectors.items():
        models = (KMeans(count, n_init=STARTS, random_state=seed) for seed in SEEDS)
        yield scored(name, [model.fit_predict(each[known]) for model in models])
    if methods.default:
        graph = Graph(senses)
        yield scored(DEFAULT, [graph.groups(count, seed) for seed in SEEDS])


def clustering_scores(topics: ArrayLike, clusters: ArrayLike) -> list[float]:
    """AMI, ARI, and BCubed precision, recall and F1."""
    table = contingency_matrix(topics, clusters)
    precision = (table**2 / table.sum(axis=0)).sum() / table.sum()
    recall = (table**2 / table.sum(axis=1, keepdims=True)).sum() / table.sum()
    f1 = 2 * precision * recall / (precision + recall)
    adjusted = adjusted_mutual_info_score(topics, clusters), adjusted_rand_score(topics, clusters)
    return [round(float(score), 10) + 0.0 for score in (*adjusted, precision, recall, f1)]


def _only_topics(senses: Senses, word_topics: Iterable[tuple[str, str]] | None) -> list[str]:
    """Each sense's topic; "" where its headword has none, or several."""
    own = ((word.headword, topic) for word in senses.words for topic in word.sense.topics)
    topics = defaultdict(set)
    for headword, topic in word_topics or own:
        topics[senses.orthography.spelling_key(headword)].add(label_key(topic))
    return [
        min(topics[key]) if len(topics[key]) == 1 and (word_topics or word.sense.topics) else ""
        for key, word in zip(senses.keys, senses.words, strict=True)
    ]


def _check_enough(topics: Any) -> None:
    if len(topics) < FEWEST_SENSES or len(set(topics)) < 2:
        raise WordkinError(
            f"This test takes {FEWEST_SENSES} defined words that each have just one topic, in two "
            f"topics or more, and there are {len(topics)} in {len(set(topics))}. Give --words a "
            "table of the dictionary's words and their topics."
        )
