import asyncio
import gzip
import io
import re
from urllib.parse import quote, urljoin

import pytest
import segno
from websockets.datastructures import Headers
from websockets.http11 import Request

from numerica_server.config import Config
from numerica_server.net.site import Site
from numerica_server.server import Server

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


def site_of(folder, trouble=None, public_url=None, **config):
    return Site(Config(web_files=folder, **config), lambda: trouble, lambda: public_url)


def get(site, path, method="GET", headers=()):
    return site.respond(Request(path, Headers(headers), method=method))


def script_of(site):
    return "/" + re.search(r'src="(.*?)"', get(site, "/").body.decode())[1]


@pytest.mark.parametrize("path", ["/", "/KWTBR", "/kwtbr", "/KWTBR?from=chat"])
def test_the_page_answers_at_the_root_and_at_any_code_with_a_strict_policy(folder, path):
    page = get(site_of(folder), path)
    assert page.body.startswith(b"<html")
    assert page.headers["Content-Type"] == "text/html; charset=utf-8"
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in page.headers["Content-Security-Policy"]


@pytest.mark.parametrize(("open_to_all", "told"), [(True, b'"open"'), (False, b'"closed"')])
def test_the_page_says_whether_rooms_can_be_created(folder, open_to_all, told):
    assert told in get(site_of(folder, open_to_all=open_to_all), "/").body


def test_a_slash_after_the_code_is_taken_off_by_a_relative_redirect(folder):
    moved = get(site_of(folder), "/kwtbr/")
    assert (moved.status_code, moved.headers["Location"]) == (308, "../KWTBR")


@pytest.mark.parametrize(
    "path",
    [
        *("/KWTBR).", "/KWTBR%E2%80%9D", "/kwtbr%E3%80%82", "/KWTBR%E2%80%A6", "/KWTBR!?", "/KWTBR%3E,", "/KWTBR%94"),
        *("/KWTBR/).", "/KWTBR)./", "/KWTBR//", "/%C2%ABKWTBR%C2%BB", "/KWT%20BR", "/KWTBR%20thx", "/KWTBR%0D%0A"),
        *(quote("/KWTBR。来てね"), quote("/ＫＷＴＢＲ"), quote("/KWTBR🎲")),
    ],
)
def test_an_invite_with_punctuation_is_sent_on_to_the_clean_one_behind_any_sub_path(folder, path):
    moved = get(site_of(folder), path)
    assert moved.status_code == 308
    assert urljoin(f"https://club.example/games{path.replace('//', '/x/')}", moved.headers["Location"]) == INVITE


@pytest.mark.parametrize("path", ["/KWTB).", "/KWTBRA.", "/KWTBR.js", "/KWTBR/ws", "//elsewhere.example/KWTBR.", "/)."])
def test_no_other_path_is_sent_on(folder, path):
    assert get(site_of(folder), path).status_code == 404


def test_an_upgrade_moves_the_files_and_the_page_is_always_asked_for(folder):
    old = site_of(folder)
    (folder / "views" / "main.js").write_text("two")
    new = site_of(folder)
    assert get(new, "/").headers["Cache-Control"] == "no-cache"
    assert "immutable" in get(new, script_of(new)).headers["Cache-Control"]
    assert [get(site, script_of(site)).body for site in (old, new)] == [b"one", b"two"]
    gone = get(new, script_of(old))
    assert (gone.status_code, gone.headers["Cache-Control"]) == (404, "no-store")


@pytest.mark.parametrize("tail", ["main.d.ts", "", "../../secret.txt", "%2e%2e/%2e%2e/secret.txt", "../index.html"])
def test_only_the_packaged_files_are_served(folder, tail):
    site = site_of(folder)
    assert get(site, script_of(site).replace("main.js", tail)).status_code == 404


def test_files_are_compressed_only_for_those_who_accept_it(folder):
    site = site_of(folder)
    packed = get(site, script_of(site), headers={"Accept-Encoding": "br, gzip"})
    assert (packed.headers["Content-Encoding"], gzip.decompress(packed.body)) == ("gzip", b"one")
    assert get(site, script_of(site), headers={"Accept-Encoding": "gzip;q=0"}).body == b"one"


@pytest.mark.parametrize("public_url", [None, "https://club.example/games"])
def test_the_qr_code_is_that_of_the_invite(folder, public_url):
    expected = io.BytesIO()
    segno.make_qr(INVITE).save(expected, kind="svg", border=3)
    answer = get(site_of(folder, public_url=public_url), f"/qr.svg?invite={quote(INVITE, safe='')}")
    assert answer.headers["Content-Type"] == "image/svg+xml"
    assert re.search(rb'stroke="#000" (d=".*?")', expected.getvalue())[1] in answer.body


@pytest.mark.parametrize(
    ("invite", "public_url"),
    [("", None), ("javascript:1/KWTBR", None), (f"http://{'a' * 300}/KWTBR", None), (INVITE, "https://other.example")],
)
def test_nothing_else_is_made_into_a_qr_code(folder, invite, public_url):
    assert get(site_of(folder, public_url=public_url), f"/qr.svg?invite={quote(invite)}").status_code == 400


def test_without_web_files_there_is_only_healthz():
    assert [get(site_of(None), path).status_code for path in ("/", "/KWTBR", "/healthz")] == [404, 404, 200]
    assert get(site_of(None), "/qr.svg").status_code == 404
    assert get(site_of(None, trouble="disk full"), "/healthz").status_code == 503


def test_other_methods_are_refused(folder):
    assert get(site_of(folder), "/", method="POST").status_code == 405


async def test_head_gets_the_headers_and_no_body_from_the_real_port(folder):
    async with Server(Config(store="memory:", web_files=folder)) as server:
        reader, writer = await asyncio.open_connection("127.0.0.1", await server.listen("127.0.0.1", 0))
        writer.write(b"HEAD /KWTBR HTTP/1.1\r\nHost: localhost\r\n\r\n")
        head, _, body = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
    assert head.startswith(b"HTTP/1.1 200")
    assert f"Content-Length: {len(get(site_of(folder), '/').body)}\r\n".encode() in head
    assert body == b""
