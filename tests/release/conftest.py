"""`make test-release` installs the release and runs these. `make test` leaves them out."""

import subprocess
from contextlib import ExitStack

import pytest

from tests.release.versions import RELEASED
from tests.support.commands import Command
from tests.support.processes import ServerProcess


@pytest.fixture(scope="session", autouse=True)
def _the_release_runs_its_own_code():
    script = "import numerica_client, numerica_protocol, numerica_server as s; print(s.__file__)"
    assert ".venv-release" in subprocess.check_output([RELEASED.python, "-c", script], text=True)


@pytest.fixture
def running():
    with ExitStack() as running:
        yield running


@pytest.fixture
def numerica(tmp_path, running):
    """Starts a version's command in line mode. `home` names its data folder, which is also its current folder."""

    def start(version, *arguments, home="ada"):
        return running.enter_context(Command(tmp_path / home, *arguments, command=version.program))

    return start


@pytest.fixture
def serve(tmp_path, running):
    """Starts a version's server. All of a test's servers have the same data folder."""

    def start(version, *options, port=0):
        return running.enter_context(ServerProcess(tmp_path / "server", *options, command=version.program, port=port))

    return start
