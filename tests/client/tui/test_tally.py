import asyncio

from numerica_client.tui.views.tally_panels import ordinal
from numerica_client.wording import score_sum
from numerica_protocol.board import Move
from numerica_protocol.verify import read_record
from tests.support.screens import play_round, sit


def carelessly(board):
    return board.stackings("hand")[:1] or [Move("hand", "c1")]


async def test_the_tally_has_sums_rounds_teams_and_the_check_and_leads_on(rooms, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ada, bo = await rooms.pair(rounds=2, partners="host", deal=1)
    await asyncio.gather(play_round(ada), play_round(bo, carelessly))
    tally = ada.table.tally
    best, worst = tally.scores
    async with sit(ada) as me:
        await me.sees(
            f"Team 1 leads with {best.score + worst.score}.",
            f"► 1 Ada {score_sum(tally, best)} {best.score} {best.score}",
            f"2 Bo {score_sum(tally, worst)}",
            "✓ Checked: the calls were the order sealed before the round.",
            "deal 1, which could be known",
        )
        assert me.text.endswith("Enter Next round v Boards y Review c 52 possible? k Save m Menu ? Help")
        await me.press("k", "enter")
        await me.sees("Saved as")
        assert read_record(next(tmp_path.glob("*.json")).read_bytes()).rounds[0].order == tally.order
        await me.click("2 Bo")
        await me.sees("► Bo")
        await ada.start()
        await me.sees("Round 2 of 2", "Call 1 of 52", "u Undo")


def test_places_are_spelled_as_ordinals():
    assert " ".join(map(ordinal, (2, 3, 11, 21, 112, 1004))) == "2nd 3rd 11th 21st 112th 1,004th"


async def test_review_and_solver_can_be_stepped_through(rooms):
    ada = await rooms.host(deal=1)
    await ada.start()
    await play_round(ada, carelessly)
    async with sit(ada) as me:
        await me.press("y")
        await me.sees("Your chance of 52", "100% │", "The expert makes")
        review = me.visit.review
        assert all(f"{place} Call {costly.index}." in me.text for place, costly in enumerate(review.costliest, 1))
        await me.press("1", "end")
        await me.sees(f"Call {review.costliest[0].index} of 52", "Expert: ")
        await me.press("escape", "escape", "c")
        await me.sees("Yes. Step through")
        await me.press("end")
        await me.sees("Call 52 of 52", "Score 52")
        await me.press("escape", "enter", "y")
        await me.sees("Call 1 of 52")
        assert me.visit.review is None
