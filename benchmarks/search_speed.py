"""Search beside sentence-transformers, with the same encoder, in one run.

    python benchmarks/search_speed.py DICTIONARY QUERY_FILE...

The peer does only the paper's method: it encodes definitions and query, and sorts cosines.
wordkin does its whole import and search, up to the ten hits' entries. Needs the `train` extra.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import torch
from processes import WORDKIN, measure, milliseconds_each
from sentence_transformers import SentenceTransformer

from wordkin import Project
from wordkin.encoders.sentence import ENGLISH_ENCODER, SentenceEncoder
from wordkin.evaluation.search import read_queries

QUERY = "a tool for cutting wood"
QUERIES_EACH, DEFINITIONS_TIMED = 80, 1000
PEER = f"""
import json, sys
import numpy as np
from sentence_transformers import SentenceTransformer
model = SentenceTransformer("{ENGLISH_ENCODER}", device="cpu")
"""
PEER_IMPORT = PEER + "np.save(sys.argv[1], model.encode(json.load(open(sys.argv[2]))))"
PEER_SEARCH = PEER + "print(np.argsort(-(np.load(sys.argv[1]) @ model.encode(sys.argv[2])))[:10])"


def report(what, ours, theirs, more_is_better=False):
    ratio = ours / theirs if more_is_better else theirs / ours
    print(f"{what:42} {ours:9.2f} {theirs:9.2f} {ratio:7.2f}x", flush=True)


def report_processes(what, ours, theirs):
    report(f"{what}, seconds", ours[0], theirs[0])
    report(f"{what}, MB", ours[1], theirs[1])


def per_second(encode, texts):
    start = time.perf_counter()
    encode(texts)
    return len(texts) / (time.perf_counter() - start)


def spread(items, count):
    return items[:: len(items) // count + 1]


def main(folder, dictionary, *query_files):
    # Both have their model before the clock starts, and neither asks the hub again.
    peer = SentenceTransformer(ENGLISH_ENCODER, device="cpu")
    encoder = SentenceEncoder(ENGLISH_ENCODER)
    encoder.encode([(QUERY,)])
    os.environ["HF_HUB_OFFLINE"] = "1"
    project, saved, listed = Project(folder), folder / "peer.npy", folder / "peer.json"
    print(f"{'':42} {'wordkin':>9} {'peer':>9} {'ratio':>8}")

    ours = measure(*WORDKIN, "import", dictionary, "-p", folder)
    texts = [sense.definition for entry in project.entries().values() for sense in entry.senses]
    listed.write_text(json.dumps(texts), "ascii")
    theirs = measure(sys.executable, "-c", PEER_IMPORT, saved, listed)
    report_processes("First import", ours, theirs)

    some = spread(texts, DEFINITIONS_TIMED)
    ours = per_second(encoder.encode, [(text,) for text in some])
    report("Definitions a second", ours, per_second(peer.encode, some), more_is_better=True)

    vectors = torch.from_numpy(np.load(saved))

    def peer_search(query):
        # All in PyTorch: with NumPy's threads competing, it would be three times slower.
        return (vectors @ peer.encode(query, convert_to_tensor=True)).topk(10)

    for file in map(Path, query_files):
        queries = spread([query.text for query in read_queries(file)], QUERIES_EACH)
        ours = milliseconds_each(project.search, queries)
        report(f"Warm query, ms: {file.stem}", ours, milliseconds_each(peer_search, queries))

    commands = (
        [*WORDKIN, "search", QUERY, "-p", folder],
        [sys.executable, "-c", PEER_SEARCH, saved, QUERY],
    )
    ours, theirs = (np.median([measure(*each) for _ in range(3)], axis=0) for each in commands)
    report_processes("A whole search process", ours, theirs)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), *sys.argv[1:])
