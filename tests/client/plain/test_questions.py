"""A slip at a terminal never becomes a move, or anything else that cannot be undone."""

import pytest

from numerica_client.plain import loop
from numerica_client.plain.commands import play
from numerica_protocol.wire.commands import Resume
from tests.support.games import CALCULATION, NUMERICA
from tests.support.lines import leaflet_lines


def order_beginning(rules, *first):
    rest = rules.box
    for number in first:
        rest.remove(number)
    return [*first, *rest]


@pytest.fixture
async def asked(driver):
    """Ada is asked where to lift a 4, which fits stacks 1 and 2, while she holds a 9. Bo has yet to place."""
    ada = await driver.host(game="calculation", order=order_beginning(CALCULATION, 2, 3, 4, 9, 10, 11))
    for line in ("start", "s1", "s1", "3"):
        await ada.type(line)
        await ada.sees(lambda table: table.board.hand)
    assert await ada.type("l3") == ["Which stack for the 4? Type 1 or 2, or n to leave it."]
    return ada


async def test_a_digit_answers_which_stack_and_a_wrong_one_asks_again(asked):
    again = ["Which stack for the 4? Type 1 or 2, or n to leave it."]
    assert await asked.type("4", "") == again * 2
    await asked.type("w", "２")
    assert (asked.table.board.stacks, asked.table.board.hand) == ((3, 2, 1, 1), 9)


async def test_a_late_answer_to_which_stack_parks_nothing(asked):
    await asked.connection.go_on()
    await asked.sees(lambda table: table.board.hand == 10)
    lifted = asked.table.board
    assert not lifted.columns[2], "the stand-in lifted the 4, so the question is moot"
    assert await asked.type("2") == ["Your board has changed since you were asked about the 4, so nothing was moved."]
    assert asked.table.board == lifted


async def test_which_stack_stays_while_other_counters_move(asked):
    asked.connection.play(asked.table.board.legal_moves()[-1])
    await asked.sees(lambda table: table.board.hand == 10)
    await asked.type("1")
    assert (asked.table.board.stacks, asked.table.board.hand) == ((4, 1, 1, 1), 10)


@pytest.mark.parametrize("settling", ["n", "l3s1"])
async def test_once_it_is_settled_a_digit_places_again(asked, settling):
    await asked.type(settling, "2")
    assert asked.table.board.columns[1] == (9,)


async def test_a_line_begun_for_one_counter_does_not_place_the_next(driver, monkeypatch):
    monkeypatch.setattr(play, "UNHEARD_SECONDS", 3600)
    ada = await driver.host(order=order_beginning(NUMERICA, 7, 9))
    await ada.type("start")
    await ada.connection.go_on()
    await ada.hears("Call 2 of 52: 9")
    assert (await ada.type("1"))[0].startswith("The number changed as you typed, so nothing was placed.")
    assert (await ada.type("2"))[0] == "9 to column 2."


@pytest.fixture
async def tallied(driver):
    """A finished match of Ada, who plays, and Gran, with a real set. Bo watches."""
    ada = await driver.host(order=NUMERICA.box)
    await driver.join(ada, role="watcher")
    await ada.type("seat Gran", "start")
    for line in leaflet_lines(NUMERICA, NUMERICA.box)[0]:
        await ada.sees(lambda table: table.board.hand)
        await ada.type(line)
    await ada.hears("The tally waits")
    assert await ada.type("enter Gran 13 9 4 0") == [
        "Gran scores 13 + 9 + 4 + 0 = 26. Enter that for round 1? Type y or n."
    ]
    await ada.type("y")
    await ada.hears("Ada wins.")
    return ada


@pytest.mark.parametrize("line", ["start", "strike Gran", "remove Bo", "host Bo", "enter Gran 13 13 13 13"])
async def test_what_cannot_be_undone_waits_for_a_yes(tallied, line):
    table = tallied.table
    before = table.room, table.seats, table.tally
    for slip in ([line, "", "", "n"], [line, line, "who"], ["y"]):
        await tallied.type(*slip)
        assert (table.room, table.seats, table.tally) == before
    await tallied.type(line, "y")
    await tallied.sees(lambda table: (table.room, table.seats, table.tally) != before)


async def test_a_correction_and_a_striking_are_read_out(tallied):
    await tallied.type("enter Gran K K K K round 1", "y")
    await tallied.hears("Ada corrected Gran's score in round 1 from 26 to 52.")
    await tallied.hears("Ada and Gran share first place.")
    await tallied.type("strike Gran", "y")
    await tallied.hears("1 struck from the result")
    await tallied.type("unstrike Gran")
    await tallied.hears("Ada and Gran share first place.")


async def test_a_yes_is_only_for_the_round_that_it_was_asked_in(tallied):
    await tallied.type("enter Gran 1 1 1 1")
    await tallied.connection.start()
    assert await tallied.type("y") == ["The game has moved on since you were asked, so nothing was done."]


async def test_a_pasted_second_line_is_chat_too(driver, monkeypatch):
    monkeypatch.setattr(loop, "PASTE_SECONDS", 3600)
    ada = await driver.host()
    await ada.type("start", "say Back soon.", "3", "", "Seat belts on")
    await ada.sees(lambda table: len(table.chat) == 3)
    assert [said.text for said in ada.table.chat] == ["Back soon.", "3", "Seat belts on"]


async def test_whoever_comes_back_hears_what_they_missed(driver):
    ada = await driver.host(order=NUMERICA.box)
    bo = await driver.connect(ada, "Bo")
    await ada.type("start")
    await bo.close()
    await ada.type("go", "go")
    back = await type(bo).open(bo.link.invite, Resume(room=bo.table.code, token=bo.link.token))
    driver.connections.append(back)
    await back.until(lambda table: table.missed)
    await driver.sit(back).hears("2 counters were placed for you since your last move.")


async def test_a_hall_asks_too_about_a_seat_that_it_does_not_list(driver):
    ada = await driver.host()
    for number in range(55):
        await driver.connect(ada, f"Pupil {number}")
    await ada.sees(lambda table: table.is_hall)
    assert await ada.type("remove 3", "n") == ["Seat 3: remove from the room? Type y or n.", "Nothing was done."]
