"""Long work, done in the background one job at a time, while a page shows how far it is."""

import logging
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from secrets import token_hex
from threading import Lock, Thread

from wordkin.errors import WordkinError
from wordkin.progress import Progress

log = logging.getLogger(__name__)

JOBS_KEPT = 20


@dataclass
class Job:
    id: str
    title: str
    back: str  # the address to return to if it fails
    then: str  # and to go on to if it does not
    stage: str = "Waiting its turn"
    share: float = 0
    finished: bool = False
    problem: str = ""
    result: object = None

    def report(self, stage: str, done: int, total: int) -> None:
        self.stage, self.share = stage, done / max(total, 1)


def in_words(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"wordkin cannot use a file: {error.strerror or error}. Check the disk."
    return str(error)


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._turn = Lock()

    def start(self, title: str, work: Callable[[Progress], object], back: str, then: str) -> Job:
        """`{job}` in `then` stands for the job's id."""
        key = token_hex(8)
        job = Job(key, title, back, then.format(job=key))
        self._jobs = dict([*self._jobs.items(), (key, job)][-JOBS_KEPT:])
        # Every job may be killed at any moment, so none need hold up the server's exit.
        Thread(target=self._run, args=(job, work), daemon=True).start()
        return job

    def get(self, key: str) -> Job | None:
        """As it stands now, so that it cannot finish while its page is being drawn."""
        return copy(self._jobs.get(key))

    def _run(self, job: Job, work: Callable[[Progress], object]) -> None:
        with self._turn:
            job.stage = "Starting"
            try:
                job.result = work(job.report)
            except (WordkinError, OSError) as error:
                job.problem = in_words(error)
            except Exception:
                log.exception("%s failed.", job.title)
                job.problem = (
                    "wordkin met a fault of its own. The window that it runs in says more."
                )
            job.finished = True
