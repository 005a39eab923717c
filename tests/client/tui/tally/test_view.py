import asyncio

from numerica_client.wording import ordinal, score_sum
from numerica_protocol.files.record_file import read_record
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from tests.support.screens import carelessly, comes_to, play_round, sit


async def test_the_tally_has_sums_rounds_teams_and_the_check_and_leads_on(rooms, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ada, bo = await rooms.pair(rounds=2, partners="host", deal=1)
    await asyncio.gather(play_round(ada), play_round(bo, carelessly))
    tally = ada.table.tally
    best, worst = tally.scores
    async with sit(ada) as me:
        await me.sees(
            f"Team 1 leads with {best.score + worst.score}.",
            f"► 1 Ada {score_sum(best, ada.table.rules)} {best.score} {best.score}",
            f"2 Bo {score_sum(worst, ada.table.rules)}",
            "✓ Calls checked",
            "deal 1, which could be known",
        )
        assert me.text.endswith("Enter Next round v Boards y Review c 52 possible? k Save m Menu ? Help")
        assert "sealed" not in me.text
        me.table.fairness = "broken"
        me.session.changed()
        await me.sees("! WARNING")
        await me.press("k", "enter")
        await me.sees("Saved as")
        assert read_record(next(tmp_path.glob("*.json")).read_bytes()).rounds[0].order == tally.order
        await me.click("2 Bo")
        await me.sees("► Bo")
        await ada.start()
        await me.sees("Round 2 of 2", "Call 1 of 52", "u Undo")


def test_places_are_spelled_as_ordinals():
    assert " ".join(map(ordinal, (2, 3, 11, 21, 112, 1004))) == "2nd 3rd 11th 21st 112th 1,004th"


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
            (["Correct the score: Gran", "Round 1 (score 10)"], "13 13 4 0", "share first place with 40."),
            (["Strike from the result: Pop"], None, "Gran scores 40 in 2 rounds."),
            (["Put back in the result: Pop"], None, "share first place with 40."),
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
        await me.sees("The result of this match is kept", "► No")
        assert me.table.phase == "over"
        await me.press("y")
        await me.until(lambda: me.table.room.match == 2)


async def test_a_solution_is_dropped_when_another_match_s_tally_follows_a_lost_link(rooms):
    async with sit(await called_match(rooms, 1)) as me:
        await me.press("c")
        await me.sees("Could it have made 52?")
        late = m.Solved(verdict="no", moves=[], round=1, match=1)
        me.session.hear(late)
        me.table.room = me.table.room.model_copy(update={"match": 2})
        me.session.hear(late)
        await me.sees("Pop wins with 20.")
        assert me.session.solution is None
