"""A map of the dictionary: words of like meaning share an island, and like islands lie close.

Only the islands go through t-SNE, which would take minutes over every word. No two words overlap.
"""

import math
import warnings
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from sklearn.manifold import TSNE
from sklearn.utils.extmath import randomized_svd

from wordkin.encoders.vectors import Vectors, normalised
from wordkin.learning.senses import Senses, Word
from wordkin.lexicon.labels import usual_spellings
from wordkin.topics.clusters import check_enough, group_names
from wordkin.topics.likeness import centred_vectors, neighbourhoods
from wordkin.topics.results import Island, MappedWord

FEWEST_FOR_TSNE = 12  # islands
PATCH = 500  # words that are arranged at a time, as that takes the cube of their number
SEA = 2.5  # between islands; words lie about 1.8 apart
SETTLING_STEPS = 300
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))

Floats: TypeAlias = NDArray[np.floating[Any]]


def islands(senses: Senses) -> list[Island]:
    """The largest first. Every sense must have a definition."""
    check_enough(senses)
    vectors = centred_vectors(senses)
    groups = neighbourhoods(vectors)
    radii = np.sqrt([len(group) for group in groups]) + 0.5
    means = normalised(np.array([vectors[group].mean(axis=0) for group in groups]))
    with warnings.catch_warnings(action="ignore"):  # that some islands are the same
        centres = _settled(_flattened(means), radii)
    usual = usual_spellings(topic for word in senses.words for topic in word.sense.topics)
    return [
        Island(
            name,
            round(float(centre[0]), 1),
            round(float(centre[1]), 1),
            round(float(radius), 1),
            [
                _mapped(senses.words[at], x, y, usual)
                for at, (x, y) in zip(group, centre + _arranged(vectors[group]), strict=True)
            ],
        )
        for name, group, centre, radius in zip(
            group_names(senses, groups), groups, centres, radii, strict=True
        )
    ]


def _mapped(word: Word, x: float, y: float, usual: dict[str, str]) -> MappedWord:
    sense = word.sense
    topics = [usual[topic] for topic in sense.topics]
    about = word.place.entry_id, word.headword, sense.definition, sense.word_class, topics
    return MappedWord(*about, round(float(x), 1), round(float(y), 1))


def _flattened(vectors: Vectors) -> Vectors:
    """In two dimensions."""
    if len(vectors) >= FEWEST_FOR_TSNE:
        flat: Vectors = TSNE(perplexity=5, method="exact", random_state=0).fit_transform(vectors)
        return flat
    return _main_axes(vectors)


def _main_axes(vectors: Vectors) -> Vectors:
    if len(vectors) < 3:
        return np.eye(2, dtype=np.float32)[: len(vectors)]
    axes: Vectors = randomized_svd(vectors - vectors.mean(axis=0), 2, random_state=0)[0]
    return axes


def _settled(wishes: Floats, radii: Floats) -> Floats:
    """Draw the islands together into the shape of a screen, and push apart those that touch."""
    centred = wishes - wishes.mean(axis=0)
    centres: Floats = centred / (centred.std(axis=0) + 1e-6) * np.linalg.norm(radii)
    centres += np.random.default_rng(0).random(centres.shape)  # so that no two coincide
    wanted = radii[:, None] + radii + SEA
    for step in range(SETTLING_STEPS):
        centres *= 1 - np.array([0.01, 0.025]) * max(1 - 1.2 * step / SETTLING_STEPS, 0)
        apart = centres[:, None] - centres
        distances = np.linalg.norm(apart, axis=2) + 1e-9
        centres += (apart * ((wanted - distances).clip(0) / distances)[..., None]).sum(axis=1) / 2
    return centres


def _arranged(vectors: Vectors) -> Floats:
    """A spot for each, spaced as a sunflower's seeds are, with like words near one another."""
    turns = np.arange(len(vectors))
    angles = turns * GOLDEN_ANGLE
    spots: Floats = np.sqrt(turns + 0.5)[:, None] * np.column_stack(
        [np.cos(angles), np.sin(angles)]
    )
    wishes, places = _main_axes(vectors), np.empty_like(spots)
    words, free = np.argsort(wishes[:, 0]), spots[np.argsort(spots[:, 0])]
    for start in range(0, len(words), PATCH):
        some, near = words[start : start + PATCH], free[start : start + PATCH]
        places[some] = near[linear_sum_assignment(wishes[some] @ near.T, maximize=True)[1]]
    return places
