"""Timing whole processes, as a user meets them."""

import re
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from threading import Event, Thread

import httpx
import psutil

WORDKIN = [sys.executable, "-m", "wordkin"]
LOOK_EVERY = 0.01  # seconds


class Meter:
    """What a process takes during a `with` block: seconds on the clock and of CPU, and peak MB."""

    def __init__(self, pid):
        self._process, self._ended = psutil.Process(pid), Event()
        self._watcher = Thread(target=self._watch)
        self.wall = self.cpu = self.megabytes = 0

    def __enter__(self):
        self._start, self._cpu_before = time.perf_counter(), sum(self._process.cpu_times()[:2])
        self._watcher.start()
        return self

    def __exit__(self, *error):
        self.wall = time.perf_counter() - self._start
        self._ended.set()
        self._watcher.join()
        self._look()

    def _watch(self):
        while not self._ended.wait(LOOK_EVERY):
            self._look()

    def _look(self):
        with suppress(psutil.NoSuchProcess):
            self.cpu = sum(self._process.cpu_times()[:2]) - self._cpu_before
            self.megabytes = max(self.megabytes, self._process.memory_info().rss / 1e6)


def metered(*command, until=None):
    """Run a command to its end, or stop it at the first notice that starts with `until`."""
    command, notices = list(map(str, command)), []
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **streams) as process, Meter(process.pid) as meter:
        for line in process.stderr:
            if until and line.startswith(until):
                process.kill()
                return meter
            notices.append(line)
    if process.returncode:
        raise RuntimeError(f"This failed: {' '.join(command)}\n{''.join(notices)}")
    return meter


def measure(*command):
    """Wall seconds and peak megabytes of a command."""
    meter = metered(*command)
    return meter.wall, meter.megabytes


def milliseconds_each(job, items):
    """The mean over distinct items, after a few to warm up."""
    for item in items[:5]:
        job(item)
    start = time.perf_counter()
    for item in items[5:]:
        job(item)
    return (time.perf_counter() - start) * 1000 / len(items[5:])


@contextmanager
def serving(*command):
    """Gives the process, and a function that reads the next address that it printed."""
    with psutil.Popen(list(map(str, command)), stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield server, lambda: re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            with suppress(psutil.NoSuchProcess):
                server.terminate()  # and not kill, so that it clears its uploads away


@contextmanager
def editing(folder):
    """Gives a project's server, and a client that is its editor. A refusal raises an error."""

    def check(response):
        if response.is_error:
            response.raise_for_status()

    options = {"timeout": None, "follow_redirects": True, "event_hooks": {"response": [check]}}
    with (
        serving(*WORDKIN, "serve", "--port", 0, "-p", folder) as (server, next_address),
        httpx.Client(base_url=next_address(), **options) as editor,
    ):
        editor.get(next_address(), follow_redirects=False)
        yield server, editor


def finished(editor, page):
    """The page that a long job leads to."""
    while "data-unfinished" in page.text:
        time.sleep(0.2)
        page = editor.get(page.url)
    if page.url.path.startswith("/jobs/"):
        raise RuntimeError(f"This job failed: {page.text}")
    return page
