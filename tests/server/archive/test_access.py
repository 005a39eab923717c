"""Nobody gets in. The routes come from the route table, so a new one is tested without being listed here."""

import asyncio
import csv
import json
import logging
import re

import pytest

from numerica_protocol.player_keys import key_hash
from numerica_server.limits import Limits
from numerica_server.live.token_bucket import TokenBucket
from numerica_server.net.api import ROUTES
from tests.support.archive import new_key, play_round
from tests.support.http import fetch
from tests.support.routes import request_to

PRIVATE = ("me", "me/results", "me/seats", "me/stats", "me/data")


async def call_each(site, key, club="BBBBBBBB", challenge="BBBBBBBB", **parts):
    """Forgetting comes last, so that the other routes meet the key as it was."""
    answers = []
    for route in sorted(ROUTES, key=lambda route: route.handler.__name__ == "forget"):
        path, body = request_to(route, code=club if "clubs" in route.path else challenge, **parts)
        answers.append((route, *await site.call(route.method, path, key, body)))
    return answers


@pytest.mark.parametrize("who", ["no key", "a malformed key", "a stranger", "forgotten", "unlinked"])
async def test_no_route_shows_or_changes_what_is_another_players(site, caplog, who):
    caplog.set_level(logging.DEBUG, "numerica_server")
    ada, phone = await site.host(rounds=2), new_key()
    bo = await site.join(ada, "Bonaventure")
    result = (await play_round(ada, ada, bo))["result"]
    await site.link(ada.key, phone)
    mine, linked = (device["id"] for device in (await site.get("me", ada.key))["devices"])
    await site.call("DELETE", f"me/devices/{linked}", ada.key)
    await site.call("PATCH", "me", ada.key, {"label": "Kitchen laptop"})
    await site.call("DELETE", "me", bo.key)
    code = (await site.call("POST", "me/link-codes", ada.key))[1]["code"]
    await site.get("me/stats", ada.key)
    await site.server.archive.pars.settled()
    club = (await site.post("clubs", ada.key, {"name": "The Attic", "closed": True}))["code"]
    [pupil] = (await site.post(f"clubs/{club}/roster", ada.key, {"names": ["Philippa"]}))["added"]
    challenge = await site.challenge(ada.key, club=club)
    private = [*PRIVATE, *(f"clubs/{club}{page}" for page in ("", "/roster", "/table")), f"challenges/{challenge}"]
    before = [await site.get(path, ada.key) for path in private]

    key = {"a malformed key": "short", "a stranger": new_key(), "forgotten": bo.key, "unlinked": phone}.get(who)
    secrets = [ada.key, key_hash(ada.key), bo.key, phone, ada.token, code, pupil["card"]]
    for route, status, body in await call_each(site, key, club, challenge, id=result, device=mine, member=pupil["id"]):
        if route.key != "unused" and (who == "a malformed key" or (route.key == "needed" and not key)):
            assert (status, body["code"]) == (401, "no_key"), route.path
        elif route.handler.__name__ in ("review", "link", "unlink", "use_card", "file"):
            assert (status, body["code"]) == (404, "not_found"), route.path
        elif "{code}" in route.path and route.handler.__name__ not in ("club", "meaning"):
            assert (status, body["code"]) == (403, "not_allowed"), route.path
        else:
            assert status in (200, 201, 204), (route.path, body)
        hidden = [*secrets, mine, "Kitchen", "Bonaventure", "Philippa", '"me": true']
        hidden += [] if route.key == "optional" else ["Ada", result, ada.room, before[0]["id"]]
        assert [each for each in hidden if each in json.dumps(body)] == [], route.path

    assert [await site.get(path, ada.key) for path in private] == before
    assert (await site.call("POST", "me/link", new_key(), {"code": code}))[0] == 200
    assert ada.room in caplog.text
    assert [each for each in secrets if each in caplog.text + bo.transcript] == []


async def test_a_forgotten_name_is_in_no_answer_even_to_the_host(site):
    ada = await site.host(partners="host")
    bo = await site.join(ada, "Bonaventure")
    result = (await play_round(ada, ada, bo))["result"]
    await ada.do("start")
    player = (await site.get("me", bo.key))["id"]
    await site.call("DELETE", "me", bo.key)
    await ada.do("end_match")
    answers = str([body for *_, body in await call_each(site, ada.key, id=result, device="none")])
    assert ("Forgotten player" in answers, "Bonaventure" in answers, player in answers) == (True, False, False)


async def test_the_store_has_no_key_and_no_link_code(start_site, tmp_path):
    site = await start_site(f"sqlite:{tmp_path}/secrets.sqlite3")
    ada = await site.host()
    code = (await site.call("POST", "me/link-codes", ada.key))[1]["code"]
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("secrets.sqlite3*") if path.is_file())
    assert [each.encode() in stored for each in (key_hash(ada.key), ada.key, code)] == [True, False, False]


async def test_a_key_in_a_url_is_no_key(site):
    key = new_key()
    assert (await site.call("GET", f"me?key={key}&player={key}&access_token={key}"))[0] == 401


@pytest.fixture
def _time_stands_still(monkeypatch):
    """So that no limit refills during a test."""
    used, spend = TokenBucket.used, TokenBucket.spend
    monkeypatch.setattr(TokenBucket, "used", lambda self, key, now: used(self, key, 0))
    monkeypatch.setattr(TokenBucket, "spend", lambda self, key, now, cost=1: spend(self, key, 0, cost))


@pytest.mark.usefixtures("_time_stands_still")
class TestLimits:
    @pytest.fixture
    def store_url(self):
        return "memory:"

    async def test_a_burst_of_wrong_link_codes_is_stopped_and_then_a_right_one_tells_nothing(self, start_site):
        site, key = await start_site(limits=Limits(max_guesses=3)), new_key()
        assert [(await site.link(key, new_key()))[0] for _ in range(4)] == [200] * 4
        guesses = [site.call("POST", "me/link", new_key(), {"code": "BBBBBBBB"}) for _ in range(6)]
        assert sorted(status for status, _ in await asyncio.gather(*guesses)) == [404] * 3 + [429] * 3
        assert (await site.link(key, new_key()))[0] == 429

    async def test_wrong_result_ids_are_limited_and_do_not_shut_out_a_right_one(self, start_site):
        site = await start_site(limits=Limits(max_guesses=3))
        ada = await site.host()
        result = (await play_round(ada))["result"]
        endings = ("", "/record", "/csv", "/rounds/1/review")
        statuses = [(await site.call("GET", f"results/{'0' * 32}{ending}", ada.key))[0] for ending in endings]
        assert statuses == [404, 404, 404, 429]
        await site.get(f"results/{result}")

    async def test_new_players_are_limited_on_the_socket_and_over_http_together(self, start_site):
        site = await start_site(limits=Limits(max_players_per_address=2))
        ada = await site.host()
        assert [(await site.call("GET", "me", new_key()))[0] for _ in range(2)] == [200, 429]
        assert (await site.join(ada)).answer["code"] == "limit"
        await site.get("me", ada.key)
        assert (await site.seated("join", room=ada.room, name="No key")).answer["type"] == "welcome"

    async def test_requests_are_limited_by_their_cost_whatever_a_header_claims(self, start_site):
        site, key = await start_site(limits=Limits(max_requests=11)), new_key()
        assert [(await site.call("GET", path, key))[0] for path in ("me/stats", "me", "me")] == [200, 200, 429]
        assert (await fetch(site.port, "/api/me", headers={"X-Forwarded-For": "192.0.2.1"})).status == 429

    async def test_a_class_behind_one_address_stays_under_the_default_limits(self, site):
        ada = await site.host()
        pupils = [await site.join(ada, f"Pupil {number}") for number in range(35)]
        result = f"results/{(await play_round(ada))['result']}"
        for pupil in pupils:
            assert (await site.call("POST", "me/link", pupil.key, {"code": "MISTYPED"}))[0] == 404
            assert (await site.link(pupil.key, new_key()))[0] == 200
            for path in (*PRIVATE, result, f"{result}/record"):
                await site.get(path, pupil.key)


async def test_names_stay_text(site):
    names = ['=HYPERLINK("x")', "a,@SUM(1)", '<script>"; x="', "'); DROP TABLE results;--", "%(a)s :result @x"]
    ada = await site.host()
    for name in names:
        await site.join(ada, name)
    path = f"results/{(await play_round(ada))['result']}"
    assert [row["name"] for row in (await site.get(path))["scores"]] == ["Ada", *names]
    assert [row["name"] for row in (await site.get(f"{path}?q=%25"))["scores"]] == names[-1:]
    sheet = await fetch(site.port, f"/api/{path}/csv")
    cells = [row["Name"] for row in csv.DictReader(sheet.body.decode("utf-8-sig").splitlines())]
    assert cells[1:3] == ['\'=HYPERLINK("x")', "a,'@SUM(1)"]
    assert re.fullmatch(r'attachment; filename="junior-[-\d]+-[A-Z]+-1\.csv"', sheet.headers["Content-Disposition"])
    assert sheet.headers["X-Content-Type-Options"] == "nosniff"
    _, me = await site.call("PATCH", "me", ada.key, {"name": "A\x1b[2J\x00", "label": "\x07one\r\ntwo"})
    assert (me["name"], me["devices"][0]["label"]) == ("A[2J", "one  two")


async def test_every_refusal_under_api_is_json(site):
    too_large = await fetch(site.port, "/api/proofs", method="POST", headers={"Content-Length": "70000"})
    wrong_method = await fetch(site.port, "/api/proofs")
    no_route = await fetch(site.port, "/api/nothing", method="POST")
    answers = [(each.status, json.loads(each.body)["code"]) for each in (too_large, wrong_method, no_route)]
    assert answers == [(413, "bad_message"), (405, "bad_message"), (404, "not_found")]
    assert wrong_method.headers["Allow"] == "POST"
