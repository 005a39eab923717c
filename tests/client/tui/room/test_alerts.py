from numerica_protocol.board import Move
from numerica_protocol.wire import messages as m
from tests.support.screens import sit


async def test_a_personal_notice_and_a_late_move_stay_through_calls_until_they_can_have_been_read(rooms):
    ada, bo = await rooms.pair(deal=1)
    async with sit(bo) as me:
        me.session.hear(m.Notice(text="5 counters were placed for you.", personal=True))
        me.session.hear(m.Error(code="stale_call", message="That came too late.", id=1))
        await me.sees_call(1)
        await me.press("1")
        ada.play(Move("hand", "c1"))
        await me.sees("Call 2 of", "! 5 counters were placed for you.", "! That came too late.")
        await me.press("2", after=10)
        await me.until(lambda: "too late" not in me.text and "! 5 counters" not in me.text)
