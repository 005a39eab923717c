from contextlib import AsyncExitStack

import pytest

from numerica_server.config import Config
from numerica_server.server import Server
from tests.support.archive import Site


@pytest.fixture(params=["sqlite", "postgres"])
def store_url(request, tmp_path):
    return (
        request.getfixturevalue("postgres").url if request.param == "postgres" else f"sqlite:{tmp_path}/rooms.sqlite3"
    )


@pytest.fixture
async def start_site(store_url):
    """Starts a server on that store, having stopped the one before."""
    async with AsyncExitStack() as running:

        async def start_site(store=store_url, **config):
            await running.aclose()
            server = await running.enter_async_context(Server(Config(store=store, lease_seconds=60, **config)))
            site = Site(server, await server.listen("127.0.0.1", 0))
            running.push_async_callback(hang_up, site)
            return site

        yield start_site


async def hang_up(site):
    for wire in site.wires:
        await wire.drop()


@pytest.fixture
async def site(start_site):
    return await start_site()
