import asyncio

import pytest

pytest.importorskip("psycopg")

from numerica_server.cluster.database import Database
from numerica_server.cluster.line import DatabaseTrouble, Line, _is_quiet
from tests.server.cluster.tables import PATIENCE, eventually


@pytest.fixture
def line(cable, stack):
    line = Line(Database(cable.url), PATIENCE)
    stack.push_async_callback(line.aclose)
    return line


@pytest.mark.parametrize("connected", [False, True])
async def test_every_call_to_a_database_that_hangs_ends_and_the_line_mends(line, cable, connected):
    if connected:
        await line.run("SELECT 1")
    cable.plugged.clear()
    line._seconds = 0.05
    async with asyncio.timeout(PATIENCE):
        outcomes = await asyncio.gather(*(line.run("SELECT 1") for _ in range(20)), return_exceptions=True)
    assert {str(outcome) for outcome in outcomes} == {"the database does not answer"}
    cable.plugged.set()
    line._seconds = PATIENCE
    assert await line.run("SELECT 2") == [(2,)]


async def test_a_call_to_a_database_that_hangs_can_be_cancelled(line, cable):
    await line.run("SELECT 1")
    cable.plugged.clear()
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(line.run("SELECT 1"), 0.05)
    await asyncio.wait_for(line.aclose(), PATIENCE / 2)


async def test_a_connection_that_was_ended_while_idle_costs_no_call(line, postgres):
    [(backend,)] = await line.run("SELECT pg_backend_pid()")
    postgres.sql("SELECT pg_terminate_backend(%s)", backend)
    await eventually(lambda: not _is_quiet(line._socket))
    assert await line.run("SELECT 2") == [(2,)]


async def test_commits_are_durable_and_fenced_whatever_the_sites_defaults(postgres, stack):
    lax = "?options=-csynchronous_commit%3Doff%20-cdefault_transaction_isolation%3Dserializable"
    line = Line(Database(postgres.url + lax), PATIENCE)
    stack.push_async_callback(line.aclose)
    assert await line.run("SELECT current_setting('synchronous_commit'), current_setting('transaction_isolation')") == [
        ("on", "read committed")
    ]


async def test_players_are_told_no_host_or_user(postgres):
    line = Line(Database(postgres.url.removesuffix("postgres") + "absent"), PATIENCE)
    with pytest.raises(DatabaseTrouble) as raised:
        await line.run("SELECT 1")
    assert str(raised.value) == "the database cannot be reached"
    assert 'database "absent" does not exist' in raised.value.cause
