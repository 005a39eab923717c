"""One load on one fresh server."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from benchmarks.speed.servers import OURS, Contender, Running, running
from numerica_client.load.plan import Plan, percentile
from numerica_client.load.run import LoadTest


class Reading(NamedTuple):
    cpu: float
    """Microseconds a move."""
    memory: float
    """Kilobytes a connection."""
    rate: float
    """Moves a second."""
    ack_p50: float
    """In milliseconds, as are the rest."""
    ack_p99: float
    call_p50: float
    call_p99: float


async def measure(contender: Contender, plan: Plan, warm_up: Plan) -> Reading:
    with running(contender) as server:
        # So that Node's compiler has done its work, and neither server pays for first uses.
        await _play(server, warm_up)
        return await _play(server, plan)


async def memory_over_rooms(wave: Plan, waves: int) -> list[float]:
    """Our server's megabytes after each wave of rooms has played a round and left."""
    sizes = []
    with running(OURS) as server:
        for _ in range(waves):
            await _play(server, wave)
            sizes.append(server.resident_bytes() / 1e6)
    return sizes


async def _play(server: Running, plan: Plan) -> Reading:
    before = server.resident_bytes()
    with _no_collector(), LoadTest(server.wire_format, plan) as load_test:
        await load_test.join()
        cpu = [server.cpu_seconds()]
        await load_test.play(when_timed=lambda: cpu.append(server.cpu_seconds()))
        grown = server.resident_bytes() - before
        await load_test.leave()
    figures = load_test.figures
    return Reading(
        1e6 * (cpu[1] - cpu[0]) / figures.moves,
        grown / plan.sockets / 1000,
        figures.moves / figures.seconds,
        *(1000 * percentile(times, share) for times in (figures.acks, figures.calls) for share in (0.5, 0.99)),
    )


@contextmanager
def _no_collector() -> Iterator[None]:
    """A pause of this process would be timed as the server's."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
        gc.collect()
