import asyncio
import json

import pytest

from numerica_protocol.files.record_file import read_record
from numerica_protocol.files.verify import verify
from numerica_server.archive.deleting import tidy_challenges_and_clubs
from numerica_server.limits import Limits
from tests.support.archive import ORDER, moves_for, new_key, place, play_alone, play_round
from tests.support.wires import types

TOMORROW = "2030-03-30T13:00:00+01:00"


def rows(table):
    return [(row["name"], row["rank"], row["total"]) for row in table["scores"]]


async def test_everybody_plays_the_same_deals_apart_and_gets_a_table_par_and_replays(site):
    status, made = await site.call(
        "POST", "challenges", maker := new_key(), {"game": "junior", "rounds": 2, "beat": 0, "closes": TOMORROW}
    )
    code, path = made["code"], f"challenges/{made['code']}"
    assert (status, made["invite"].rpartition("/")[2], made["closes"]) == (201, code, "2030-03-30T12:00:00Z")
    ada = await site.attempt(code, "Ada", scores=(28, 10))
    bo = await site.attempt(code.lower(), "Bo", scores=(16, 22))
    await site.attempt(code, "Cy", scores=(4, 4))
    await site.attempt(code, "Di", scores=(28,))
    assert (ada.room != bo.room, ada.tally["commitment"]) == (True, bo.tally["commitment"])
    for key in (None, maker):
        table = await site.get(path, key)
        assert (rows(table), "deals" in table) == ([("Ada", 1, 38), ("Bo", 1, 38), ("Cy", 3, 8)], False)
        assert (await site.call("GET", f"{path}/record", key))[0] == 403
    await site.get(path, bo.key)
    await site.server.archive.pars.settled()
    table = await site.get(path, bo.key)
    assert [(deal["order"], deal["par"]) for deal in table["deals"]] == [(ORDER, 28)] * 2
    assert (table["my_row"]["rounds"], table["entrants"], table["can_play"]) == ([16, 22], 4, False)
    assert table["share"] == ["Junior challenge: 38 of 56", "16 + 22"]
    record = read_record(json.dumps(await site.get(f"{path}/record?seats=1,2,4", bo.key)).encode())
    verify(record)
    assert [player.name for player in record.players] == ["Ada", "Bo"]
    assert (await site.get("me/results", bo.key))["results"][0]["challenge"] == code


async def test_a_page_ranks_ties_across_its_edge_and_shows_my_row_below_it(site):
    code = await site.challenge()
    last = [await site.attempt(code, f"P{at}", scores=(score,)) for at, score in enumerate((28, 22, 22, 4))][-1]
    first, second = [await site.get(f"challenges/{code}?limit=2&offset={at}", last.key) for at in (0, 2)]
    assert (rows(first), first["next"], first["my_row"]["rank"]) == ([("P0", 1, 28), ("P1", 2, 22)], 2, 4)
    assert (rows(second), second["next"]) == ([("P2", 2, 22), ("P3", 4, 4)], None)


async def test_one_attempt_survives_leaving_a_restart_and_a_change_of_device(start_site):
    site = await start_site()
    code, phone = await site.challenge(), new_key()
    ada = await site.enter(code)
    await ada.send("start")
    await place(ada, moves_for(28)[:5])
    await ada.send("leave")
    assert "Your attempt is kept" in (await ada.last_words())[-1]["message"]
    site = await start_site()
    assert [(seat["room"], seat["challenge"]) for seat in (await site.get("me/seats", ada.key))["seats"]] == [
        (code, True)
    ]
    await site.link(phone, ada.key)
    again = await site.enter(code, "Somebody else", phone)
    assert (again.room, again.view["me"]["name"], again.view["board"]["stacks"]) == (ada.room, "Ada", [5, 0, 0, 0])
    assert again.view["room"]["challenge"]["code"] == code


async def test_an_attempts_own_code_stands_for_its_challenge(site):
    code = await site.challenge(title="Friday")
    attempt = await site.enter(code)
    assert attempt.room != code
    assert await site.get(f"codes/{attempt.room}") == {"kind": "challenge", "code": code, "name": "Friday"}


async def test_two_devices_that_open_it_together_share_one_attempt(site):
    code, key = await site.challenge(), new_key()
    await site.get("me", key)
    both = await asyncio.gather(*(site.enter(code, key=key) for _ in range(2)), *(site.enter(code) for _ in range(3)))
    assert (both[0].room, both[0].seat, len({wire.room for wire in both})) == (both[1].room, both[1].seat, 4)


async def test_there_is_no_undo_past_a_call_no_rematch_and_no_guest(site):
    code = await site.challenge()
    ada = await site.enter(code)
    assert [offer["action"] for offer in ada.view["offers"]] == ["start", "configure", "leave"]
    for kind, fields in [("add_bot", {"level": "expert"}), ("configure", {"settings": {"hints": True}})]:
        assert (await ada.ask(kind, **fields))["code"] == "not_allowed"
    refused = [
        await site.enter(ada.room, "Bo"),
        await site.enter(code, "Bo", role="watcher"),
        await site.seated("join", room=code, name="Bo"),
        await site.seated("join", room=ada.room, name="Bo"),
    ]
    assert types(wire.answer for wire in refused) == ["not_allowed", "not_allowed", "no_key", "not_allowed"]
    await ada.send("start")
    await place(ada, moves_for(28)[:2])
    call = (await ada.next("call"))["call"]
    for kind in ("take_back", "go_on", "end_match", "hint"):
        assert (await ada.ask(kind, call=call))["code"] == "not_allowed"
    await ada.move(ada.last_id + 1, call, "hand-s1")
    ada.last_id += 1
    await place(ada, moves_for(28)[3:])
    await ada.next("tally")
    assert (await ada.ask("start"))["code"] == "not_allowed"
    assert (await site.enter(code, key=ada.key)).answer["code"] == "challenge_over"


async def test_an_unfinished_attempt_scores_what_is_on_its_stacks_at_closing(site, wall_clock):
    code = await site.challenge(rounds=2, closes=TOMORROW)
    ada, bo = await site.attempt(code, "Ada", scores=(10,)), await site.attempt(code, "Bo", scores=(4, 4))
    await site.enter(code, "Never began")
    await ada.send("start")
    await place(ada, moves_for(28)[:3])
    call = await ada.next("call")
    wall_clock.skip(24)
    await ada.move(99, call["call"], "hand-s1")
    assert (await ada.next("error"))["code"] == "challenge_over"
    await ada.send("ping")
    assert (await ada.last_words())[-1]["reason"] == "closed"
    table = await site.get(f"challenges/{code}")
    assert (table["open"], rows(table), len(table["deals"])) == (False, [("Ada", 1, 13), ("Bo", 2, 8)], 2)
    verify(read_record(json.dumps(await site.get(f"challenges/{code}/record")).encode()))
    assert (await site.enter(code, "Late")).answer["code"] == "challenge_over"
    assert (await site.get("me/seats", ada.key))["seats"] == []
    assert (await site.seated("resume", room=ada.room, token=ada.token)).answer["code"] == "challenge_over"
    await bo.do("export", format="record")


async def test_the_rooms_of_a_closed_challenge_expire_and_its_table_stays(start_site, wall_clock):
    site = await start_site()
    ada = await site.attempt(code := await site.challenge(rounds=2, closes=TOMORROW))
    site = await start_site()
    store = site.server.archive.store
    await tidy_challenges_and_clubs(store, None)
    assert await store.purge(0) == 0
    wall_clock.skip(25)
    await tidy_challenges_and_clubs(store, None)
    assert (await store.purge(0), rows(await site.get(f"challenges/{code}"))) == (1, [("Ada", 1, 28)])
    await tidy_challenges_and_clubs(store, 1800)
    assert (await site.call("GET", f"challenges/{code}", ada.key))[0] == 404


async def test_a_played_round_becomes_a_challenge_that_its_players_have_finished(site):
    ada = await site.host(order=None)
    bo = await site.join(ada)
    result = (await play_round(ada, ada, bo))["result"]
    made, again = [await site.post("challenges", ada.key, {"result": result, "beat": 0}) for _ in range(2)]
    assert (made["code"], made["title"], made["mine"]["stage"]) == (again["code"], "Beat my 28", "finished")
    await site.attempt(made["code"], "Cy", scores=(22,))
    assert (await site.enter(made["code"], key=bo.key)).answer["code"] == "challenge_over"
    table = await site.get(f"challenges/{made['code']}")
    assert (rows(table), result in json.dumps(table)) == ([("Ada", 1, 28), ("Bo", 1, 28), ("Cy", 3, 22)], False)
    assert "no board" in await site.refusal("POST", "challenges", new_key(), {"result": result})
    known = await site.host()
    given = (await play_round(known, known))["result"]
    assert "shuffled" in await site.refusal("POST", "challenges", known.key, {"result": given})


async def test_a_round_whose_challenge_has_closed_is_not_offered_as_a_new_one(site, wall_clock):
    ada = await site.host(order=None)
    result = (await play_alone(ada))["result"]
    await site.post("challenges", ada.key, {"result": result, "closes": TOMORROW})
    wall_clock.skip(25)
    assert "has closed" in await site.refusal("POST", "challenges", ada.key, {"result": result})


async def test_linking_two_players_gives_no_second_attempt_and_no_look_at_the_first(site):
    code = await site.challenge()
    spare, real = await site.attempt(code, "Spare"), await site.enter(code, "Real")
    await site.link(real.key, spare.key)
    assert (await site.enter(code, key=spare.key)).room == real.room
    assert (await site.call("GET", f"results/{spare.tally['result']}", real.key))[0] == 403
    assert [match["record"] for match in (await site.get("me/data", real.key))["matches"]] == [None]


async def test_a_forgotten_player_keeps_a_nameless_row(site):
    code = await site.challenge(maker := new_key())
    await site.attempt(code, "Bonaventure", maker)
    await site.call("DELETE", "me", maker)
    assert rows(await site.get(f"challenges/{code}")) == [("Forgotten player", 1, 28)]


async def test_only_its_maker_deletes_it_and_a_running_attempt_leaves_nothing_behind(site):
    code = await site.challenge(maker := new_key())
    ada = await site.enter(code)
    assert [each["code"] for each in (await site.get("me/challenges", ada.key))["challenges"]] == [code]
    assert (await site.call("DELETE", f"challenges/{code}", ada.key))[0] == 403
    await site.post(f"challenges/{code}", maker, method="DELETE")
    await play_alone(ada)
    assert (await site.enter(code)).answer["code"] == "no_such_room"
    assert (await site.enter(ada.room)).answer["code"] == "not_allowed"
    assert await site.server.archive.store.select("SELECT * FROM @attempt_scores", {}) == []


async def test_a_hosts_own_server_runs_attempts_too(start_site):
    site = await start_site(open_to_all=False)
    ada = await site.enter(await site.challenge())
    site = await start_site(open_to_all=False)
    assert (await site.seated("resume", room=ada.room, token=ada.token)).answer["type"] == "welcome"


@pytest.mark.parametrize("store_url", ["memory:"])
async def test_limits_and_bad_times_are_refused_with_their_cause(start_site):
    site, key = await start_site(limits=Limits(max_challenges=1, max_challenge_days=30)), new_key()
    for terms, cause in [
        ({"closes": "2030-03-30T12:00:00"}, "400 closes: The time has no offset"),
        ({"closes": "2030-03-29T12:30:00+01:00"}, "400 closes: 2030-03-29T12:30:00+01:00 is in the past"),
        ({"closes": "2030-05-01T00:00:00Z"}, "429 A challenge must close within 30 days"),
        ({"closes": "next week"}, "400 closes: Input should be a valid datetime"),
        ({"rounds": 11}, "400 rounds: Input should be less than or equal to 10"),
        ({"game": "chess"}, '400 There is no game "chess"'),
    ]:
        assert (await site.refusal("POST", "challenges", key, terms)).startswith(cause)
    await site.challenge(key)
    assert "You have 1 open" in await site.refusal("POST", "challenges", key, {})
