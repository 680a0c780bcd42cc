"""Mapping senses to a list of topics that the dictionary has no examples of."""

import hashlib
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.special import softmax
from sklearn.preprocessing import normalize

from wordkin.arrays import Scores
from wordkin.encoders.vectors import Vectors, normalised
from wordkin.encoders.wording import equivalents, meaning_text
from wordkin.files import replacing
from wordkin.formats.topic_lists import Topic
from wordkin.learning.features import Sparse, trait_rows
from wordkin.learning.senses import Senses
from wordkin.models.downloads import cache_folder
from wordkin.progress import Progress, silent
from wordkin.topics.likeness import blocks, nearest_links, shared_traits

# The weights of the four kinds of evidence, fitted to the semantic domains of a Natqgu dictionary.
NAME, NEAREST_EXAMPLES, MEAN_EXAMPLE, SHARED_STEMS = 3.9, 7.5, 3.4, 0.9
SHARPNESS = 12  # how far a topic's nearest example word outweighs its others
# A sense borrows some belief from those most like it, if there are enough for some to be near.
NEIGHBOURS, NEIGHBOURS_SHARE, FEWEST_FOR_NEIGHBOURS = 10, 0.15, 500
WORTH_KEEPING = 2000  # phrases; the vectors of fewer are quicker made again


def listed_chances(senses: Senses, topics: Sequence[Topic], progress: Progress = silent) -> Scores:
    """For each sense, a share of belief for each topic. No topic of the dictionary's is used."""
    examples = [_phrases(topic) for topic in topics]
    phrases = sorted({phrase for each in examples for phrase in each})
    membership = _membership(examples, phrases)
    vectors = _encoded([*(topic.name for topic in topics), *phrases], senses, progress)
    names, phrase_vectors = vectors[: len(topics)], vectors[len(topics) :]
    means = normalised(membership @ (phrase_vectors - phrase_vectors.mean(axis=0)))

    scores = senses.glossed_vectors @ (NAME * names + MEAN_EXAMPLE * means).T
    scores += SHARED_STEMS * _shared_stems(senses, examples)
    for block in blocks(np.arange(len(senses))):
        nearness = phrase_vectors @ (SHARPNESS * senses.vectors[block].T)
        nearest = np.log(membership @ np.exp(nearness, out=nearness)).T / SHARPNESS
        scores[block] += NEAREST_EXAMPLES * nearest
        progress("Comparing with the topics", int(block[-1]) + 1, len(senses))
    chances = _by_branch(softmax(scores, axis=1), topics)
    if len(senses) >= FEWEST_FOR_NEIGHBOURS:
        neighbours = normalize(nearest_links(senses, NEIGHBOURS), "l1")
        chances += NEIGHBOURS_SHARE * (neighbours @ chances - chances)
    return chances


def _phrases(topic: Topic) -> list[str]:
    found = equivalents(", ".join([topic.name, *topic.examples]))
    return list(dict.fromkeys(each.phrase for each in found)) or [topic.name]


def _membership(examples: list[list[str]], phrases: list[str]) -> Sparse:
    """A row for each topic, with a one for each of its phrases."""
    columns = {phrase: column for column, phrase in enumerate(phrases)}
    members = [columns[phrase] for each in examples for phrase in each]
    starts = np.cumsum([0, *map(len, examples)])
    return sparse.csr_matrix((np.ones(len(members), np.float32), members, starts))


def _shared_stems(senses: Senses, examples: list[list[str]]) -> Scores:
    texts = [*(meaning_text(word.sense) for word in senses.words), *map(", ".join, examples)]
    rows = trait_rows(map(senses.terms.stems, texts))
    return shared_traits(rows[: len(senses)], rows[len(senses) :].sign())


def _by_branch(chances: Scores, topics: Sequence[Topic]) -> Scores:
    """In a numbered list, favour the main branches that the dictionary as a whole dwells on."""
    _, branches = np.unique(
        [topic.number.partition(".")[0] for topic in topics], return_inverse=True
    )
    sizes = np.bincount(branches)
    # One sense a topic is imagined, so that a few words say little about the branches.
    fullness = np.bincount(branches, chances.sum(axis=0)) / sizes + 1
    chances *= fullness[branches]
    chances /= chances.sum(axis=1, keepdims=True)
    return chances


def _encoded(texts: list[str], senses: Senses, progress: Progress) -> Vectors:
    """The vectors of a long list are kept, for all of a user's projects."""
    recipe = senses.searcher.index.recipe
    digest = hashlib.sha256(repr((recipe.index_version, recipe.encoder, texts)).encode())
    path = cache_folder() / "topic-lists" / f"{digest.hexdigest()[:16]}.npy"
    try:
        vectors = np.load(path)
    except (OSError, ValueError, EOFError):
        vectors = senses.searcher.encoder.encode([(text,) for text in texts], progress)
        vectors = vectors.astype(np.float16)
        if len(texts) >= WORTH_KEEPING:
            with replacing(path) as scratch:
                np.save(scratch, vectors)
    return np.asarray(vectors, np.float32)
