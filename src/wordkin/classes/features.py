"""What tells of a word's class: its form, its definition, and how its examples use it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

import numpy as np
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Prefix

from wordkin.encoders.vectors import Vectors
from wordkin.learning.features import Sparse, letter_runs, side_by_side, trait_rows
from wordkin.learning.senses import Senses
from wordkin.search.terms import KEYWORD, STOP_WORDS

MEANING_WIDTH = 128  # the rest of a vector triples the time to learn, and adds nothing
FRAME_WORDS = 25  # the commonest words of definitions, which show their grammar
NEIGHBOURS = 8  # on each side in the alphabet, among which a word's kin are looked for
_TOKEN = re.compile(r"[\w/]+|[^\w\s]")


def class_features(senses: Senses) -> Sparse:
    """A row for each sense. No word class goes into it."""
    keys = senses.keys
    definitions = [_TOKEN.findall(word.sense.definition_or_other.lower()) for word in senses.words]
    spell, split = senses.orthography.spelling_key, senses.orthography.words
    examples = [
        [token for example in word.sense.examples for token in split(spell(example.text))]
        for word in senses.words
    ]
    return side_by_side(
        (1, trait_rows((_endings(key, 8) for key in keys), by_rarity=False)),
        (1, trait_rows(letter_runs(key, range(2, 6)) for key in keys)),
        (0.5, trait_rows(_alternations(keys), by_rarity=False)),
        (1, trait_rows(map(_wording, definitions), by_rarity=False)),
        (0.5, trait_rows(_frames(definitions), by_rarity=False)),
        (0.4, trait_rows(map(_lengths, keys, definitions), by_rarity=False)),
        (1, trait_rows(_contentless(definitions, senses.definition_language))),
        (1.3, _main_directions(senses.vectors)),
        (0.5, trait_rows((list(word.sense.topics) for word in senses.words), by_rarity=False)),
        (0.5, trait_rows(map(_inflection, keys, examples), by_rarity=False)),
        (0.8, trait_rows(map(_agreement, keys, examples))),
    )


def _endings(key: str, longest: int) -> list[str]:
    return [f"<{key}"[-length:] for length in range(1, longest + 1)]


def _alternations(keys: list[str]) -> Iterator[list[str]]:
    """How each word's ending differs from those of other headwords on the same stem."""
    ordered = sorted(set(keys))
    positions = {key: at for at, key in enumerate(ordered)}
    for key in keys:
        near = ordered[max(positions[key] - NEIGHBOURS, 0) : positions[key] + NEIGHBOURS + 1]
        stems = ((other, Prefix.similarity(key, other)) for other in near if other != key)
        yield [
            f"{key[stem:]}/{other[stem:]}"
            for other, stem in stems
            if stem >= max(3, len(key) - 5, len(other) - 6)
        ]


def _wording(definition: list[str]) -> list[str]:
    return [*definition, *map(" ".join, pairwise(["<", *definition, ">"]))]


def _frames(definitions: list[list[str]]) -> Iterator[list[str]]:
    """Each definition with its content blanked out, as in "he/she _ it": whole, and its ends."""
    counts = Counter(token for each in definitions for token in dict.fromkeys(each))
    common = dict(counts.most_common(FRAME_WORDS))
    for definition in definitions:
        blanked = (token if token in common else "_" for token in definition)
        frame = ["<", *(token for token, _ in groupby(blanked)), ">"]
        parts = [frame, *(frame[:n] for n in range(2, 7)), *(frame[-n:] for n in range(2, 5))]
        yield [" ".join(part) for part in parts]


def _lengths(key: str, definition: list[str]) -> list[str]:
    return [f"letters {min(len(key) // 2, 6)}", f"words {min(len(definition), 6)}"]


def _contentless(definitions: list[list[str]], language: str) -> Iterator[list[str]]:
    """Marks those with no content word, as pronouns and particles tend to be defined."""
    small = set(STOP_WORDS.get(language, "").split())
    for definition in definitions:
        words = KEYWORD.findall(" ".join(definition))
        yield ["contentless"] if words and small.issuperset(words) else []


def _main_directions(vectors: Vectors) -> Vectors:
    centred = vectors - vectors.mean(axis=0)
    _, directions = np.linalg.eigh(centred.T @ centred)
    projected: Vectors = centred @ directions[:, -MEANING_WIDTH:]
    return projected


def _inflection(key: str, example: list[str]) -> list[str]:
    """The ending that the word takes in its example: a plural's often shows the gender."""
    if not (nearest := process.extractOne(key, example, scorer=fuzz.ratio)):
        return []
    return ["uninflected"] if nearest[0] == key else _endings(nearest[0], 3)


def _agreement(key: str, example: list[str]) -> list[str]:
    return [ending for word in example if word != key for ending in _endings(word, 5)]
