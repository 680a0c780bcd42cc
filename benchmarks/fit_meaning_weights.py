"""Fit the weights in `wordkin.search.ranking`, on every second query of each file.

    python benchmarks/fit_meaning_weights.py --projects PROJECT... --queries QUERY_FILE...

Give a dictionary twice, with and without its examples and topics, so that the weights suit both.

The loss is that of a softmax over a query's candidate senses. A file counts by the square root of
its size, so that a large one does not drown the others.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy.optimize import LinearConstraint, minimize
from scipy.special import softmax

from wordkin.encoders.sentence import SentenceEncoder
from wordkin.evaluation.search import read_queries
from wordkin.folder import Folder
from wordkin.project import Project
from wordkin.search.index import read_index
from wordkin.search.queries import QueryReader
from wordkin.search.ranking import Evidence, Ranking

KINDS = Evidence._fields
DECAY = 1e-4
# Against `meaning`. Left free, the fit would let a near synonym come before the query's very words.
LEAST_SHARES = {"sameness": 0.2}


def gather(folder, files):
    """For each file: the evidence (query x candidate x weight), and which candidates are right."""
    index = read_index(Folder(folder).index)
    encoder = SentenceEncoder(index.recipe.encoder)
    reader, visible = QueryReader(index, encoder), index.public_senses
    entries = Project(folder).entries(include_restricted=True).values()
    headwords = np.array([entry.headword for entry in entries])[index.sense_entries]
    for file in files:
        evidence, right = [], []
        for query in read_queries(file)[1::2]:
            if description := reader.description(query.text, visible):
                ranking = Ranking(description.text, index.meanings, encoder, index.terms)
                senses, found = ranking.weigh(visible, 0)
                if (is_right := np.isin(headwords[senses], list(query.answers))).any():
                    evidence.append(np.kron(np.transpose(found), ranking.blend))
                    right.append(is_right)
        yield np.array(evidence), np.array(right)


def loss_and_slope(weights, files):
    loss, slope = DECAY * weights @ weights, 2 * DECAY * weights
    whole = sum(len(right) ** 0.5 for _, right in files)
    for evidence, right in files:
        chances = softmax(evidence @ weights, axis=1)
        of_right = (chances * right).sum(axis=1, keepdims=True)
        each = 1 / (len(right) ** 0.5 * whole)
        loss -= each * np.log(of_right).sum()
        slope += each * np.tensordot(chances - chances * right / of_right, evidence, 2)
    return loss, slope


def fit(files):
    """A row for each kind of evidence, scaled so that `meaning` weighs 1."""
    floors = np.zeros((len(LEAST_SHARES), len(KINDS)))
    for row, (name, share) in zip(floors, LEAST_SHARES.items(), strict=True):
        row[[0, KINDS.index(name)]] = -share, 1
    constraints = LinearConstraint(np.kron(floors, np.eye(2)), lb=0)
    start = np.ones(2 * len(KINDS))
    fitted = minimize(loss_and_slope, start, (files,), jac=True, constraints=constraints).x
    return fitted.reshape(-1, 2) / fitted[:2]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--projects", type=Path, nargs="+", required=True)
    parser.add_argument("--queries", type=Path, nargs="+", required=True)
    options = parser.parse_args()
    gathered = [each for folder in options.projects for each in gather(folder, options.queries)]
    for name, (short, long) in zip(KINDS, fit(gathered), strict=True):
        print(f'"{name}": ({short:.2f}, {long:.2f}),')
