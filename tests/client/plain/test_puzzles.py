from numerica_protocol.wire.study import Advice, Reason
from numerica_server.strategy.service import StrategyService
from tests.support.boards import moves
from tests.support.games import NUMERICA
from tests.support.puzzles import HOLD, SHUTS_IN

RISING = list(range(1, 14)) * 4


async def reviewed(driver, **settings):
    ada = await driver.host(piped=True, order=RISING, **settings)
    await ada.type("start", *"s" * NUMERICA.calls, "wait")
    assert "You have no puzzles yet." in (await ada.type("puzzles"))[-1]
    return ada, await ada.type("review")


async def test_a_hint_says_why_on_a_line_of_its_own(driver, monkeypatch):
    async def advice(*_, **__):
        return Advice(moves=moves("hand-s1"), chance=0.9, reason=Reason(kind="later", text="Be\x1bcause."))

    monkeypatch.setattr(StrategyService, "advice", advice)
    ada = await driver.host(piped=True, order=RISING, hints=True)
    await ada.type("start")
    assert await ada.type("h") == ["Hint: 1 to stack 1. Chance of 52: 90%.", "Why: Because."]
    assert await ada.type("puzzles") == ["That is for between rounds."]


async def test_a_review_leads_to_its_puzzles(driver, set_review):
    ada, review = await reviewed(driver, solo=True)
    assert f"Why: {SHUTS_IN}" in review
    assert review[-3:] == [
        "Call 30 is where 52 went out of reach.",
        "Unlucky calls cost you 3 more.",
        "This review gives you 2 puzzles. Type puzzles to practise.",
    ]
    await ada.type("review")
    assert {"Puzzle 1 of 2. Numerica, call 3 of 52.", "Find the better place for the 9."} <= {
        *await ada.type("puzzles")
    }
    assert await ada.type("w", "s") == ["This puzzle needs a move.", "Stack 1 wants a 1. No stack wants the 9 yet."]
    assert (await ada.type("1"))[1:3] == ["That is the move that cost you.", SHUTS_IN]
    assert (await ada.type("４"))[1] == "Right! It comes to the same as the expert's move."
    await ada.type("n")
    assert HOLD in await ada.type("L 1")
    assert (await ada.type("w"))[0] == "Right! That is the expert's move."
    assert await ada.type("n") == ["Practice is over, with 2 of 2 solved."]


async def test_a_line_for_a_puzzle_is_not_played_in_a_round_that_has_begun(driver, set_review):
    ada, _ = await reviewed(driver, solo=True)
    await ada.type("puzzles")
    await ada.connection.perform(ada.table.offer("rematch", "next_round"), None)
    await ada.sees(lambda table: table.board and table.board.hand)
    assert "practice is over, and that line was not played" in (await ada.type("s"))[-1]
    assert ada.table.board.hand == 1
