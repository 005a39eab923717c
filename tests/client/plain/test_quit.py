import pytest

from numerica_client.connection.connection import Connection
from numerica_client.plain.commands import quit as quit_commands
from numerica_protocol.wire.commands import Resume
from tests.support.games import NUMERICA

FALLING = sorted(NUMERICA.box, reverse=True)


async def test_a_solo_game_whose_input_ends_is_kept(driver):
    ada = await driver.host(piped=True, solo=True, order=FALLING)
    ada.pipe("start", "1", "2", None)
    assert await ada.quit_choice() == "keep_seat"
    assert ada.table.pending.stored.board.columns == ((13,), (13,), (), ())


async def test_a_guest_leaves_once_the_moves_are_stored(driver):
    ada = await driver.host(order=FALLING)
    bo = await driver.join(ada)
    await ada.type("start")
    await bo.hears("Call 1 of 52")
    bo.pipe("3", None)
    assert await bo.quit_choice() == "leave"
    assert bo.table.pending.stored.board.columns == ((), (), (13,), ())


async def test_input_that_ends_after_the_last_placing_gets_its_tally(driver):
    ada = await driver.host(piped=True, solo=True, order=FALLING)
    ada.pipe("start", *"1234" * 12, *"ssss", None)
    assert await ada.quit_choice() == "leave"
    await ada.hears("= 52")


async def test_quitting_a_room_that_others_need_asks_first(driver):
    ada = await driver.host(runs_room=True)
    await driver.join(ada)
    [question] = await ada.type("quit")
    assert "leave your seat and keep the room running, or stop to stop and save" in question
    ada.pipe("stop")
    assert await ada.quit_choice() == "keep_seat"


@pytest.mark.parametrize(
    ("before", "word", "outcome"),
    [("who", "q", "leave"), ("start", "quit", "keep_seat"), ("start", "leave y", "leave")],
)
async def test_quit_keeps_a_seat_only_in_the_middle_of_a_match(driver, before, word, outcome):
    ada = await driver.host()
    ada.pipe(before, *word.split())
    assert await ada.quit_choice() == outcome


async def test_leaving_does_not_throw_a_solo_game_away(driver):
    ada = await driver.host(solo=True)
    ada.pipe("start", "leave")
    assert await ada.quit_choice() == "keep_seat"


async def test_closed_output_ends_it_like_the_end_of_input(driver):
    ada = await driver.host()
    ada.unheard.set()
    assert await ada.quit_choice() == "leave"


async def test_a_replaced_window_ends_even_while_a_line_waits(driver):
    ada = await driver.host()
    bo = await driver.join(ada, piped=True)
    bo.pipe("1")
    link = bo.connection.link
    async with await Connection.open(link.invite, Resume(room=link.invite.code, token=link.token)):
        assert await bo.quit_choice() == "ended"


async def test_a_move_that_is_never_confirmed_is_owned_up_to(driver, monkeypatch):
    ada = await driver.host(order=FALLING)
    await ada.type("start")
    monkeypatch.setattr(quit_commands, "LAST_MOVES_SECONDS", 0)
    monkeypatch.setattr(ada.connection.link, "send", lambda _: None)
    ada.pipe("1", None)
    assert await ada.quit_choice() == "keep_seat"
    assert ada.lines[-1] == "The server has not confirmed your last 1 move."
