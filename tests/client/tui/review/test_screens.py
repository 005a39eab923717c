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
