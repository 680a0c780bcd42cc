"""A few of the kills of benchmarks/faults.py, and writers that meet."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

import faults
import pytest

from wordkin import Project, WordkinError


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    return faults.Bench(tmp_path_factory.mktemp("kills"), faults.MODULES)


@pytest.mark.parametrize(
    "job", ["first import", "repeated import", "review", "segmenter from text"]
)
def test_a_kill_loses_nothing_that_was_acknowledged(bench, job):
    tally = bench.kill(job, 1, Random(job))
    assert (tally["kills"], tally["failures"]) == (1, 0)


def at_once(project, files, *jobs):
    """What each job acknowledged, or its refusal."""

    def work(job):
        try:
            return list(job(Project(project.folder), files))
        except WordkinError as refusal:
            return str(refusal)

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(work, jobs))


def test_an_import_beside_a_review_and_a_translator_loses_nobodys_work(project, files):
    names = "repeated import", "review", "saved translations"
    jobs, checks, _ = zip(*map(faults.JOBS.get, names), strict=True)
    for check, acknowledged in zip(checks, at_once(project, files, *jobs), strict=True):
        assert isinstance(acknowledged, list)
        check(project, acknowledged)
    faults.check_project(project, is_furnished=True)


def test_of_two_segmenters_one_is_kept_whole(project, files):
    job = partial(faults.train_segmenter, "morfessor")
    made = at_once(project, files, job, job)
    assert [project.segmentation.card().files] in made
    assert project.segmentation.segment_word("lupami").word == "lupami"
    assert not faults.leftovers(project.folder)


def test_the_same_translator_is_not_trained_twice_at_once(project, files):
    texts, refusals = (files / "text.toy", files / "text.eng"), []

    def start_again(check):
        refusals.extend(at_once(project, files, faults.train_translator))

    name = project.translation.train(*texts, pair="toy-eng", minutes=0.01, watch=start_again)
    assert set(refusals) == {"This very training is running already. Wait for it."}
    assert project.translation.models() == [name, "toy-eng-1"]
