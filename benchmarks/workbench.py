"""The server under load, beside a plain FastAPI and sentence-transformers one.

    python benchmarks/workbench.py DICTIONARY QUERY_FILE... [--seconds 30] [--project FOLDER]

It also searches during an import, and kills the server the moment that it acknowledges a decision.
The peer has the same encoder, and only encodes the query and sorts cosines. Neither server caches
answers. Needs the `train` extra.
"""

import argparse
import asyncio
import random
import re
import shutil
import socket
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import chain, cycle
from pathlib import Path
from threading import Event, Thread
from urllib.parse import quote, urlsplit

import numpy as np
from processes import WORDKIN, editing, finished, serving

from wordkin import Project
from wordkin.encoders.sentence import ENGLISH_ENCODER
from wordkin.evaluation.search import read_queries
from wordkin.lexicon.entries import Place
from wordkin.review.decisions import Kind

CLIENTS = 32
QUERIES_A_FILE = 500
KILLS = 5


def serve_peer(folder):
    import torch
    import uvicorn
    from fastapi import FastAPI
    from sentence_transformers import SentenceTransformer

    senses = Project(folder).senses()
    # Encoding the definitions again would change only how long it takes to start.
    model, vectors = (
        SentenceTransformer(ENGLISH_ENCODER, device="cpu"),
        torch.tensor(senses.vectors),
    )
    app = FastAPI()

    @app.get("/api/search")
    def search(q: str):
        best = (vectors @ model.encode(q, convert_to_tensor=True)).topk(10).indices.tolist()
        words = (senses.words[at] for at in best)
        return [{"headword": w.headword, "definition": w.sense.definition} for w in words]

    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False)).run([listener])


async def load(address, queries, goes_on: Callable[[], bool], clients=CLIENTS):
    """Seconds for each answer, and the errors. Bare sockets, to leave the cores to the server."""
    unasked, waits, errors = cycle(queries), [], []

    async def client():
        reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(address).port)
        while goes_on():
            start = time.perf_counter()
            request = (
                f"GET /api/search?q={quote(next(unasked))} HTTP/1.1\r\nHost: localhost\r\n\r\n"
            )
            writer.write(request.encode())
            head = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
            (waits if head.split()[1] == b"200" else errors).append(time.perf_counter() - start)
        writer.close()

    endings = await asyncio.gather(*(client() for _ in range(clients)), return_exceptions=True)
    return waits, len(errors) + sum(ending is not None for ending in endings)


def for_seconds(seconds):
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() < end


def throughput(name, command, queries, seconds):
    with serving(*command) as (server, next_address):
        address = next_address()
        asyncio.run(load(address, queries[::-1], for_seconds(min(seconds, 3)), clients=2))
        start, worked = time.perf_counter(), sum(server.cpu_times()[:2])
        waits, errors = asyncio.run(load(address, queries, for_seconds(seconds)))
        rate = len(waits) / (time.perf_counter() - start)
        work = (sum(server.cpu_times()[:2]) - worked) / len(waits)
    median, slow = np.percentile(waits, [50, 95]) * 1000
    print(
        f"{name}: {rate:.0f} searches a second, {errors} errors, median {median:.0f} ms, "
        f"95th percentile {slow:.0f} ms, {work * 1000:.1f} ms of processor time each",
        flush=True,
    )
    return rate


def search_during_import(folder, dictionary, queries):
    """Another language code makes a new version, which the server must change over to."""
    before, imported = Project(folder).versions()[0].number, Event()
    with editing(folder) as (_, editor):
        files = {"files": (dictionary.name, dictionary.read_bytes())}
        upload = editor.post("import", files=files).url

        def import_and_wait():
            try:
                finished(editor, editor.post(upload, data={"language": "qaa"}))
            finally:
                imported.set()

        Thread(target=import_and_wait).start()
        during = load(str(editor.base_url), queries, lambda: not imported.is_set(), clients=1)
        waits, errors = asyncio.run(during)
    if Project(folder).versions()[0].number == before:
        sys.exit("The import made no new version.")
    print(
        f"During an import of {sum(waits):.0f} s: {len(waits)} searches, {errors} errors, "
        f"median {np.median(waits) * 1000:.0f} ms, longest {max(waits) * 1000:.0f} ms"
    )


def decisions_through_kills(folder, kills):
    project = Project(folder)
    places = [Place(key, 0) for key, entry in project.entries().items() if entry.senses][:kills]
    ids = project.review.propose(Kind.TOPIC, [(place, "benchmark", 0.5) for place in places])
    for key in ids:
        with editing(folder) as (server, editor):
            editor.post(f"api/suggestions/{key}", json={"decision": "accept"})
            server.kill()
    kept = {each.id for each in project.review.suggestions("accepted")} & set(ids)
    print(f"Acknowledged decisions that survived a kill: {len(kept)} of {len(ids)}")


def main(folder):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dictionary", type=Path)
    parser.add_argument("query_files", type=Path, nargs="+")
    parser.add_argument("--seconds", type=float, default=30, help="of load on each server")
    parser.add_argument("--kills", type=int, default=KILLS)
    parser.add_argument("--project", type=Path, help="to copy, if it has the dictionary already")
    options = parser.parse_args()
    if options.project:
        shutil.copytree(options.project, folder)
    else:
        Project(folder).import_files(options.dictionary)
    shuffled = random.Random(0)
    files = [[query.text for query in read_queries(file)] for file in options.query_files]
    queries = list(chain(*(shuffled.sample(f, min(len(f), QUERIES_A_FILE)) for f in files)))
    shuffled.shuffle(queries)

    ours = [*WORDKIN, "serve", "--port", 0, "-p", folder]
    theirs = [sys.executable, __file__, "peer", folder]
    ratio = throughput("wordkin", ours, queries, options.seconds)
    ratio /= throughput("peer", theirs, queries, options.seconds)
    print(f"Throughput with {CLIENTS} clients: {ratio:.1f}x the peer's")
    search_during_import(folder, options.dictionary, queries)
    decisions_through_kills(folder, options.kills)


if __name__ == "__main__":
    if sys.argv[1:2] == ["peer"]:
        serve_peer(sys.argv[2])
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(scratch, "project"))
