import asyncio
import socket
from contextlib import aclosing

import pytest

pytest.importorskip("psycopg")

from numerica_server.cluster.database_connection import DatabaseConnection, DatabaseError, _is_quiet
from numerica_server.cluster.database_url import DatabaseUrl
from tests.server.cluster.tables import PATIENCE, eventually


@pytest.fixture
def connection(cable, stack):
    connection = DatabaseConnection(DatabaseUrl(cable.url), PATIENCE)
    stack.push_async_callback(connection.aclose)
    return connection


@pytest.mark.parametrize("connected", [False, True])
async def test_every_call_to_a_database_that_hangs_ends_and_it_reconnects(connection, cable, connected):
    if connected:
        await connection.run("SELECT 1")
    cable.plugged.clear()
    connection._seconds = 0.05
    async with asyncio.timeout(PATIENCE):
        outcomes = await asyncio.gather(*(connection.run("SELECT 1") for _ in range(20)), return_exceptions=True)
    assert {str(outcome) for outcome in outcomes} == {"the database does not answer"}
    cable.plugged.set()
    connection._seconds = PATIENCE
    assert await connection.run("SELECT 2") == [(2,)]


async def test_the_primary_is_found_behind_silent_hosts_and_is_then_tried_first(postgres, stack):
    silent = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
    ports = [*(each.getsockname()[1] for each in silent), postgres.port]
    # With no timeout, a silent host would be waited for without end.
    url = DatabaseUrl(
        f"postgresql://numerica@{','.join(f'127.0.0.1:{port}' for port in ports)}/postgres?connect_timeout=0"
    )
    async with aclosing(DatabaseConnection(url, PATIENCE)) as connection:
        assert await connection.run("SELECT 1") == [(1,)]
    assert [int(host["port"]) for host in url.hosts()] == [postgres.port, *ports[:-1]]


async def test_a_standby_is_passed_over_and_every_hosts_trouble_is_named(postgres, stack):
    closed = stack.enter_context(socket.socket())
    closed.bind(("127.0.0.1", 0))
    hosts = f"127.0.0.1:{closed.getsockname()[1]},127.0.0.1:{postgres.port}"
    url = DatabaseUrl(f"postgresql://numerica@{hosts}/postgres?options=-cdefault_transaction_read_only%3Don")
    async with aclosing(DatabaseConnection(url, PATIENCE)) as connection:
        with pytest.raises(DatabaseError) as failed:
            await connection.run("SELECT 1")
    assert "refused" in failed.value.cause
    assert "read-only" in failed.value.cause


async def test_a_call_to_a_database_that_hangs_can_be_cancelled(connection, cable):
    await connection.run("SELECT 1")
    cable.plugged.clear()
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(connection.run("SELECT 1"), 0.05)
    await asyncio.wait_for(connection.aclose(), PATIENCE / 2)


async def test_a_connection_that_was_ended_while_idle_costs_no_call(connection, postgres):
    [(backend,)] = await connection.run("SELECT pg_backend_pid()")
    postgres.sql("SELECT pg_terminate_backend(%s)", backend)
    await eventually(lambda: not _is_quiet(connection._socket))
    assert await connection.run("SELECT 2") == [(2,)]


async def test_commits_are_durable_and_fenced_whatever_the_sites_defaults(postgres, stack):
    lax = "?options=-csynchronous_commit%3Doff%20-cdefault_transaction_isolation%3Dserializable"
    connection = DatabaseConnection(DatabaseUrl(postgres.url + lax), PATIENCE)
    stack.push_async_callback(connection.aclose)
    assert await connection.run(
        "SELECT current_setting('synchronous_commit'), current_setting('transaction_isolation')"
    ) == [("on", "read committed")]


async def test_players_are_told_no_host_or_user(postgres):
    connection = DatabaseConnection(DatabaseUrl(postgres.url.removesuffix("postgres") + "absent"), PATIENCE)
    with pytest.raises(DatabaseError) as raised:
        await connection.run("SELECT 1")
    assert str(raised.value) == "the database cannot be reached"
    assert 'database "absent" does not exist' in raised.value.cause
