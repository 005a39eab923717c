import os
import signal

import pytest

from numerica_server.config import Config
from numerica_server.server import Server
from numerica_server.strategy.worker_pool import ONE_THREAD
from tests.support.games import add_game, zigzag  # noqa: F401
from tests.support.postgres import Postgres, why_not
from tests.support.puzzles import set_review  # noqa: F401
from tests.support.relay import Relay
from tests.support.stage import staged

os.environ.update(ONE_THREAD)  # Before NumPy loads. Its idle threads would treble the CPU time of the expert's tests.


def pytest_configure():
    # For every command that a test starts, too. Those in a network namespace of their own turn it back on.
    os.environ["NUMERICA_NO_MDNS"] = "1"
    # Under nohup, the commands that tests start would ignore SIGHUP too. A handler is not passed on to them.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMERICA_HOME", str(tmp_path / "home"))


@pytest.fixture
async def server_url():
    async with Server(Config(store="memory:")) as server:
        yield f"http://127.0.0.1:{await server.listen('127.0.0.1', 0)}"


@pytest.fixture
async def stage(caplog):
    async with staged(caplog) as stage:
        yield stage


@pytest.fixture
async def relay(stage):
    return await Relay.before(stage)


@pytest.fixture(scope="session")
def _postgres():
    if reason := why_not():
        pytest.skip(reason)
    with Postgres() as postgres:
        yield postgres


@pytest.fixture
def postgres(_postgres):
    """With nothing of ours in it."""
    if _postgres.process.poll() is not None:
        _postgres.start()
    _postgres.sql("DROP SCHEMA IF EXISTS numerica CASCADE")
    return _postgres


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _unskipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _unskipped((yield))


def _unskipped(report):
    """CI installs all that the tests need, so a skip there means that something went unchecked."""
    if report.skipped and os.environ.get("FORBID_SKIPS"):
        report.outcome, report.longrepr = "failed", f"skips are forbidden here: {report.longrepr}"
    return report
