import pytest

from numerica_client.connection.connection import create_room, join_room
from tests.support.screens import comes_to


class Rooms:
    def __init__(self, server_url):
        self.server_url, self.connections = server_url, []

    async def host(self, name="Ada", **settings):
        self.connections.append(await create_room(self.server_url, name, **{"beat": 0} | settings))
        return self.connections[-1]

    async def join(self, host, name="Bo", role="player"):
        self.connections.append(guest := await join_room(host.invite, name, role=role))
        return guest

    async def pair(self, **settings):
        """Ada and Bo, at the first call if that comes by itself."""
        ada = await self.host(**settings)
        bo = await self.join(ada)
        await ada.start()
        await comes_to(bo, lambda table: table.phase == "playing")
        return ada, bo


@pytest.fixture
async def rooms(server_url, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    rooms = Rooms(server_url)
    yield rooms
    for connection in rooms.connections:
        await connection.close()
