import csv
import json

from numerica_protocol.files.record_file import read_record
from numerica_protocol.files.verify import verify
from numerica_server.archive.upkeep import archive_older_rooms, delete_old
from tests.support.archive import new_key, play_round


def table(result):
    return [(row["name"], row["rank"], row["total"], row["rounds"]) for row in result["scores"]]


async def exported(wire, kind):
    await wire.send("export", format=kind)
    return (await wire.next("file"))["text"].removeprefix("\ufeff")


async def test_a_match_is_read_back_as_its_room_told_it_after_a_rematch_and_a_restart(site, start_site):
    ada = await site.host(rounds=2, partners="host")
    bo, cy = await site.join(ada, "Zoë 李"), await site.join(ada, "=Cy")
    first, last = await play_round(ada, ada, bo), await play_round(ada, ada, cy)
    record, sheet = await exported(ada, "record"), await exported(ada, "csv")
    again = await play_round(ada, ada)
    assert first["result"] == last["result"] != again["result"]

    site = await start_site()
    result = await site.get(f"results/{last['result']}")
    assert (table(result), result["teams"], result["final"]) == (table(last), last["teams"], True)
    assert await site.get(f"results/{last['result']}/record") == json.loads(record)
    assert await site.get(f"results/{last['result']}/csv") == sheet
    verify(read_record(record.encode()))
    back = await site.seated("resume", room=ada.room, token=ada.token)
    assert [each["result"] for each in back.view["room"]["earlier"]] == [last["result"]]


async def test_a_correction_and_a_striking_reach_the_archive(site):
    ada = await site.host()
    bo = await site.join(ada)
    result = (await play_round(ada, ada, bo))["result"]
    await ada.do("strike", seat=bo.seat)
    assert table(await site.get(f"results/{result}")) == [("Ada", 1, 28, [28])]
    assert [row["rank"] for row in (await site.get("me/results", bo.key))["results"]] == [None]

    cy = await site.host("Cy", role="caller", rounds=2)
    await cy.do("add_seat", name="Gran")
    for _ in range(2):
        await cy.do("start")
        for _ in range(28):
            await cy.send("draw")
        await cy.do("enter", seat=2, tops=[7, 0, 0, 0])
    await cy.do("enter", seat=2, tops=[7, 7, 0, 0], round=1)
    [called] = (await site.get("me/results", cy.key))["results"]
    assert (called["role"], called["hosted"], called["rank"]) == ("caller", True, None)
    assert table(await site.get(f"results/{called['id']}")) == [("Gran", 1, 21, [14, 7])]
    verify(read_record(json.dumps(await site.get(f"results/{called['id']}/record")).encode()))


async def test_a_long_result_shows_the_top_and_my_row_and_all_only_to_its_host(site):
    ada = await site.host()
    pupils = [await site.join(ada, f"Pupil {number}") for number in range(59)]
    path = f"results/{(await play_round(ada, ada))['result']}"
    counts = [len((await site.get(path, key))["scores"]) for key in (None, new_key(), pupils[-1].key, ada.key)]
    assert counts == [10, 10, 11, 60]
    found = await site.get(f"{path}?q=pupil+5&offset=1&limit=2", ada.key)
    assert ([row["name"] for row in found["scores"]], found["found"]) == (["Pupil 50", "Pupil 51"], 10)
    assert (await site.get(f"{path}?q=pupil+50", pupils[0].key))["scores"] == []
    assert (await site.get(f"{path}/record?seats=60,1"))["players"][0]["name"] == "Ada"
    assert len((await site.get(f"{path}/record?seats=60,1"))["players"]) == 1
    assert len(list(csv.DictReader((await site.get(f"{path}/csv", ada.key)).splitlines()))) == 60


async def test_my_results_come_newest_first_a_page_at_a_time(site):
    ada = await site.host()
    played = [(await play_round(ada, ada))["result"] for _ in range(3)]
    first = await site.get("me/results?limit=2", ada.key)
    second = await site.get(f"me/results?limit=2&after={first['next']}", ada.key)
    assert ([each["id"] for each in first["results"] + second["results"]], second["next"]) == (played[::-1], None)


async def test_statistics_have_par_and_opponents_and_a_past_round_has_its_review(site):
    ada = await site.host()
    bo = await site.join(ada)
    result = (await play_round(ada, ada))["result"]
    await play_round(ada, ada, bo)
    assert [point["par"] for point in (await site.get("me/stats", ada.key))["games"][0]["chart"]] == [None, None]
    await site.server.archive.pars.settled()
    stats = await site.get("me/stats", bo.key)
    [game] = stats["games"]
    assert [(point["score"], point["par"]) for point in game["chart"]] == [(28, 28), (28, 28)]
    assert [kind["kind"] for kind in game["kinds"]] == ["On deals that could be known", "Mostly placed for me"]
    assert stats["opponents"] == [{"name": "Ada", "won": 0, "lost": 1, "tied": 1}]
    assert len((await site.get(f"results/{result}/rounds/1/review", bo.key))["placed_for"]) == 28
    assert (await site.call("GET", f"results/{result}/rounds/1/review", new_key()))[0] == 404


async def test_old_results_are_deleted_only_if_the_operator_says_so(site):
    ada = await site.host()
    path = f"results/{(await play_round(ada, ada))['result']}"
    await delete_old(site.server.archive.store, 0)
    await delete_old(site.server.archive.store, 3600)
    assert (await site.call("GET", path))[0] == 200
    await delete_old(site.server.archive.store, 1e-9)
    assert ((await site.call("GET", path))[0], (await site.get("me/results", ada.key))["results"]) == (404, [])


async def test_the_matches_of_a_room_that_is_older_than_the_archive_are_taken_in(site):
    ada, store = await site.host(), site.server.archive.store
    tallies = [await play_round(ada, ada), await play_round(ada)]
    for name in ("results", "result_rows", "result_rounds", "result_boards"):
        await store.change(f"DELETE FROM @{name}", {})
    await store.change("INSERT INTO @unarchived_rooms VALUES (:code)", {"code": ada.room})
    await archive_older_rooms(store)
    assert [table(await site.get(f"results/{each['result']}")) for each in tallies] == list(map(table, tallies))


async def test_a_result_that_is_tallied_again_while_it_is_read_is_given_whole(site, monkeypatch):
    ada, store = await site.host(rounds=2), site.server.archive.store
    result, select = (await play_round(ada, ada))["result"], store.select

    async def select_and_play(statement, values):
        monkeypatch.setattr(store, "select", select)
        rows = await select(statement, values)
        await play_round(ada, ada)
        return rows

    monkeypatch.setattr(store, "select", select_and_play)
    read = await site.get(f"results/{result}")
    assert (read["round"], len(read["deals"]), table(read)) == (2, 2, [("Ada", 1, 56, [28, 28])])


async def test_a_board_that_went_ahead_of_a_lost_tally_is_nobodys_once_its_player_is_removed(site):
    ada = await site.host(rounds=2, order=None)
    bo = await site.join(ada)
    result = (await play_round(ada))["result"]
    await ada.do("start")
    await ada.do("remove", seat=bo.seat)
    for call in range(29, 56):
        await ada.send("go_on", call=call)
        await ada.next("call")
    await ada.send("go_on", call=56)
    await ada.next("tally")
    await site.server.archive.store.change(
        "INSERT INTO @result_boards SELECT result, seat, 2, data FROM @result_boards WHERE seat = :bo", {"bo": bo.seat}
    )

    [junior] = (await site.get("me/stats", bo.key))["games"]
    assert [point["round"] for point in junior["chart"]] == [1]
    assert "no board" in await site.refusal("GET", f"results/{result}/rounds/2/review", bo.key)
    assert "no board" in await site.refusal("POST", "challenges", bo.key, {"result": result, "round": 2})
    last = (await site.get(f"results/{result}/record"))["rounds"][1]
    assert [board["seat"] for board in last["boards"]] == [ada.seat]
