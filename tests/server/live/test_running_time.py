from tests.support.wires import types


async def test_time_in_which_the_server_did_not_run_is_not_counted(stage):
    ada, bo = await stage.playing(clock=15)
    stage.clock.now += 22
    await stage.clock.advance(1)
    heard = await ada.catch_up()
    assert types(heard) == ["clock"]
    assert 13 <= heard[0]["clock"] <= 14.25
    await ada.move(1, 1, "hand-c4")
    assert (await ada.next("ack", "error"))["type"] == "ack"
    await stage.clock.advance(14)
    assert (await bo.next("board"))["why"] == "placed_for_you"


async def test_a_freeze_does_not_use_up_the_hosts_grace(stage):
    ada, bo = await stage.playing()
    await ada.drop()
    await stage.clock.advance(1)
    stage.clock.now += 600
    await stage.clock.advance(1)
    assert "room" not in types(await bo.catch_up())
