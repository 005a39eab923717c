import asyncio
import json
import socket
import ssl
import sys
from contextlib import asynccontextmanager
from http import HTTPStatus
from types import SimpleNamespace

import pytest
import trustme
import truststore
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from numerica_client.connection import dial as dialling
from numerica_client.connection.dial import CutOff, Refused, Unreachable, dial
from numerica_client.connection.invite import Invite
from numerica_protocol.wire.commands import Join

HELLO = Join(room="KWTBR", name="Ada")


def at(port, **fields):
    return Invite("127.0.0.1", port, "KWTBR", **fields)


@asynccontextmanager
async def answering(frame=None, **options):
    async def answer(link):
        await link.recv()
        if frame is not None:
            await link.send(frame)
            await link.wait_closed()

    async with serve(answer, "127.0.0.1", 0, **options) as server:
        yield server.sockets[0].getsockname()[1]


async def test_a_closed_port_is_no_server():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(Unreachable, match=r"No server is running at 127\.0\.0\.1"):
            await dial(at(reserved.getsockname()[1]), HELLO)


async def test_silence_names_a_firewall_and_guest_wifi(monkeypatch):
    monkeypatch.setattr(dialling, "DIAL_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(Unreachable, match=r"firewall.*guest Wi-Fi"):
        await dial(at(silent.getsockname()[1]), HELLO)


async def test_a_dial_that_is_given_up_is_reset_so_that_its_hello_cannot_arrive_late():
    heard, ended = asyncio.Event(), asyncio.get_running_loop().create_future()

    async def stay_silent(link):
        await link.recv()
        heard.set()
        try:
            await link.recv()
        except ConnectionClosed as closed:
            ended.set_result(closed.__cause__)

    async with serve(stay_silent, "127.0.0.1", 0) as server:
        attempt = asyncio.create_task(dial(at(server.sockets[0].getsockname()[1]), HELLO))
        await heard.wait()
        attempt.cancel()
        assert isinstance(await ended, ConnectionResetError)


async def test_an_unknown_machine_is_named(monkeypatch):
    def unknown(*_, **__):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    with pytest.raises(Unreachable, match="No machine called attic"):
        await dial(Invite("attic"), HELLO)


async def test_a_web_server_is_told_from_ours():
    async with answering(process_request=lambda link, _: link.respond(HTTPStatus.NOT_FOUND, "")) as port:
        with pytest.raises(Unreachable, match=r"HTTP 404.*must pass WebSockets"):
            await dial(at(port), HELLO)


@pytest.mark.parametrize("is_reset", [False, True], ids=["closed", "reset"])
async def test_a_link_that_ends_before_the_welcome_is_cut_off(is_reset):
    async def hang_up(link):
        await link.recv()
        if is_reset:
            link.transport.abort()

    async with serve(hang_up, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        with pytest.raises(CutOff) as cut:
            await dial(at(port), HELLO)
    assert str(cut.value) == f"The link to 127.0.0.1:{port} was cut before the server answered. Try again."


async def test_a_link_that_falls_silent_before_the_welcome_is_cut_off(monkeypatch):
    deadline = asyncio.timeout(None)
    monkeypatch.setattr(dialling, "asyncio", SimpleNamespace(timeout=lambda _: deadline))

    async def let_time_run_out(link):
        await link.recv()
        deadline.reschedule(0)
        await link.wait_closed()

    async with serve(let_time_run_out, "127.0.0.1", 0) as server:
        with pytest.raises(CutOff, match="fell silent before the server answered"):
            await dial(at(server.sockets[0].getsockname()[1]), HELLO)


async def test_tls_faults_say_what_to_try(monkeypatch):
    for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(variable, raising=False)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    async with answering(ssl=context) as port:
        with pytest.raises(Unreachable, match=r"certificate .* is not trusted"):
            await dial(at(port, secure=True), HELLO)
        with pytest.raises(Unreachable, match="https://"):
            await dial(at(port), HELLO)


@pytest.mark.skipif(sys.platform == "win32", reason="There, Python reads the system's store itself.")
async def test_a_certificate_that_only_the_system_trusts_is_accepted(monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    system = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    system.load_verify_locations(cadata=authority.cert_pem.bytes().decode())
    monkeypatch.setattr(dialling, "truststore", SimpleNamespace(SSLContext=lambda _: system))
    for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(variable, raising=False)
    async with answering('[{"type":"error","code":"no_such_room","message":"Reached."}]', ssl=context) as port:
        with pytest.raises(Refused, match="Reached"):
            await dial(at(port, secure=True), HELLO)


@pytest.mark.parametrize(
    ("frame", "code", "words"),
    [
        ('[{"type":"welcome","protocol":2}]', "bad_protocol", "speaks protocol 2 and this client 1"),
        ('[{"type":"welcome","protocol":1}]', "bad_protocol", "not a Numerica server"),
        ('[{"type":"pong"}]', "bad_protocol", "not a Numerica server"),
        ("[]", "bad_protocol", "not a Numerica server"),
        ("hello", "bad_protocol", "not a Numerica server"),
        (b"\xff", "bad_protocol", "not a Numerica server"),
        pytest.param("[" * 100_000, "bad_protocol", "not a Numerica server", id="deep"),
        (
            json.dumps([{"type": "error", "code": "room_locked", "message": "Locked\x1b."}]),
            "room_locked",
            r"^Locked\.$",
        ),
        ('[{"type":"bye","reason":"shutdown","message":"Stopping.","retry":true}]', "unavailable", "Stopping"),
        ('[{"type":"bye","reason":"limit","message":"Full.","retry":false}]', "limit", "Full"),
    ],
)
async def test_anything_but_a_welcome_is_a_refusal(frame, code, words):
    async with answering(frame) as port:
        with pytest.raises(Refused, match=words) as refusal:
            await dial(at(port), HELLO)
    assert refusal.value.code == code


async def test_a_nearby_server_is_not_dialled_through_a_proxy(monkeypatch):
    with socket.socket() as no_proxy:
        no_proxy.bind(("127.0.0.1", 0))
        for variable in ("http_proxy", "https_proxy", "ws_proxy"):
            monkeypatch.setenv(variable, f"http://127.0.0.1:{no_proxy.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        async with answering('[{"type":"error","code":"no_such_room","message":"Reached."}]') as port:
            with pytest.raises(Refused, match="Reached"):
                await dial(at(port), HELLO)


async def test_a_broken_proxy_setting_is_named(monkeypatch):
    monkeypatch.setattr(Invite, "is_nearby", False)
    monkeypatch.setenv("ws_proxy", "gopher://127.0.0.1:1")
    monkeypatch.setenv("no_proxy", "")
    async with answering() as port:
        with pytest.raises(Unreachable, match="web proxy"):
            await dial(at(port), HELLO)
