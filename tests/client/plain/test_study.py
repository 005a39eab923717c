"""The expert's answers are set here, so that the exact words can be checked."""

import asyncio

import pytest

from numerica_client.connection.connection import create_room
from numerica_protocol.wire.parts import BoardView
from numerica_protocol.wire.study import Advice, CostlyMove, Review, Solution
from numerica_server.strategy.service import StrategyService
from tests.support.boards import board, moves
from tests.support.busy_expert import BusyExpert, link_cutter
from tests.support.games import NUMERICA
from tests.support.lines import Sitter, play_a_round

RISING = list(range(1, 14)) * 4


@pytest.fixture
def expert(monkeypatch):
    def answers(question, answer):
        async def think(*_):
            await may_answer.wait()
            return answer

        monkeypatch.setattr(StrategyService, question, think)

    answers.may_answer = may_answer = asyncio.Event()
    may_answer.set()
    return answers


async def after_a_round(driver):
    ada = await driver.host(piped=True, solo=True, order=RISING)
    await ada.type("start")
    assert await ada.type("review") == ["That is for when a round is over."]
    await ada.type(*"s" * NUMERICA.calls)
    return ada


async def test_a_hint_is_said_with_its_chance(driver, expert):
    expert("advice", Advice(moves=moves("hand-s2"), chance=0.999))
    ada = await driver.host(piped=True, order=RISING)
    await ada.type("start", "hint")
    await ada.hears("Hints are off in this room.")
    await ada.type("set hints on")
    assert await ada.type("h") == ["Hint: 1 to stack 2. Chance of 52: 99%."]


async def test_somebody_at_a_terminal_plays_on_while_the_expert_thinks(driver, expert):
    expert("advice", Advice(moves=[], chance=0.5))
    expert.may_answer.clear()
    ada = await driver.host(order=RISING, hints=True)
    await ada.type("start", "h")
    assert "1 to stack 1." in await ada.type("s")
    await ada.hears("Your board changed before the hint came.")
    expert.may_answer.set()


async def test_a_review_gives_the_chance_call_by_call(driver, expert):
    costly = CostlyMove(
        index=2,
        board=BoardView.of(board("5 | | |", hand=9)),
        played=moves("hand-c1"),
        better=moves("hand-c2"),
        chance=0.4,
        better_chance=0.9,
        points=5.25,
    )
    costliest = [costly, costly.model_copy(update={"points": 0})]
    expert("review", Review(chances=[0.9] + [0.4] * 50 + [1], costliest=costliest, expert_score=52))
    ada = await after_a_round(driver)
    assert await ada.type("review") == [
        "Review of round 1. The expert scores 52 on this deal.",
        "Your chance of 52 after each call:",
        f"Calls 1 to 13: 90%{', 40%' * 12}.",
        f"Calls 14 to 26: 40%{', 40%' * 12}.",
        f"Calls 27 to 39: 40%{', 40%' * 12}.",
        f"Calls 40 to 52: {'40%, ' * 12}100%.",
        "Your costliest moves:",
        "At call 2 you played 9 to column 1 (40%). Better: 9 to column 2 (90%, and 5.2 points more).",
        "At call 2 you played 9 to column 1 (40%). Better: 9 to column 2 (90%).",
    ]


async def test_a_deal_is_solved_and_the_match_saved(driver, expert, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    expert("solve", Solution(verdict="yes", moves=[moves(f"hand-s{call // 13 + 1}") for call in range(52)]))
    ada = await after_a_round(driver)
    assert await ada.type("solve") == ["Yes, this deal could have made 52. Type solve moves to hear how."]
    assert (await ada.type("solve moves"))[51:] == ["Call 52 of 52: 13. 13 to stack 4."]
    saved = await ada.type("save", "save CSV")
    assert saved == [f"Saved {next(tmp_path.glob(pattern))}" for pattern in ("*.json", "*.csv")]
    assert (await ada.type("b"))[-1] == "Stacks want nothing, nothing, nothing, nothing. Score 52."


async def test_a_person_who_saves_and_quits_at_once_gets_the_file(server_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with await create_room(server_url, "Ada", beat=0) as connection:
        await play_a_round(connection)
        ada = Sitter(connection)
        ada.pipe("save", None)
        await ada.quit_choice()
    assert f"Saved {next(tmp_path.glob('*.json'))}" in ada.lines


async def test_a_place_in_line_is_said_again_when_it_has_halved(driver, monkeypatch):
    expert, ada = BusyExpert(monkeypatch), await driver.host(order=RISING, hints=True)
    await ada.type("start", "h")
    await ada.hears("You are number 12 in line for the expert.")
    for place in 9, 6, 1:
        expert.askers["advice"][0].hear_place(place)
    said = [await ada.hears("in line") for _ in range(2)]
    assert said == ["You are number 6 in line for the expert.", "You are next in line for the expert."]


async def test_a_question_that_a_lost_link_cut_off_is_said_to_have_no_answer(driver, monkeypatch):
    cut_link, _ = link_cutter(monkeypatch), BusyExpert(monkeypatch)
    ada = await driver.host(order=RISING, hints=True)
    await ada.type("start", "h")
    await ada.hears("in line")
    cut_link()
    await ada.hears("No answer came. Ask again once you are connected.")
