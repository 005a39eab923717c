"""Prometheus metrics, on a port of their own. docs/operating.md lists them."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from itertools import accumulate
from time import perf_counter
from typing import get_args

from prometheus_client import CollectorRegistry, Metric, ProcessCollector, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from numerica_protocol.errors import Code
from numerica_server.metric_counts import BOUNDS, COUNTS, Durations
from numerica_server.server import CannotListen, Server
from numerica_server.strategy.worker_pool import Cause

LAG_SECONDS = 0.1


@asynccontextmanager
async def serving_metrics(server: Server, host: str, port: int) -> AsyncIterator[int]:
    """Gives the port. A thread answers, so that a loop that is stuck can still be looked at."""
    registry, lag = CollectorRegistry(), Durations()
    registry.register(_Numerica(server, lag))
    ProcessCollector(registry=registry)
    try:
        http, _ = await asyncio.to_thread(start_http_server, port, host, registry)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or "there is no such address"
        raise CannotListen(f"Cannot serve metrics on {host}, port {port}: {cause}.") from None
    timing = asyncio.create_task(_time_lag(lag))
    try:
        yield http.server_port
    finally:
        timing.cancel()
        await asyncio.to_thread(http.shutdown)
        http.server_close()


async def _time_lag(lag: Durations) -> None:
    while True:
        due = perf_counter() + LAG_SECONDS
        await asyncio.sleep(LAG_SECONDS)
        lag.add(max(0.0, perf_counter() - due))


class _Numerica(Collector):
    """Runs outside the loop, so it only reads numbers and lengths, and never walks what the loop changes."""

    def __init__(self, server: Server, lag: Durations) -> None:
        self._server, self._lag = server, lag

    def collect(self) -> Iterator[Metric]:
        server = self._server
        yield GaugeMetricFamily("numerica_rooms", "Rooms in memory.", len(server.rooms.running))
        yield GaugeMetricFamily("numerica_seats", "Connected seats in those rooms.", server.journal.guests)
        yield GaugeMetricFamily("numerica_sockets", "Open sockets, seated or not.", len(server.listener.sockets))
        yield CounterMetricFamily("numerica_moves", "Players' moves that were accepted.", COUNTS.moves)
        refusals = CounterMetricFamily("numerica_refusals", "Messages that were refused.", labels=["code"])
        for code in get_args(Code):
            refusals.add_metric([code], COUNTS.refusals[code])
        yield refusals
        yield CounterMetricFamily("numerica_slow_readers", "Sockets dropped for not reading.", COUNTS.slow_readers)
        yield CounterMetricFamily("numerica_failed_commits", "Commits that the store refused.", COUNTS.failed_commits)
        yield CounterMetricFamily("numerica_expired_rooms", "Abandoned matches deleted.", COUNTS.expired_rooms)
        lost = CounterMetricFamily("numerica_lost_workers", "Workers that were replaced in a job.", labels=["cause"])
        for cause in get_args(Cause):
            lost.add_metric([cause], COUNTS.lost_workers[cause])
        yield lost
        waiting = GaugeMetricFamily("numerica_waiting_jobs", "Jobs that wait for a worker.", labels=["kind"])
        for queue in server.archive.strategy.queues:
            waiting.add_metric([queue.what], queue.waiting)
        yield waiting
        yield _histogram("numerica_commit_seconds", "How long a commit took.", COUNTS.commits)
        yield _histogram("numerica_loop_lag_seconds", "How late a timer went off.", self._lag)


def _histogram(name: str, meaning: str, durations: Durations) -> Metric:
    buckets = list(zip([*map(str, BOUNDS), "+Inf"], accumulate(durations.counts), strict=True))
    return HistogramMetricFamily(name, meaning, buckets, durations.seconds)
