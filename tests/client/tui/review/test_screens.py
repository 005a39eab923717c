import pytest

from tests.support.busy_expert import BusyExpert, link_cutter
from tests.support.screens import carelessly, play_round, sit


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
        assert me.session.review.costliest == []


async def test_review_and_solver_can_be_stepped_through(rooms):
    ada = await rooms.host(deal=1)
    await ada.start()
    await play_round(ada, carelessly)
    async with sit(ada) as me:
        await me.press("y")
        await me.sees("Your chance of 52", "100% │", "The expert makes")
        review = me.session.review
        assert all(f"{place} Call {costly.index}." in me.text for place, costly in enumerate(review.costliest, 1))
        await me.press("1", "end")
        await me.sees(f"Call {review.costliest[0].index} of 52", "Expert: ")
        await me.press("escape", "escape", "c")
        await me.sees("Yes. Step through")
        await me.press("end")
        await me.sees("Call 52 of 52", "Score 52")
        await me.press("escape", "enter", "y")
        await me.sees("Call 1 of 52")
        assert me.session.review is None


@pytest.mark.slow
async def test_my_place_in_line_is_shown_for_as_long_as_the_question_stands(rooms, monkeypatch):
    expert, ada = BusyExpert(monkeypatch), await rooms.host(game="junior", hints=True, deal=1)
    await ada.start()
    async with sit(ada) as me:
        await me.sees("Call 1 of")
        await me.press("h")
        await me.sees("You are number 12 in line for the expert.")
        ada.play(ada.table.board.legal_moves()[0])
        assert ada.table.place_in_line("hint") is None
        await play_round(ada, carelessly)
        await me.sees("Review")
        await me.press("c")
        await me.sees("Could it have made", "You are number 12 in line")
        await me.press("escape", "y")
        await me.sees("Round 1", "You are number 12 in line")
        expert.askers["review"][0].hear_place(1)
        await me.sees("You are next in line")
        expert.answer.set()
        await me.sees("The expert makes")


@pytest.mark.slow
async def test_a_review_is_asked_for_again_after_a_lost_link_and_a_move_is_not_given_away(
    rooms, monkeypatch, set_review
):
    cut_link = link_cutter(monkeypatch)
    expert, ada = BusyExpert(monkeypatch), await rooms.host(game="junior", deal=1)
    await ada.start()
    await play_round(ada, carelessly)
    async with sit(ada) as me:
        await me.press("y")
        await me.sees("You are number 12 in line")
        cut_link()
        await me.until(lambda: len(expert.askers["review"]) == 2)
        expert.answer.set()
        await me.sees("The expert makes")
        await me.press("1")
        await me.sees("What would you do now?")
        assert "would shut in" not in me.text
        await me.press("right")
        await me.sees("would shut in")
