"""Time every feature through the command line, Python and HTTP, at three sizes.

    python benchmarks/everything.py DATA WORK --segmenter PROJECT --translator PROJECT

The two projects hold trained Inuktitut models, which are copied. Each figure goes into
WORK/figures.jsonl as soon as it is measured, and the table gives the latest for each cell, so a run
can be done in parts. docs/speed.md gives the method.
"""

import argparse
import json
import os
import shlex
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

from everything_inputs import LARGE, LARGEST, USUAL, Inputs
from everything_jobs import ALL, COMMAND, FEATURES, PYTHON, WITH_LARGEST
from processes import WORDKIN, Meter, editing, metered

from wordkin import Project


def time_feature(name, inputs):
    """Gives each job with its meter, as soon as it is done."""
    feature = FEATURES[name]
    jobs = [job for job in feature.jobs if inputs.size in job.sizes]
    jobs = [job for job in jobs if inputs.options.only in f"{job.name} {job.interface}"]
    if not jobs:
        return
    inputs.write_files()
    shutil.rmtree(inputs.scratch, ignore_errors=True)
    folder = shutil.copytree(getattr(inputs, feature.project), inputs.scratch / "project")
    with ExitStack() as stack:
        server = cache(lambda: stack.enter_context(editing(folder)))
        for job in jobs:
            if job.interface == COMMAND:
                yield job, time_command(job, folder, inputs)
            elif job.interface == PYTHON:
                yield job, time_python((name, feature.jobs.index(job)), job, folder, inputs)
            else:
                process, editor = server()
                yield job, time_calls(job, process.pid, partial(repeat, job.action, editor, inputs))
    if name == "import":
        inputs.keep_dictionary(folder)


def time_command(job, folder, inputs):
    arguments = [each.format(x=inputs) for each in shlex.split(job.action)]
    project = [] if arguments[0] == "transliterate" else ["-p", folder]
    return metered(*WORDKIN, *arguments, *project, until=job.until)


def time_python(place, job, folder, inputs):
    """In a process of its own, so that no job finds another's caches or memory."""
    with ProcessPoolExecutor(1, get_context("spawn")) as worker:
        pid = worker.submit(take_up, place, folder, inputs.options, inputs.size).result()
        return time_calls(job, pid, lambda calls: worker.submit(go_on, calls).result())


def take_up(place, folder, options, size):
    """In the worker. A job is named by its place in the table, as a lambda cannot be sent."""
    global taken_up
    name, number = place
    taken_up = FEATURES[name].jobs[number].action, Project(folder), Inputs(options, size)
    return os.getpid()


def go_on(calls):
    repeat(*taken_up, calls)


def repeat(action, subject, inputs, calls):
    for _ in range(calls):
        action(subject, inputs)


def time_calls(job, pid, call):
    if job.calls > 1:
        call(job.calls // 4 + 1)
    with Meter(pid) as meter:
        call(job.calls)
    return meter


def cell(figure):
    if not figure:
        return ""
    scale, unit = (1000, "ms") if figure["wall"] < 1 else (1, "s")
    wall, cpu = (float(f"{figure[kind] * scale:.2g}") for kind in ("wall", "cpu"))
    return f"{wall:g} ({cpu:g}) {unit}, {figure['megabytes']:,.0f} MB"


def print_table(path):
    figures = map(json.loads, path.read_text("utf-8").splitlines())
    latest = {(each["job"], each["interface"], each["size"]): each for each in figures}
    print("Time on the clock (and of CPU), peak memory, and the growth in CPU time.\n")
    print(f"| Job | Through | {' | '.join(f'{size:,}' for size in ALL)} | Growth |")
    print("|---" * (len(ALL) + 3) + "|")
    ratios = []
    for job in (job for feature in FEATURES.values() for job in feature.jobs):
        at = {size: latest.get((job.name, job.interface, size)) for size in WITH_LARGEST}
        if any(at.values()):
            has_growth = at[USUAL] and at[LARGE] and at[USUAL]["cpu"]
            growth = f"{at[LARGE]['cpu'] / at[USUAL]['cpu']:.1f}x" if has_growth else ""
            cells = job.name, job.interface, *(cell(at[size]) for size in ALL), growth
            print(f"| {' | '.join(cells)} |")
        if at[USUAL] and at[LARGEST]:
            ratio = at[LARGEST]["wall"] / at[USUAL]["wall"]
            ratios.append(
                f"- At {LARGEST:,} entries, {job.name}: {cell(at[LARGEST])}; "
                f"{ratio:.1f}x the time at {USUAL:,}."
            )
    print("", *ratios, sep="\n")


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path, help="keeps the projects; use one for each encoder")
    parser.add_argument("--segmenter", type=Path, required=True, metavar="PROJECT")
    parser.add_argument("--translator", type=Path, required=True, metavar="PROJECT")
    parser.add_argument("--encoder", default="", help="in place of the default one")
    parser.add_argument("--features", nargs="*", choices=FEATURES, default=FEATURES)
    parser.add_argument("--sizes", nargs="+", type=int, choices=WITH_LARGEST, default=WITH_LARGEST)
    parser.add_argument("--only", default="", metavar="TEXT", help="in a job's name or interface")
    return parser.parse_args()


def main():
    options = parse_options()
    path = options.work / "figures.jsonl"
    for size in options.sizes:
        for name in options.features:
            for job, meter in time_feature(name, Inputs(options, size)):
                figure = {"job": job.name, "interface": job.interface, "size": size}
                figure |= {"wall": meter.wall / job.calls, "cpu": meter.cpu / job.calls}
                figure |= {"megabytes": meter.megabytes}
                with path.open("a", encoding="utf-8") as file:
                    print(json.dumps(figure), file=file)
                print(f"{size:,}, {job.name}, {job.interface}: {cell(figure)}", file=sys.stderr)
    print_table(path)


if __name__ == "__main__":
    main()
