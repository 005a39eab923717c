import pytest

from numerica_server.store import open_store
from tests.server.store.contract import StoreContract


class TestSqliteStore(StoreContract):
    @pytest.fixture
    def opener(self, tmp_path):
        return lambda: open_store(f"sqlite:{tmp_path / 'rooms.sqlite3'}")
