"""How high search ranks the right headword."""

import logging
import math
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from wordkin.errors import WordkinError
from wordkin.evaluation.intervals import Estimate, mean
from wordkin.formats.rows import read_sheets
from wordkin.formats.text import read_text
from wordkin.lexicon.entries import Entry
from wordkin.orthography.characters import nfc
from wordkin.progress import Progress, silent
from wordkin.search.results import Results

log = logging.getLogger(__name__)

HEADER_WITHIN = 5  # rows, since a title may stand above it
CUTOFFS = (1, 5, 10, 20, 50, 100)


class Query(NamedTuple):
    text: str
    answers: frozenset[str]  # any of these headwords is right


class RankScores(Struct, frozen=True):
    median_rank: float | None  # None if most answers were not ranked at all
    mrr: Estimate
    accuracy: dict[int, Estimate]  # by cutoff


class SearchScores(Struct, frozen=True):
    queries: int
    no_hits: Estimate
    not_close: Estimate
    ranks: RankScores | None  # None if no query has an answer


def read_queries(path: Path) -> list[Query]:
    """On each line a query, then perhaps a tab and the right headwords joined by `|`."""
    if path.suffix.lower() == ".txt":  # a plain list, whose commas separate nothing
        rows = [line.split("\t") for line in read_text(path).splitlines()]
    else:
        rows = [row.cells for sheet in read_sheets(path) for row in sheet.rows]
    rows = [[cell.strip() for cell in row] for row in rows]
    column = 0
    for number, row in enumerate(rows[:HEADER_WITHIN]):
        if "query" in (names := [cell.lower() for cell in row]):
            column, rows = names.index("query"), rows[number + 1 :]
            break
    queries = []
    for row in rows:
        if column < len(row) and (text := row.pop(column)):
            answers = {answer.strip() for answer in "".join(row[:1]).split("|")}
            queries.append(Query(text, frozenset(answers - {""})))
    if not queries:
        raise WordkinError(f"{path} has no queries. Put one on each line, a tab, and its headword.")
    return queries


def warn_of_unanswerable(queries: Iterable[Query], entries: Iterable[Entry]) -> None:
    """A slip in the answers, or the wrong project, would pass for a failure of search."""
    headwords = {nfc(entry.headword) for entry in entries}
    lost = [q for q in queries if q.answers and headwords.isdisjoint(map(nfc, q.answers))]
    if lost:
        log.warning(
            "Queries whose answers are not headwords of this dictionary, and so count as missed: "
            '%s, such as "%s" (%s).',
            f"{len(lost):,}",
            lost[0].text,
            min(lost[0].answers),
        )


def score_ranks(ranks: Sequence[float]) -> RankScores:
    """Ranks start at 1; an answer that was not found has an infinite one."""
    array = np.array(ranks)
    median = float(np.median(array))
    return RankScores(
        median if math.isfinite(median) else None,
        mean(1 / array),
        {cutoff: mean(array <= cutoff) for cutoff in CUTOFFS},
    )


def evaluate_search(
    search: Callable[[str, int], Results], queries: Sequence[Query], progress: Progress = silent
) -> SearchScores:
    ranks, no_hits, not_close = [], [], []
    for done, query in enumerate(queries, 1):
        results = search(query.text, max(CUTOFFS))
        no_hits.append(not results.hits)
        not_close.append(not results.close)
        if query.answers:
            ranks.append(_rank(results, query))
        progress("Searching", done, len(queries))
    return SearchScores(
        len(queries), mean(no_hits), mean(not_close), score_ranks(ranks) if ranks else None
    )


def _rank(results: Results, query: Query) -> float:
    answers = set(map(nfc, query.answers))
    ranks = (rank for rank, hit in enumerate(results.hits, 1) if nfc(hit.headword) in answers)
    return next(ranks, math.inf)
