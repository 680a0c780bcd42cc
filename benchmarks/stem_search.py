"""What a segmenter adds to search: how high a long word ranks the entry of its root.

    python benchmarks/stem_search.py PROJECT train.morpheme-ids.tsv

The project holds NRC's Inuktitut roots, suffixes and endings; run this before and after training
its segmenter. The words are every 24th of the file, and their roots are the Uqailaut analyser's.
"""

import sys
from pathlib import Path

from wordkin import Project
from wordkin.evaluation.search import Query, evaluate_search

project = Project(sys.argv[1])
headwords = {entry.headword for entry in project.entries().values()}
rows = [line.split("\t") for line in Path(sys.argv[2]).read_text("utf-8").splitlines()[::24]]
roots = {word: morphemes.partition("/")[0] for word, _, morphemes in rows}
queries = [
    Query(word, frozenset([root]))
    for word, root in roots.items()
    if root in headwords and word not in headwords
]
ranks = evaluate_search(project.search, queries).ranks
print(f"{len(queries)} words: MRR {ranks.mrr}, among five {ranks.accuracy[5]}")
