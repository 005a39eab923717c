import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest

from numerica_protocol.errors import Refusal
from numerica_server.strategy.worker_pool import WorkerPool

GUARD = 120


@pytest.fixture
def pool():
    with closing(WorkerPool(2, niceness=3)) as pool:
        yield pool


def ask(pool, job, *args):
    return pool.submit(job, *args).result(GUARD)


def test_one_quiet_worker_serves_for_as_long_as_it_keeps_up(pool):
    worker = ask(pool, os.getpid)
    os.kill(worker, signal.SIGINT)
    assert ask(pool, print, "stray output") is None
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
