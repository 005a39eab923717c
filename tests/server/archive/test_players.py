import segno

from numerica_protocol.player_keys import device_id, key_hash, proof
from numerica_server.archive.retiring import finish_retiring
from tests.support.archive import new_key, play_round


async def history(site, key):
    return [each["id"] for each in (await site.get("me/results", key))["results"]]


async def test_a_linked_device_brings_its_history_and_takes_a_seat_over_in_mid_round(site):
    ada, phone = await site.host(), await site.host("A")
    results = [(await play_round(each, each))["result"] for each in (ada, phone)]
    await ada.do("start")
    status, me = await site.link(ada.key, phone.key)
    assert (status, me["name"], [device["this"] for device in me["devices"]]) == (200, "Ada", [False, True])
    assert await history(site, ada.key) == await history(site, phone.key) == results[::-1]
    assert [seat["room"] for seat in (await site.get("me/seats", phone.key))["seats"]] == [ada.room]

    await ada.do("lock", locked=True)
    taker = await site.join(ada, "Anybody", phone.key)
    assert (taker.seat, taker.view["board"]["hand"], (await ada.next("bye"))["reason"]) == (ada.seat, 1, "replaced")
    assert (await site.seated("resume", room=ada.room, token=ada.token)).answer["code"] == "bad_token"
    await taker.do("end_match")
    assert (await site.get("me/seats", ada.key))["seats"] == []


async def test_a_link_code_works_once_and_an_unlinked_device_is_a_stranger(site):
    ada, phone = await site.host(), new_key()
    await play_round(ada, ada)
    _, made = await site.call("POST", "me/link-codes", ada.key)
    typed = {"code": f" {made['code'][:4].lower()} {made['code'][4:]}"}
    assert [(await site.call("POST", "me/link", key, typed))[0] for key in (ada.key, phone, new_key())] == [
        404,
        200,
        404,
    ]
    mine, theirs = (device["id"] for device in (await site.get("me", ada.key))["devices"])
    assert (await site.call("DELETE", f"me/devices/{mine}", new_key()))[0] == 404
    assert (await site.call("DELETE", f"me/devices/{theirs}", ada.key))[0] == 204
    assert (await site.call("DELETE", f"me/devices/{mine}", ada.key))[0] == 403
    assert (len(await history(site, ada.key)), await history(site, phone)) == (1, [])


async def test_a_link_codes_picture_leads_to_the_public_address_if_there_is_one(site):
    asked = {"code": "KWTBRKWT", "page": "http://attic:5213/"}
    for public_url, front in (None, "http://attic:5213"), ("https://club.example/games/", "https://club.example/games"):
        site.server.public_url = public_url
        _, picture = await site.call("POST", "me/link-picture", new_key(), asked)
        assert picture["address"] == f"{front}/#link=KWTBRKWT"
        assert [bytes(map(int, row)) for row in picture["rows"]] == list(segno.make_qr(picture["address"]).matrix)
    assert (await site.call("POST", "me/link-picture", new_key(), asked | {"page": "javascript:1"}))[0] == 400


async def test_a_forgotten_player_loses_their_name_even_in_a_match_that_goes_on(site):
    ada = await site.host(rounds=2, partners="host")
    bo = await site.join(ada, "Bonaventure")
    path = f"results/{(await play_round(ada, bo))['result']}"
    data = await site.get("me/data", bo.key)
    assert [player["name"] for player in data["matches"][0]["record"]["players"]] == ["Bonaventure"]
    assert (await site.call("DELETE", "me", bo.key))[0] == 204
    await play_round(ada, ada, bo)
    assert [(row["name"], row["rank"]) for row in (await site.get(path))["scores"]] == [
        ("Forgotten player", 1),
        ("Ada", 2),
    ]
    for each in (path, f"{path}/record", f"{path}/csv", "me/stats"):
        assert not [
            word for word in ("Bonaventure", data["player"]["id"]) if word in str(await site.get(each, ada.key))
        ]
    assert (await history(site, bo.key), (await site.get("me/seats", bo.key))["seats"]) == ([], [])


async def test_a_server_proves_that_it_knows_a_key_and_says_where_it_stands(site):
    hashed, nonce = key_hash((await site.host()).key), new_key()
    _, answer = await site.call("POST", "proofs", body={"devices": [device_id(hashed), "0" * 16], "nonce": nonce})
    address = f"127.0.0.1 {site.port}"
    assert answer == {
        "address": address,
        "proofs": [{"device": device_id(hashed), "proof": proof(hashed, nonce, address)}],
    }


async def test_a_seat_that_was_taken_before_its_device_was_linked_can_be_taken_over(site):
    ada, terminal = await site.host(), new_key()
    await ada.do("start")
    await site.link(terminal, ada.key)
    assert [seat["room"] for seat in (await site.get("me/seats", terminal))["seats"]] == [ada.room]
    assert (await site.join(ada, key=terminal)).seat == ada.seat


async def test_a_removed_player_cannot_join_again_with_their_key(site):
    ada = await site.host()
    bo = await site.join(ada)
    await ada.do("remove", seat=bo.seat)
    assert (await site.join(ada, "Another name", bo.key)).answer["code"] == "removed"


async def test_a_forgetting_and_a_link_that_were_cut_short_are_finished(site):
    ada, store = await site.host(), site.server.archive.store
    bo, cy, di = [await site.join(ada, name) for name in ("Bo", "Cy", "Di")]
    result = (await play_round(ada, ada))["result"]
    bo_id, cy_id, di_id = [(await site.get("me", each.key))["id"] for each in (bo, cy, di)]
    for player, successor in (bo_id, None), (cy_id, di_id), (di_id, cy_id):
        await store.change("INSERT INTO @retired_players VALUES (:id, :to)", {"id": player, "to": successor})
    await finish_retiring(store)
    assert [row["name"] for row in (await site.get(f"results/{result}"))["scores"]][1:3] == ["Forgotten player", "Cy"]
    assert (await site.get("me", bo.key))["id"] != bo_id
    assert (await site.get("me", cy.key))["id"] == (await site.get("me", di.key))["id"]
    assert await history(site, cy.key) == [result]
