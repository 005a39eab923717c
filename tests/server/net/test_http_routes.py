import asyncio
import gzip
import hashlib
import io
import re
from base64 import b64encode
from contextlib import AsyncExitStack
from email.utils import parsedate_to_datetime
from urllib.parse import quote, urljoin

import pytest
import segno

from numerica_server.config import Config
from numerica_server.net.http_app import MAX_BODY_BYTES
from numerica_server.net.http_routes import SERVER, routes, text
from numerica_server.server import Server
from tests.support.http import fetch

INVITE = "https://club.example/games/KWTBR"


@pytest.fixture
def folder(tmp_path):
    web = tmp_path / "web"
    (web / "views").mkdir(parents=True)
    (web / "index.html").write_text('<html data-rooms="{rooms}"><script src="{static}/views/main.js">')
    (web / "views" / "main.js").write_text("one")
    (web / "views" / "main.d.ts").write_text("not for browsers")
    (tmp_path / "secret.txt").write_text("secret")
    return web


@pytest.fixture
async def serve(folder):
    """Starts a server, and returns its port."""

    async def serve(trouble=None, **config):
        server = await servers.enter_async_context(Server(Config(**{"store": "memory:", "web_files": folder} | config)))
        server.journal.trouble = trouble
        return await server.listen("127.0.0.1", 0)

    async with AsyncExitStack() as servers:
        yield serve


async def script_of(port):
    return "/" + re.search(r'src="(.*?)"', (await fetch(port, "/")).body.decode())[1]


@pytest.mark.parametrize("path", ["/", "/KWTBR", "/kwtbr", "/KWTBR?from=chat"])
async def test_the_page_answers_at_the_root_and_at_any_code_with_a_strict_policy(serve, path):
    page = await fetch(await serve(), path)
    assert page.body.startswith(b"<html")
    assert page.headers["Content-Type"] == "text/html; charset=utf-8"
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in page.headers["Content-Security-Policy"]


async def test_the_page_carries_one_script_which_its_policy_allows_and_which_knows_the_files(serve, folder):
    (folder / "index.html").write_text('<script data-files="{files}">{refetch}</script>')
    (folder / "refetch.js").write_bytes(b"{ again(); }\r\n")
    page = await fetch(await serve(), "/")
    assert page.body == b'<script data-files="views/main.js">{ again(); }\n</script>'
    digest = b64encode(hashlib.sha256(b"{ again(); }\n").digest()).decode()
    assert f"script-src 'self' 'sha256-{digest}';" in page.headers["Content-Security-Policy"]


@pytest.mark.parametrize(("open_to_all", "told"), [(True, b'"open"'), (False, b'"closed"')])
async def test_the_page_says_whether_rooms_can_be_created(serve, open_to_all, told):
    assert told in (await fetch(await serve(open_to_all=open_to_all), "/")).body


async def test_a_slash_after_the_code_is_taken_off_by_a_relative_redirect(serve):
    moved = await fetch(await serve(), "/kwtbr/")
    assert (moved.status, moved.headers["Location"]) == (308, "../KWTBR")


@pytest.mark.parametrize(
    "path",
    [
        *("/KWTBR).", "/KWTBR%E2%80%9D", "/kwtbr%E3%80%82", "/KWTBR%E2%80%A6", "/KWTBR!?", "/KWTBR%3E,", "/KWTBR%94"),
        *("/KWTBR/).", "/KWTBR)./", "/KWTBR//", "/%C2%ABKWTBR%C2%BB", "/KWT%20BR", "/KWTBR%20thx", "/KWTBR%0D%0A"),
        *(quote("/KWTBR。来てね"), quote("/ＫＷＴＢＲ"), quote("/KWTBR🎲")),
    ],
)
async def test_an_invite_with_punctuation_is_sent_on_to_the_clean_one_behind_any_sub_path(serve, path):
    moved = await fetch(await serve(), path)
    assert moved.status == 308
    assert urljoin(f"https://club.example/games{path.replace('//', '/x/')}", moved.headers["Location"]) == INVITE


@pytest.mark.parametrize("path", ["/KWTB).", "/KWTBRA.", "/KWTBR.js", "/KWTBR/ws", "//elsewhere.example/KWTBR.", "/)."])
async def test_no_other_path_is_sent_on(serve, path):
    assert (await fetch(await serve(), path)).status == 404


async def test_an_upgrade_moves_the_files_and_the_page_is_always_asked_for(serve, folder):
    old = await serve()
    (folder / "views" / "main.js").write_text("two")
    new = await serve()
    assert (await fetch(new, "/")).headers["Cache-Control"] == "no-cache"
    assert "immutable" in (await fetch(new, await script_of(new))).headers["Cache-Control"]
    assert [(await fetch(port, await script_of(port))).body for port in (old, new)] == [b"one", b"two"]

    path, redirects = await script_of(old), 0
    while (answer := await fetch(new, path)).status == 307:
        assert (answer.headers["Cache-Control"], answer.headers["Connection"]) == ("no-store", "close")
        path, redirects = urljoin(path, answer.headers["Location"]), redirects + 1
        assert redirects < 20, "a browser would have given up"
    assert (answer.status, answer.headers["Cache-Control"]) == (404, "no-store")
    assert "?try=" in path
    assert (await fetch(old, path)).body == b"one"


@pytest.mark.parametrize("tries", ["x", "-1", "%C2%B2", "9" * 5000], ids=lambda tries: tries[:6])
async def test_a_count_of_redirects_that_is_not_ours_ends_them(serve, tries):
    assert (await fetch(await serve(), f"/static/0123456789ab/main.js?try={tries}")).status == 404


@pytest.mark.parametrize("tail", ["main.d.ts", "", "../../secret.txt", "%2e%2e/%2e%2e/secret.txt", "../index.html"])
async def test_only_the_packaged_files_are_served(serve, tail):
    port = await serve()
    assert (await fetch(port, (await script_of(port)).replace("main.js", tail))).status == 404


async def test_files_are_compressed_only_for_those_who_accept_it(serve):
    port = await serve()
    packed = await fetch(port, await script_of(port), headers={"Accept-Encoding": "br, gzip"})
    assert (packed.headers["Content-Encoding"], gzip.decompress(packed.body)) == ("gzip", b"one")
    assert (await fetch(port, await script_of(port), headers={"Accept-Encoding": "gzip;q=0"})).body == b"one"


@pytest.mark.parametrize("public_url", [None, "https://club.example/games"])
async def test_the_qr_code_is_that_of_the_invite(serve, public_url):
    expected = io.BytesIO()
    segno.make_qr(INVITE).save(expected, kind="svg", border=3)
    answer = await fetch(await serve(public_url=public_url), f"/qr.svg?invite={quote(INVITE, safe='')}")
    assert answer.headers["Content-Type"] == "image/svg+xml"
    assert re.search(rb'stroke="#000" (d=".*?")', expected.getvalue())[1] in answer.body


@pytest.mark.parametrize(
    ("invite", "public_url"),
    [("", None), ("javascript:1/KWTBR", None), (f"http://{'a' * 300}/KWTBR", None), (INVITE, "https://other.example")],
)
async def test_nothing_else_is_made_into_a_qr_code(serve, invite, public_url):
    assert (await fetch(await serve(public_url=public_url), f"/qr.svg?invite={quote(invite)}")).status == 400


async def test_without_web_files_there_is_only_healthz(serve):
    port = await serve(web_files=None)
    paths = "/", "/KWTBR", "/qr.svg", "/static/0123456789ab/main.js", "/healthz"
    assert [(await fetch(port, path)).status for path in paths] == [404, 404, 404, 404, 200]
    assert (await fetch(await serve(trouble="disk full"), "/healthz")).status == 503


@pytest.mark.parametrize("path", ["/", "/healthz", "/ws", "/nothing"])
async def test_a_post_is_answered(serve, path):
    answer = await fetch(await serve(), path, method="POST", body=b"{}")
    assert (answer.status, answer.headers["Allow"]) == (405, "GET, HEAD")


@pytest.mark.parametrize("path", ["/", "/healthz", "/nothing", "/KWTBR/"])
async def test_every_answer_is_dated_and_protected_and_names_no_software(serve, path):
    headers = (await fetch(await serve(), path)).headers
    assert parsedate_to_datetime(headers["Date"]).tzinfo
    assert (headers["X-Content-Type-Options"], headers["Server"]) == ("nosniff", None)


async def test_head_gets_the_headers_and_no_body(serve):
    port = await serve()
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(b"HEAD /KWTBR HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    assert head.startswith(b"HTTP/1.1 200")
    assert f"Content-Length: {len((await fetch(port, '/')).body)}".encode() in head.split(b"\r\n")
    assert body == b""


@pytest.fixture
def added_routes(monkeypatch):
    """Handlers that a test adds to the real ones."""
    monkeypatch.setattr(routes, "_items", list(routes))
    return routes


async def test_a_new_route_is_one_handler_and_gets_the_shared_limit_and_headers(serve, added_routes):
    @added_routes.post("/echo")
    async def echo(request):
        return text(200, f"{len(await request.read())} bytes, {len(request.app[SERVER].rooms.running)} rooms")

    port = await serve()
    answer = await fetch(port, "/echo", method="POST", body=bytes(MAX_BODY_BYTES))
    assert (answer.body, answer.headers["Cache-Control"]) == (b"65536 bytes, 0 rooms\n", "no-store")
    assert "Content-Security-Policy" in answer.headers
    for with_length_or_chunked in bytes(MAX_BODY_BYTES + 1), iter([bytes(MAX_BODY_BYTES), b"!"]):
        answer = await fetch(port, "/echo", method="POST", body=with_length_or_chunked)
        assert (answer.status, answer.body) == (413, b"A request's body can have 65,536 bytes.\n")


async def test_a_fault_in_a_handler_is_logged_and_not_shown(serve, added_routes, caplog):
    @added_routes.get("/fault")
    async def fault(request):
        raise ValueError("secret")

    answer = await fetch(await serve(), "/fault")
    assert (answer.status, answer.body) == (500, b"Something went wrong on the server.\n")
    assert caplog.messages == ["an HTTP request failed"]
