"""The queue for one pool of workers. Groups take turns, and within a group the first to ask is served first."""

import asyncio
import logging
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from numerica_protocol.errors import NumericaError, Refusal
from numerica_server.metric_counts import COUNTS
from numerica_server.strategy.worker_pool import WorkerLost, WorkerPool

log = logging.getLogger(__name__)

T = TypeVar("T")

MOST_OF_A_GROUP = 1000
MOST_IN_ALL = 4000
ALWAYS_ADMITTED = 16
"""A group may have so many jobs waiting however full the queue is, so that halls cannot shut a table out."""
GRACE_SECONDS = 10
"""For so long a question keeps its place through a lost link, and a review through the start of the next round."""
PLACES_SECONDS = 0.5
TELL_AGAIN_AT = 0.9
"""A place is told again once it is at most this share of the last one told. From place 1,000 that is 50 messages."""
_LOST = {"died": "died", "frozen": "was frozen", "endless": "ran out of time"}


class Asker(NamedTuple):
    group: str = ""
    """Such as a room's code."""
    still_wants: Callable[[], bool] = lambda: True
    hear_place: Callable[[int], None] = lambda place: None
    """1 is next."""


class Dropped(NumericaError):
    """The asker no longer wanted the answer."""


@dataclass(eq=False, slots=True)
class _Request:
    asker: Asker
    answer: asyncio.Future[Any]
    told: int | None = None


@dataclass(eq=False, slots=True)
class _Job:
    key: Hashable
    work: Callable[[], object]
    requests: list[_Request] = field(default_factory=list)
    groups: set[str] = field(default_factory=set)
    """Those in whose line it waits."""
    task: asyncio.Task[None] | None = None


class FairQueue:
    def __init__(self, pool: WorkerPool, what: str, on_answer: Callable[[Any, Any], None] | None = None) -> None:
        """`on_answer` gets each key and its answer, even if all who asked have gone."""
        self._pool, self.what, self._on_answer = pool, what, on_answer
        self._jobs: dict[Hashable, _Job] = {}
        self._lines: OrderedDict[str, OrderedDict[_Job, None]] = OrderedDict()
        """The group whose turn is next comes first."""
        self._running = 0
        self._telling: asyncio.TimerHandle | None = None

    def __contains__(self, key: Hashable) -> bool:
        return key in self._jobs

    @property
    def waiting(self) -> int:
        return len(self._jobs) - self._running

    async def run(self, key: Hashable, work: Callable[[], T], asker: Asker) -> T:
        """Requests with equal keys share one job, at the best of their places. Raises a Refusal if there is no room."""
        job = self._jobs.get(key) or self._admit(key, work, asker.group)
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        job.requests.append(_Request(asker, answer))
        if job.task is None:
            job.groups.add(asker.group)
            self._lines.setdefault(asker.group, OrderedDict())[job] = None
            self._start_jobs()
        return await answer

    def close(self) -> None:
        """Jobs that are running or waiting are refused."""
        self._pool.close()
        if self._telling:
            self._telling.cancel()

    def _admit(self, key: Hashable, work: Callable[[], object], group: str) -> _Job:
        ahead = len(self._lines.get(group, ()))
        if ahead >= MOST_OF_A_GROUP or (ahead >= ALWAYS_ADMITTED and self.waiting >= MOST_IN_ALL):
            raise Refusal("limit", f"The expert has {self.waiting:,} {self.what} to do first. Ask again later.")
        job = self._jobs[key] = _Job(key, work)
        return job

    def _start_jobs(self) -> None:
        while self._lines and self._running < self._pool.size:
            group, line = next(iter(self._lines.items()))
            job = next(iter(line))
            if self._drop_unwanted(job):
                continue
            self._lines.move_to_end(group)
            self._leave_lines(job)
            self._running += 1
            job.task = asyncio.create_task(self._do(job))
        if self._lines and self._telling is None:
            self._telling = asyncio.get_running_loop().call_later(PLACES_SECONDS, self._tell_places)

    async def _do(self, job: _Job) -> None:
        try:
            answer = await self._try_twice(job.work)
        except Exception as error:
            for request in _unanswered(job):
                request.answer.set_exception(error)
        else:
            if self._on_answer:
                self._on_answer(job.key, answer)
            for request in _unanswered(job):
                request.answer.set_result(answer)
        finally:
            del self._jobs[job.key]
            self._running -= 1
        self._start_jobs()

    async def _try_twice(self, work: Callable[[], object]) -> object:
        try:
            return await self._try(work)
        except WorkerLost as lost:
            if lost.cause == "endless":
                raise  # The job itself is at fault, and would only run out of time again.
        return await self._try(work)

    async def _try(self, work: Callable[[], object]) -> object:
        try:
            return await asyncio.wrap_future(self._pool.submit(work))
        except WorkerLost as lost:
            COUNTS.lost_workers[lost.cause] += 1
            log.warning("a worker for %s %s, and is replaced", self.what, _LOST[lost.cause])
            raise

    def _drop_unwanted(self, job: _Job) -> bool:
        """True if nobody is left who wants it."""
        for request in _unanswered(job):
            if not request.asker.still_wants():
                request.answer.set_exception(Dropped())
        job.requests = _unanswered(job)
        if not job.requests:
            self._leave_lines(job)
            del self._jobs[job.key]
        return not job.requests

    def _leave_lines(self, job: _Job) -> None:
        for group in job.groups:
            del self._lines[group][job]
            if not self._lines[group]:
                del self._lines[group]

    def _tell_places(self) -> None:
        self._telling = None
        for job in [job for job in self._jobs.values() if job.task is None]:
            self._drop_unwanted(job)
        for place, job in enumerate(dict.fromkeys(self._in_turn()), 1):
            for request in job.requests:
                if request.told is None or place <= request.told * TELL_AGAIN_AT:
                    request.told = place
                    request.asker.hear_place(place)
        self._start_jobs()

    def _in_turn(self) -> Iterator[_Job]:
        lines = deque(map(iter, self._lines.values()))
        while lines:
            line = lines.popleft()
            if job := next(line, None):
                yield job
                lines.append(line)


def _unanswered(job: _Job) -> list[_Request]:
    return [request for request in job.requests if not request.answer.done()]
