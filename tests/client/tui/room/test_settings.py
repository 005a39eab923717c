from numerica_protocol.wire.offers import Choice, Input, Range
from tests.support.games import NUMERICA
from tests.support.screens import record_commands, sit


async def test_the_host_changes_settings_adds_a_bot_and_starts(rooms):
    async with sit(await rooms.host()) as me:
        await me.click("Game")
        await me.click("Calculation")
        await me.sees("Game Calculation")
        await me.click("Time to place")
        await me.click("Type a number")
        await me.answer("0")
        await me.sees("! Time to place takes 1 to 600 seconds, or off.")
        await me.answer("450,5")
        await me.sees("Time to place 450.5 s")
        await me.press("s")
        await me.click("Deal")
        await me.click("Type a number")
        await me.answer("123456789")
        await me.sees("Deal 123456789")
        await me.press("escape", "b", "up", "enter")
        await me.sees("Leaflet bot")
        await me.press("enter")
        await me.sees("Call 1 of 48")


async def test_the_lobby_has_every_setting_and_ready_choice_and_marks_the_one_in_force(rooms):
    async with sit(await rooms.host(order=NUMERICA.box)) as me:
        await me.sees("○ Quick game", "Deal a given order", *(asked.label for asked in me.table.setting_inputs))
        await me.click("Classroom")
        await me.sees("● Classroom", "Chat off", "Time to place 30 s")
        await me.press("w")
        await me.sees("► Classroom", "Half a minute to place")
        await me.press("down", "enter")
        await me.sees("● The leaflet's game", "○ Classroom", "Chat on")
        await me.click("Hints")
        await me.sees("Hints on")


async def test_a_setting_that_cannot_change_now_says_so(rooms):
    ada = await rooms.host()
    async with sit(ada) as me:
        await me.press("s")
        await me.sees("Which game to play.")
        await ada.start()
        await me.sees_call(1)
        await me.press("m", "down", "enter", "enter")
        await me.sees("► Game Numerica (fixed for now)")


async def test_an_invented_setting_shows_and_is_changed(rooms, monkeypatch):
    ada = await rooms.host()
    table, sent = ada.table, record_commands(ada, monkeypatch)
    span, silent = Range(least=1, most=11, whole=True, unit="dB"), Choice(value=None, label="silent")
    table._settings = [Input(name="music", label="Music", help="How loud it is.", choices=[silent], range=span)]
    monkeypatch.setattr(type(table.room.settings), "music", 4, raising=False)
    monkeypatch.setattr(type(table), "offers", (table.offer("configure").model_copy(update={"settings": ["music"]}),))
    async with sit(ada) as me:
        await me.sees("Music 4 dB")
        await me.click("Music")
        await me.sees("How loud it is.", "silent", "► Type a number")
        await me.press("enter")
        await me.answer("11")
        await me.until(lambda: sent)
    assert sent == [{"type": "configure", "call": 0, "settings": {"music": 11}}]
