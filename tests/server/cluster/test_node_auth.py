import asyncio
import hashlib

import pytest
import trustme

pytest.importorskip("psycopg")

from numerica_client.connection.connection import create_room, join_room
from numerica_server.cluster import node_auth
from numerica_server.cluster.lease import NodeInfo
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
    info = (await start_node()).node.info
    await node_auth.as_client(*await connect(info.port), info)
    with pytest.raises(EOFError):
        await node_auth.as_client(*await connect(info.port), info._replace(key=bytes(32)))


async def test_a_node_says_nothing_to_what_is_not_a_node(start_node, connect):
    reader, writer = await connect((await start_node()).node.info.port)
    writer.write(b"GET /healthz HTTP/1.1\r\n\r\n")
    assert await asyncio.wait_for(reader.read(), PATIENCE) == b""


async def test_the_key_never_crosses_and_a_proof_serves_once(start_node, connect, stack):
    info = (await start_node()).node.info
    cable = await stack.enter_async_context(Cable(info.port))
    await node_auth.as_client(*await connect(cable.port), info)
    assert info.key not in cable.carried
    opening = len(node_auth.GREETING) + node_auth.SIZE
    reader, writer = await connect(info.port)
    writer.write(cable.carried[:opening] + cable.carried[2 * opening :][: node_auth.SIZE])
    assert len(await asyncio.wait_for(reader.read(), PATIENCE)) == opening


async def test_a_dialler_refuses_an_answer_that_only_echoes_its_own_proof(connect, stack):
    async def echo(reader, writer):
        stack.callback(writer.close)
        writer.write(await reader.readexactly(len(node_auth.GREETING) + node_auth.SIZE))
        writer.write(await reader.readexactly(node_auth.SIZE))

    server = await asyncio.start_server(echo, "127.0.0.1", 0)
    stack.callback(server.close)
    port = server.sockets[0].getsockname()[1]
    with pytest.raises(node_auth.AuthenticationFailed, match="does not have the key"):
        await node_auth.as_client(*await connect(port), NodeInfo("127.0.0.1", port, bytes(32), None))


async def test_a_node_with_a_certificate_is_reached_over_tls(
    start_node, connect, stack, postgres, tmp_path, monkeypatch
):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "node.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    owner, other = await start_node(certificate=tmp_path / "node.pem"), await start_node()
    info = owner.node.info
    cable = await stack.enter_async_context(Cable(info.port))
    postgres.sql("UPDATE numerica.nodes SET port = %s WHERE port = %s", cable.port, info.port)
    ada = await stack.enter_async_context(await create_room(owner.url, "Ada"))
    bo = await stack.enter_async_context(await join_room(f"{other.url}/{ada.table.code}", "Bo"))
    assert cable.carried
    assert bo.link.token.encode() not in cable.carried
    with pytest.raises(node_auth.AuthenticationFailed, match="certificate"):
        await node_auth.as_client(
            *await connect(info.port, node_auth.client_tls()), info._replace(certificate=hashlib.sha256().digest())
        )
