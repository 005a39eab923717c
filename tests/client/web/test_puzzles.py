import json

import pytest

from numerica_protocol.board import Move
from tests.client.web.archive import follow, keys_in
from tests.client.web.pages import alone, go_through_round, in_browser, run
from tests.client.web.test_learning import tap
from tests.support.puzzles import HOLD, KEPT_FILE, SHUTS_IN

pytestmark = in_browser
KEPT = json.loads(KEPT_FILE.read_text())["puzzles"]
STORED = "(key) => localStorage[`numerica:puzzles:${key}`]"


async def after_a_round(party):
    host = await party.host(calling="leader")
    tab = await (await party.tab()).join("Bo")
    await go_through_round(host)
    return host, tab, (await keys_in(tab))["Bo"]


async def store(tab, key, text):
    await tab.page.evaluate("(given) => localStorage.setItem(...given)", [f"numerica:puzzles:{key}", text])


@pytest.mark.slow
async def test_a_review_leads_to_puzzles_that_are_kept_with_my_games(party, set_review):
    _, tab, key = await after_a_round(party)
    await tab.press("Review my round")
    for text in SHUTS_IN, "Unlucky calls cost you 3 more.", "Call 30 is where 52 went out of reach.":
        await tab.sees(text, "dialog")
    await tab.press("Practise 2 puzzles")
    await tab.sees("Find the better place for the 9.")
    await tap(tab, Move("hand", "c2"))
    await tab.sees("Column 2 would shut in a 6.")
    await tab.press("Try again")
    await tap(tab, Move("hand", "c4"))
    await tab.sees("Right! That is as good as the expert's move: 9 to column 3.")
    await tab.press("Next", "Done", "Review my round", "Practise 2 puzzles")
    await tab.sees("Puzzle 2 of 2")
    assert [kept["solved"] for kept in json.loads(await tab.page.evaluate(STORED, key))["puzzles"]] == [True, False]


@pytest.mark.slow
async def test_format_1_opens_for_its_own_player_until_a_round_begins(party):
    host, tab, key = await after_a_round(party)
    await store(tab, key, json.dumps({"format": 1, "puzzles": KEPT}))
    await store(tab, "another's", json.dumps({"format": 1, "puzzles": KEPT[:1]}))
    await tab.page.set_viewport_size({"width": 320, "height": 568})
    await tab.page.evaluate("location.hash = '#me'")
    await follow(tab, "Puzzles")
    await tab.sees("1 of 3 solved")
    await tap(tab, Move("c1", "s1"))
    await tab.sees(HOLD)
    await tab.is_sound()
    await tab.press("Try again", "Wait", "Next")
    await tab.keys("s")
    await tab.sees("Which stack for the 6?")
    await tab.keys("3")
    await tab.sees("3 of 3 solved")
    await tab.press("Box")
    await tab.sees("What the stacks want", "dialog")
    await host.perform(host.table.offer("rematch", "next_round"), None)
    await tab.sees("The round has started.")


@pytest.mark.slow
@pytest.mark.parametrize("text", ["{", '{"format": 2, "puzzles": []}', '{"format": 1, "puzzles": [{"puzzle": 3}]}'])
async def test_a_damaged_or_newer_entry_is_left_and_practice_goes_on(party, set_review, text):
    _, tab, key = await after_a_round(party)
    await store(tab, key, text)
    await tab.press("Review my round", "Practise 2 puzzles")
    await tab.sees("cannot save your puzzles")
    await tab.keys("3")
    await tab.sees("1 of 2 solved")
    assert await tab.page.evaluate(STORED, key) == text


@pytest.mark.slow
async def test_the_oldest_go_above_the_limit_and_all_go_with_their_player(party):
    _, tab, key = await after_a_round(party)
    keep = """({keepPuzzles, markSolved, puzzlesOf}, {key, kept: {rules, puzzle}}) => {
        const columns = (n) => [[2 + n % 12], [2 + (n / 12 | 0)], [], []];
        const at = (n) => ({puzzle: {...puzzle, board: {...puzzle.board, columns: columns(n)}}});
        for (let n = 0; n < 102; n++) {
            const [one] = keepPuzzles(key, rules, {costliest: [at(n)]});
            if (n === 50) markSolved(key, one);
        }
        return puzzlesOf(key).map(({puzzle: {board: {columns: [[a], [b]]}}}) => a - 2 + 12 * (b - 2));
    }"""
    left = await run(tab.page, "puzzles/saved-puzzles.js", keep, {"key": key, "kept": KEPT[0]})
    assert left == [n for n in range(101, 0, -1) if n != 50]
    await tab.page.evaluate("location.hash = '#me'")
    await tab.press("Forget me")
    await tab.agree("for good?")
    await tab.sees("You have been forgotten.")
    assert await tab.page.evaluate(STORED, key) is None


@pytest.mark.slow
async def test_a_hint_shows_its_reason_until_the_counter_is_placed(party):
    tab = await alone(party, 9, hints=True)
    await tab.press("Hint")
    await tab.sees("The 9 is as well off in one column as in another.", ".why")
    await tab.keys("2")
    await tab.hears(2)
    assert await tab.page.locator(".why").count() == 0
