"""Results that change, text that must not be lost, and news that must not be missed."""

from rich.color import Color, ColorSystem
from textual import events

from numerica_client.tui.parlour import SIXTEEN_COLOURS
from numerica_protocol.board import Move
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from tests.support.screens import comes_to, sit


async def called_match(rooms, rounds):
    """Ada calls for Gran and Pop, who have real sets and make 10 and 20 in every round."""
    ada = await rooms.host(role="caller", rounds=rounds)
    for name in ("Gran", "Pop"):
        await ada.ask(c.AddSeat(name=name))
    for _ in range(rounds):
        await ada.start()
        for _ in range(52):
            await ada.draw()
        await comes_to(ada, lambda table: table.room.to_enter)
        for seat, top in zip(list(ada.table.room.to_enter), (5, 10), strict=True):
            await ada.ask(c.Enter(seat=seat.seat, tops=[top, top, 0, 0]))
    await comes_to(ada, lambda table: table.phase == "over")
    return ada


async def test_an_earlier_round_is_corrected_and_somebody_is_struck_and_put_back(rooms):
    async with sit(await called_match(rooms, 2)) as me:
        await me.sees("Pop wins with 40.")
        for choices, answer, heading in [
            (["Correct Gran", "Round 1  10"], "13 13 4 0", "share first place with 40."),
            (["Strike Pop"], None, "Gran scores 40 in 2 rounds."),
            (["Put Pop back"], None, "share first place with 40."),
        ]:
            await me.press("m")
            for choice in ("Change the result", *choices):
                await me.click(choice)
            if answer:
                await me.answer(answer)
                await me.sees("Gran scores 13 + 13 + 4 + 0 = 30.", "► Change the numbers")
            if "Put" not in choices[0]:
                await me.press("y")
            await me.sees(heading)


async def test_no_number_of_presses_of_enter_starts_a_rematch(rooms):
    async with sit(await called_match(rooms, 1)) as me:
        await me.press(*["enter"] * 5)
        await me.sees("unless you have saved them", "► Not yet")
        assert me.table.phase == "over"
        await me.press("y")
        await me.until(lambda: me.table.room.match == 2)


async def test_a_round_that_was_placed_for_me_is_marked_and_not_judged(rooms):
    ada = await rooms.host(calling="leader", deal=1)
    await ada.start()
    for _ in range(52):
        await ada.draw()
        await ada.go_on()
    async with sit(ada) as me:
        await me.sees("This round does not count for you.", "not counted")
        await me.press("y")
        await me.sees("not judged: calls 1, 2, 3,")
        assert me.visit.review.costliest == []


async def test_chat_keeps_a_pasted_second_line_a_refused_line_and_a_draft(rooms):
    ada = await rooms.host()
    async with sit(await rooms.join(ada)) as me:
        await me.press("t")
        me.app.post_message(events.Paste("one\r\ntwo"))
        await me.sees("one two")
        await ada.start()
        await ada.ask(c.Configure(settings={"chat": False}))
        await me.press("enter")
        await me.sees("! The host has turned chat off.", "one two")
        await ada.ask(c.Configure(settings={"chat": True}))
        await me.press("escape")
        await me.sees("t Chat")
        await me.press("t", "s", "enter")
        await comes_to(ada, lambda table: table.chat)
        assert ada.table.chat[0].text == "one twos"


async def test_a_personal_notice_and_a_late_move_stay_through_calls_until_they_can_have_been_read(rooms):
    ada, bo = await rooms.pair(deal=1)
    async with sit(bo) as me:
        me.visit.hear(m.Notice(text="5 counters were placed for you.", personal=True))
        me.visit.hear(m.Error(code="stale_call", message="That came too late.", id=1))
        await me.sees_call(1)
        await me.press("1")
        ada.play(Move("hand", "c1"))
        await me.sees("Call 2 of", "! 5 counters were placed for you.", "! That came too late.")
        await me.press("2", after=10)
        await me.until(lambda: "too late" not in me.text and "! 5 counters" not in me.text)


def test_empty_places_show_in_sixteen_colours():
    colours = SIXTEEN_COLOURS.variables["chalk"], SIXTEEN_COLOURS.background
    assert [Color.parse(colour).downgrade(ColorSystem.STANDARD).number for colour in colours] == [2, 0]


async def test_a_solution_is_dropped_when_another_match_s_tally_follows_a_lost_link(rooms):
    async with sit(await called_match(rooms, 1)) as me:
        await me.press("c")
        await me.sees("Could this deal have made 52?")
        late = m.Solved(verdict="no", moves=[], round=1, match=1)
        me.visit.hear(late)
        me.table.room = me.table.room.model_copy(update={"match": 2})
        me.visit.hear(late)
        await me.sees("Pop wins with 20.")
        assert me.visit.solution is None
