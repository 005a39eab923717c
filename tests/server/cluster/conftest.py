import asyncio
from contextlib import AsyncExitStack

import pytest

from numerica_server.config import Config
from numerica_server.server import Server
from tests.server.cluster.tables import LONG_LEASE
from tests.support.postgres import Cable

pytest.register_assert_rewrite("tests.server.store.contract")


@pytest.fixture
async def stack(postgres):
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
async def cable(postgres, stack):
    return await stack.enter_async_context(Cable(postgres.port))


@pytest.fixture
def open_store(postgres, stack):
    from numerica_server.cluster.database_url import DatabaseUrl
    from numerica_server.cluster.postgres_store import PostgresStore
    from numerica_server.cluster.schema import prepare

    async def open_store(url=postgres.url, **options):
        await prepare(DatabaseUrl(url))
        store = await PostgresStore.open(DatabaseUrl(url), LONG_LEASE, **options)
        stack.push_async_callback(store.close)
        return store

    return open_store


@pytest.fixture
def start_node(postgres, stack):
    """Starts a server in this process, and gives it a `url` and a `stop`."""

    async def start_node(**config):
        alone = await stack.enter_async_context(AsyncExitStack())
        server = Server(Config(**{"store": postgres.url, "lease_seconds": LONG_LEASE} | config))
        await alone.enter_async_context(server)
        scheme = "https" if config.get("certificate") else "http"
        server.url, server.stop = f"{scheme}://127.0.0.1:{await server.listen('127.0.0.1', 0)}", alone.aclose
        return server

    return start_node


@pytest.fixture(autouse=True)
async def _no_fault_goes_unseen(caplog):
    """Such as one in a task that nobody awaits."""
    yield
    await asyncio.sleep(0)
    assert [record.getMessage() for record in caplog.get_records("call") if record.exc_info] == []
