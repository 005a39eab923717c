import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest

from numerica_protocol.errors import Refusal
from numerica_server.strategy import worker_pool
from numerica_server.strategy.worker_pool import WorkerLost, WorkerPool

GUARD = 120


@pytest.fixture
def pool():
    with closing(WorkerPool(2, niceness=3)) as pool:
        yield pool


def ask(pool, job, *args):
    return pool.submit(job, *args).result(GUARD)


def test_one_quiet_worker_serves_for_as_long_as_it_keeps_up(pool, monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS")
    worker = ask(pool, os.getpid)
    os.kill(worker, signal.SIGINT)
    assert ask(pool, print, "stray output") is None
    assert ask(pool, os.write, 1, b"stray bytes") == 11
    with pytest.raises(RuntimeError, match="invalid literal"):
        ask(pool, int, "x")
    assert ask(pool, os.nice, 0) == min(os.nice(0) + 3, 19)
    assert ask(pool, os.getenv, "OPENBLAS_NUM_THREADS") == "1"
    assert ask(pool, os.getpid) == worker != os.getpid()


def test_a_worker_that_dies_fails_its_job_and_is_replaced(pool):
    first = ask(pool, os.getpid)
    with pytest.raises(Refusal) as refused:
        ask(pool, os._exit, 1)
    assert refused.value.code == "unavailable"
    second = ask(pool, os.getpid)
    os.kill(second, signal.SIGKILL)
    os.waitid(os.P_PID, second, os.WEXITED | os.WNOWAIT)
    assert ask(pool, os.getpid) not in (first, second)


def test_closing_ends_the_workers_and_refuses_every_job(pool):
    worker = ask(pool, os.getpid)
    futures = [pool.submit(time.sleep, 3600) for _ in range(3)]
    pool.close()
    assert [future.exception(0).code for future in futures] == ["unavailable"] * 3
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)
    with pytest.raises(Refusal):
        pool.submit(os.getpid)


def test_a_worker_in_the_middle_of_a_job_dies_with_its_parent(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    job = f"held = open({str(pipe)!r}, 'w'); import time; time.sleep({GUARD}); print('lived', file=held, flush=True)"
    script = (
        f"from numerica_server.strategy.worker_pool import WorkerPool; WorkerPool(1, 0).submit(exec, {job!r}).result()"
    )
    with subprocess.Popen([sys.executable, "-c", script]) as parent, pipe.open() as held_by_worker:
        parent.kill()
        assert held_by_worker.read() == ""


@pytest.fixture
def by_hand(monkeypatch):
    """A pool whose watch ticks only when the test says so."""
    monkeypatch.setattr(WorkerPool, "_watch", lambda _: None)
    with closing(WorkerPool(2, niceness=0, cpu_seconds=0.05)) as pool:
        yield pool


def ticks_until_lost(pool, future):
    while not pool._busy:
        time.sleep(0.001)
    (worker,), ticks = pool._busy, 0
    while not worker.ended_as:
        with pool._lock:
            pool._tick()
        ticks += 1
    assert isinstance(future.exception(GUARD), WorkerLost)
    return ticks, future.exception().cause


@pytest.mark.parametrize("job", [b"", b"too long for the pipe" * 100_000], ids=["reading", "writing"])
def test_a_stopped_worker_is_replaced_and_the_next_is_given_longer(by_hand, job):
    waits = []
    for _ in range(2):
        os.kill(stopped := ask(by_hand, os.getpid), signal.SIGSTOP)
        os.waitid(os.P_PID, stopped, os.WSTOPPED | os.WNOWAIT)
        waits.append(ticks_until_lost(by_hand, by_hand.submit(len, job)))
        with pytest.raises(ProcessLookupError):
            os.kill(stopped, 0)
    assert waits == [(11, "frozen"), (21, "frozen")]
    for _ in range(int(worker_pool.CALM_SECONDS / worker_pool.TICK_SECONDS) + 1):
        by_hand._tick()
    assert not by_hand._doublings


def test_an_endless_job_is_ended_and_its_line_is_known():
    with closing(WorkerPool(1, niceness=0, cpu_seconds=0.3, frozen_seconds=GUARD)) as pool:
        with pytest.raises(WorkerLost) as lost:
            ask(pool, exec, "pass\nwhile True: pass")
        assert (lost.value.cause, lost.value.lines[0]) == ("endless", ("<string>", 2))


@pytest.mark.slow
def test_a_job_that_gets_on_outlasts_the_wait_and_one_that_is_blocked_does_not():
    with closing(WorkerPool(1, niceness=0)) as pool:
        assert ask(pool, exec, "import time\nfor _ in range(70): time.sleep(0.1); sum(range(20_000))") is None
        with pytest.raises(WorkerLost) as lost:
            ask(pool, time.sleep, 3600)
        assert lost.value.cause == "frozen"


def test_all_idle_workers_but_one_end_after_a_while(by_hand, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    for meeting in [by_hand.submit(exec, f"open({str(pipe)!r}, {mode!r}).close()") for mode in "rw"]:
        meeting.result(GUARD)
    assert len(by_hand._idle) == 2
    for _ in range(3 * int(worker_pool.SPARE_SECONDS / worker_pool.TICK_SECONDS)):
        by_hand._tick()
    assert len(by_hand._idle) == 1
