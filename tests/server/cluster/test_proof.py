import asyncio
import hashlib

import pytest
import trustme

pytest.importorskip("psycopg")

from numerica_client.connection import create_room, join_room
from numerica_server.cluster import proof
from numerica_server.cluster.lease import Card
from tests.server.cluster.tables import PATIENCE
from tests.support.postgres import Cable


@pytest.fixture
def connect(stack):
    async def connect(port, tls=None):
        reader, writer = await asyncio.open_connection("127.0.0.1", port, ssl=tls)
        stack.callback(writer.close)
        return reader, writer

    return connect


async def test_a_node_hangs_up_on_a_dialler_with_another_key(start_node, connect):
    card = (await start_node()).node.card
    await proof.as_dialler(*await connect(card.port), card)
    with pytest.raises(EOFError):
        await proof.as_dialler(*await connect(card.port), card._replace(key=bytes(32)))


async def test_a_node_says_nothing_to_what_is_not_a_node(start_node, connect):
    reader, writer = await connect((await start_node()).node.card.port)
    writer.write(b"GET /healthz HTTP/1.1\r\n\r\n")
    assert await asyncio.wait_for(reader.read(), PATIENCE) == b""


async def test_the_key_never_crosses_and_a_proof_serves_once(start_node, connect, stack):
    card = (await start_node()).node.card
    cable = await stack.enter_async_context(Cable(card.port))
    await proof.as_dialler(*await connect(cable.port), card)
    assert card.key not in cable.carried
    opening = len(proof.GREETING) + proof.SIZE
    reader, writer = await connect(card.port)
    writer.write(cable.carried[:opening] + cable.carried[2 * opening :][: proof.SIZE])
    assert len(await asyncio.wait_for(reader.read(), PATIENCE)) == opening


async def test_a_dialler_refuses_an_answer_that_only_echoes_its_own_proof(connect, stack):
    async def echo(reader, writer):
        stack.callback(writer.close)
        writer.write(await reader.readexactly(len(proof.GREETING) + proof.SIZE))
        writer.write(await reader.readexactly(proof.SIZE))

    server = await asyncio.start_server(echo, "127.0.0.1", 0)
    stack.callback(server.close)
    port = server.sockets[0].getsockname()[1]
    with pytest.raises(proof.Unproven, match="does not have the key"):
        await proof.as_dialler(*await connect(port), Card("127.0.0.1", port, bytes(32), None))


async def test_a_node_with_a_certificate_is_reached_over_tls(
    start_node, connect, stack, postgres, tmp_path, monkeypatch
):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "node.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    owner, other = await start_node(certificate=tmp_path / "node.pem"), await start_node()
    card = owner.node.card
    cable = await stack.enter_async_context(Cable(card.port))
    postgres.sql("UPDATE numerica.nodes SET port = %s WHERE port = %s", cable.port, card.port)
    ada = await stack.enter_async_context(await create_room(owner.url, "Ada"))
    bo = await stack.enter_async_context(await join_room(f"{other.url}/{ada.table.code}", "Bo"))
    assert cable.carried
    assert bo.link.token.encode() not in cable.carried
    with pytest.raises(proof.Unproven, match="certificate"):
        await proof.as_dialler(
            *await connect(card.port, proof.by_card()), card._replace(certificate=hashlib.sha256().digest())
        )
