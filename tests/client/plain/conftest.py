import asyncio

import pytest

from numerica_client.connection.connection import create_room, join_room
from tests.support.lines import Sitter


class RoomDriver:
    def __init__(self, server_url):
        self.server_url = server_url
        self.connections, self.sitters = [], []

    async def host(self, name="Ada", *, piped=False, solo=False, runs_room=False, **settings):
        connection = await create_room(self.server_url, name, **{"beat": 0} | settings)
        self.connections.append(connection)
        return self.sit(connection, piped=piped, solo=solo, runs_room=runs_room)

    async def join(self, host, name="Bo", *, role="player", piped=False):
        guest = self.sit(await self.connect(host, name, role), piped=piped)
        await host.sees(lambda table: any(row.seat == guest.table.me.seat for row in table.seats.seats))
        return guest

    async def connect(self, host, name, role="player"):
        self.connections.append(await join_room(host.invite, name, role=role))
        return self.connections[-1]

    def sit(self, connection, **manner):
        self.sitters.append(Sitter(connection, **manner))
        return self.sitters[-1]


@pytest.fixture
async def driver(server_url):
    driver = RoomDriver(server_url)
    yield driver
    for connection in driver.connections:
        await connection.close()
    await asyncio.gather(*(sitter.quit_choice() for sitter in driver.sitters))
