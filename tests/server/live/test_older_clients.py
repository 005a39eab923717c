from tests.support.wires import types

SAYING = "This room plays Junior, which your Numerica does not know."


async def test_a_client_that_knows_two_games_is_told_to_update_and_takes_no_seat(stage):
    ada = await stage.seated("create", name="Ada", settings={"game": "junior"})
    answer = await stage.answer("join", room=ada.room, name="Bo", protocol=1)
    assert (answer["code"], answer["message"].startswith(SAYING)) == ("bad_protocol", True)
    described = await stage.answer("join", room=ada.room, name="Bo", protocol=1, described=True)
    assert (described["view"]["me"]["name"], described["settings"][0]["label"]) == ("Bo", "Game")


async def test_one_that_is_seated_hears_so_before_the_game_is_named_and_keeps_its_seat(stage):
    ada = await stage.seated("create", name="Ada")
    bo = await stage.join(ada, protocol=1)
    await bo.catch_up()
    await ada.do("configure", settings={"game": "junior"})
    last = await bo.last_words()
    assert (types(last), last[0]["retry"], last[0]["message"].startswith(SAYING)) == (["bye"], False, True)
    await ada.do("configure", settings={"game": "calculation"})
    assert (await stage.seated("resume", room=bo.room, token=bo.token, protocol=1)).seat == bo.seat


async def test_one_is_shown_a_bot_with_no_level_as_a_person(stage):
    ada = await stage.seated("create", name="Ada")
    await ada.do("add_bot", level="leaflet")
    await stage.join(ada, name="Tidy bot", bot=True)
    older, newer = await stage.join(ada, protocol=1), await stage.join(ada, name="Cy")
    kinds = [[row["kind"] for row in wire.view["seats"]["seats"][1:3]] for wire in (older, newer)]
    assert kinds == [["bot", "person"], ["bot", "bot"]]
