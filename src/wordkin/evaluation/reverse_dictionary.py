"""Bear and Cook's reverse dictionary experiment (their section 6)."""

import re
from collections.abc import Iterator, Set
from typing import Any

import numpy as np
from msgspec import Struct

from wordkin.encoders.paper import without_brackets
from wordkin.encoders.vectors import Vectors, normalised
from wordkin.errors import WordkinError
from wordkin.evaluation.methods import DEFAULT, Methods
from wordkin.evaluation.search import RankScores, score_ranks
from wordkin.learning.senses import Positions, Senses
from wordkin.models.wordnet import PARTS_OF_SPEECH, WordNet
from wordkin.progress import Progress, silent

# The paper's h/, s/he and it, and the same as other dictionaries write them.
_PRONOUNS = re.compile(
    r"\b(?:s/he|he/she(?:/it)?|him/her(?:/it)?|his/her(?:/its)?|it)\b|\bh/(?!\w)", re.IGNORECASE
)


class ReverseScores(Struct, frozen=True):
    space: str  # "unrestricted", or "restricted" to the senses that are some query's answer
    method: str
    queries: int
    senses: int
    ranks: RankScores
    settings: dict[str, Any]


def evaluate_reverse_dictionary(
    senses: Senses,
    wordnet: WordNet | None,
    names: Set[str],
    methods: Methods,
    progress: Progress = silent,
) -> Iterator[ReverseScores]:
    """Look for each sense that is defined in one word, by WordNet's definition of that word."""
    if not wordnet or senses.definition_language != "en":
        raise WordkinError("This test needs WordNet, and a dictionary with English definitions.")
    senses = senses.only([not has_name(word.sense.definition, names) for word in senses.words])
    _check_some([other_definition(word.sense.definition, wordnet) for word in senses.words])
    known, vectors = methods.encode(senses, progress)
    senses = senses.only(known)
    others = [other_definition(word.sense.definition, wordnet) for word in senses.words]
    _check_some(others)
    answers = np.flatnonzero([bool(other) for other in others])
    queries = [others[at] for at in answers]

    pairs = {
        each.name: (each.encode(queries, progress), vectors[each.name][known])
        for each in methods.papers
    }
    if methods.default:  # the definitions' own vectors, with none of WordNet's glosses
        encoded = senses.searcher.encoder.encode([(query,) for query in queries], progress)
        pairs[DEFAULT] = encoded, senses.vectors
    used = {"ranked_by": "cosine", "wordnet_enrichment": False, "names": len(names)}
    for space, rows in {"unrestricted": np.arange(len(senses)), "restricted": answers}.items():
        ranks = {
            "random": np.random.default_rng(0).integers(1, len(rows) + 1, len(queries)).tolist()
        }
        for method, (asked, defined) in pairs.items():
            ranks[method] = cosine_ranks(asked, defined[rows], np.searchsorted(rows, answers))
        for method, each in ranks.items():
            yield ReverseScores(space, method, len(queries), len(rows), score_ranks(each), used)


def has_name(definition: str, names: Set[str]) -> bool:
    """The first of several words is passed over, since its capital proves nothing."""
    words = re.findall(r"\w+", without_brackets(definition))
    return not names.isdisjoint(words[1:] or words)


def other_definition(definition: str, wordnet: WordNet) -> str:
    """WordNet's first definition of the one word that this one consists of; else ""."""
    words = re.findall(r"\w+(?:[-']\w+)*", _PRONOUNS.sub(" ", without_brackets(definition)))
    for part in PARTS_OF_SPEECH if len(words) == 1 else ():
        if lemma := wordnet.lemma(words[0].lower(), part):
            return wordnet.synsets(lemma, part, 1)[0].gloss
    return ""


def cosine_ranks(queries: Vectors, vectors: Vectors, answers: Positions) -> list[int]:
    """Each answer's place among all the vectors. Equal ones stay in the dictionary's order."""
    vectors = normalised(vectors)
    ranks = []
    for query, answer in zip(normalised(queries), answers, strict=True):
        leads = vectors @ query
        leads -= leads[answer]
        ranks.append(1 + int((leads[:answer] >= -1e-6).sum() + (leads[answer:] > 1e-6).sum()))
    return ranks


def _check_some(queries: list[str]) -> None:
    if not any(queries):
        raise WordkinError(
            "No definition is a single word that WordNet has, so this test has no queries. Give "
            "`evaluate search` a file of your own queries instead."
        )
