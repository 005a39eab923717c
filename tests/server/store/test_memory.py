import pytest

from numerica_server.store.memory import MemoryStore
from tests.server.store.contract import StoreContract


class TestMemoryStore(StoreContract):
    @pytest.fixture
    def opener(self):
        rooms = {}

        async def opener():
            return MemoryStore(rooms)

        return opener
