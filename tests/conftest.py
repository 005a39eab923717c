import pytest

from numerica_server.config import Config
from numerica_server.server import Server


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMERICA_HOME", str(tmp_path / "home"))


@pytest.fixture
async def server_url():
    async with Server(Config(store="memory:")) as server:
        yield f"http://127.0.0.1:{await server.listen('127.0.0.1', 0)}"
