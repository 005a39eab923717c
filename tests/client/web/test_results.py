import re

import pytest
from playwright.async_api import expect

from numerica_protocol.board import Move
from numerica_protocol.wire import commands as c
from tests.client.web.pages import go_through_round, in_browser, order_from, run
from tests.client.web.rewriter import Rewriter
from tests.support.busy_expert import BusyExpert
from tests.support.games import JUNIOR, NUMERICA

pytestmark = in_browser

THREE_ROUNDS = {"round": 3, "players": 1, "scores": [{"name": "Ada", "rank": 1, "score": 20, "total": 95}]}


def tied(count, **rest):
    rows = [{"name": name, "rank": 1} for name in "ABCDEFGHIJ"[:count]]
    return {"players": count + 1, "scores": rows, "winners": count, **rest}


HEADLINES = {
    "A wins": tied(1),
    "A leads": tied(1, final=False),
    "A and B share the lead": tied(2, final=False),
    "A, B, C and D share first place": tied(4),
    "5 players share first place": tied(5, winners=0),
    "56 players share first place": tied(56),
    "Team 2 wins": tied(2, winners=1, teams=[{"team": 2, "rank": 1}, {"team": 1, "rank": 2}]),
    "Ada scores 95 in 3 rounds": THREE_ROUNDS,
    "Nobody has a score": {"players": 0, "scores": []},
}


async def test_headings_are_true(home_page):
    tallies = [{"final": True, "round": 1, "teams": []} | tally for tally in HEADLINES.values()]
    assert await run(home_page, "common/wording.js", "({headline}, all) => all.map(headline)", tallies) == [*HEADLINES]


async def enter(tab, *tops):
    for stack, top in enumerate(tops, 1):
        await tab.choose(f"Stack {stack}", str(top))
    await tab.agree(f"= {sum(tops)}")
    await tab.has_no_sheet()


async def test_a_caller_corrects_real_sets_before_and_after_the_tally(party):
    host = await party.host(rounds=2, order=order_from(NUMERICA))
    tab = await (await party.tab()).join("Cy", by="Call the numbers")
    for name in "Gran", "Pop":
        await host.ask(c.AddSeat(name=name))
    await host.start()
    await host.ask(c.HandOver(role="leader", seat=1))
    await go_through_round(host, start=False)
    await tab.press("Enter the top numbers: Pop")
    await enter(tab, 1, 2, 3, 4)
    await tab.sees("Entered already")
    await tab.press("Enter the top numbers: Pop")
    await enter(tab, 10, 2, 3, 4)
    await tab.press("Tally without them")
    await tab.agree("Tally now?")
    await tab.sees("Pop leads", ".result")
    await host.start()
    await host.ask(c.HandOver(role="leader", seat=1))
    await go_through_round(host, start=False)
    await host.ask(c.SkipEntries())
    await tab.sees("Pop wins", ".result")
    await tab.press("Correct the score: Gran")
    await tab.choose("Round", "Round 1")
    await tab.is_sound()
    await enter(tab, 13, 13, 0, 0)
    await tab.sees("Gran wins", ".result")
    await host.until(lambda table: table.tally.corrections)
    assert [(row.name, row.total) for row in host.table.tally.scores] == [("Gran", 26), ("Pop", 19), ("Ada", 0)]
    await expect(tab.page.locator(".scores li").last).to_contain_text("not countedround 1 not counted")
    await tab.sees("A round does not count for somebody who had more than half")


async def test_the_host_strikes_and_puts_back_and_a_rematch_asks_first(party):
    host = await party.host(role="caller", order=order_from(NUMERICA))
    bo = await party.guest("Bo")
    await party.guest("Cy")
    screen = await party.big_screen()
    await screen.sees("Cy")  # Or it may miss the round's seal.
    await go_through_round(host)
    tab = await party.seated(host)
    await tab.press("Menu")
    await tab.press("Settings")
    await tab.page.get_by_text("More settings").click()
    await tab.page.get_by_label("Host stays host").click()
    await tab.page.get_by_label("Absent players score").click()
    await bo.until(lambda table: table.room.settings.keep_host and table.room.settings.count_absent)
    await tab.press("Close")
    await screen.sees("Bo and Cy share first place")
    await tab.page.locator(".scores button", has_text="Cy").click()
    await tab.press("Strike from the result", "Strike from the result")
    await screen.sees("1 player struck from the result.")
    await expect(screen.page.locator(".podium .name")).to_have_text(["Bo"])
    await tab.press("Put back in the result: Cy")
    await screen.sees("Bo and Cy share first place")
    await screen.sees("✓ Fair deal")
    await tab.press("Rematch")
    await tab.sees("The result of this match is kept.", "dialog")
    await tab.is_sound()
    await tab.keys("\n")
    await tab.has_no_sheet()
    await bo.ask(c.Ping())
    assert bo.table.phase == "over"
    await tab.press("Rematch")
    await tab.agree("Start a rematch?")
    await bo.until(lambda table: table.phase == "playing")


@pytest.mark.parametrize(("locale", "separator"), [("de-DE", ";"), ("en-GB", ",")])
@pytest.mark.slow
async def test_the_csv_suits_the_browsers_decimal_sign(party, locale, separator):
    host = await party.host(role="caller")
    await party.guest("Bo")
    await go_through_round(host)
    tab = await party.seated(host, await party.device(locale=locale))
    async with tab.page.expect_download() as download:
        await tab.press("Save for a spreadsheet")
    assert f'1{separator}"Bo"{separator}' in (await (await download.value).path()).read_text(encoding="utf-8")


@pytest.mark.slow
async def test_a_review_says_which_calls_were_placed_for_me(party):
    host = await party.host(calling="leader", order=order_from(NUMERICA))
    await host.start()
    for index in range(1, 53):
        await host.draw()
        if index in (1, 3):
            host.play(Move("hand", "c1"))
        await host.go_on()
    tab = await party.seated(host)
    await tab.press("Review my round")
    await tab.sees("Calls 2 and 4 to 52 were placed for you", "dialog")


async def test_a_changed_order_gets_a_loud_warning_and_a_late_page_gets_no_mark(party):
    cheat = Rewriter(lambda message: message | {"salt": "other"} if message["type"] == "tally" else message)
    host = await party.host(role="caller", game="junior")
    tab = await (await party.tab(device=party.wired_phone(cheat.route))).join("Bo")
    await go_through_round(host)
    await tab.sees("WARNING: this deal was not fair.", ".card .alert")
    await tab.page.reload()
    await tab.sees("Final tally")
    await expect(tab.page.get_by_text(re.compile("fair", re.IGNORECASE))).to_have_count(0)


async def test_my_place_in_line_is_shown_for_as_long_as_the_question_stands(party, monkeypatch):
    BusyExpert(monkeypatch)
    host = await party.host(game="junior", hints=True, order=order_from(JUNIOR))
    await party.guest("Tidy", role="bot")
    await host.start()
    tab = await party.seated(host)
    await tab.hears(1)
    await tab.keys("h")
    await tab.sees("You are number 12 in line for the expert.", ".status")
    await tab.keys("1")
    await expect(tab.page.locator(".status")).not_to_contain_text("in line")
    await tab.press("Menu", "People")
    await expect(tab.page.locator("dialog .people button", has_text="Tidy")).to_contain_text(re.compile(r"Tidy\s*bot"))


async def test_a_review_that_waits_shows_its_place_until_it_comes(party, monkeypatch):
    expert, host = BusyExpert(monkeypatch), await party.host(game="junior", calling="leader")
    await go_through_round(host)
    tab = await party.seated(host)
    await tab.press("Review my round")
    await tab.sees("You are number 12 in line for the expert.", "dialog")
    expert.answer.set()
    await tab.sees("The expert scores", "dialog")
