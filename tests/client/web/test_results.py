import pytest
from playwright.async_api import expect

from numerica_client import confirmations, wording
from numerica_protocol.board import Move
from numerica_protocol.rules import CALCULATION, NUMERICA
from numerica_protocol.wire import commands as c
from numerica_protocol.wire.parts import RulesView
from tests.client.web.pages import go_through_round, in_browser, order_from, run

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
    assert await run(home_page, "page/wording.js", "({headline}, all) => all.map(headline)", tallies) == [*HEADLINES]


async def test_questions_are_in_the_terminals_words(home_page):
    ask = """(ask, rules) => {
        const [bo, cy] = [{name: "Bo"}, {name: "Cy"}];
        const all = [ask.giveSeat(bo, cy), ask.makeHost(bo), ask.remove(bo), ask.strike(bo)];
        all.push(ask.rematch(), ask.leave());
        return [...all.map(({title, text}) => `${title} ${text}`), ask.entrySum(rules, bo, [5, 13, 3, 12])];
    }"""
    assert await run(home_page, "page/questions.js", ask, RulesView.of(CALCULATION).model_dump()) == [
        confirmations.give_seat("Bo", "Cy"),
        *(question("Bo") for question in (confirmations.make_host, confirmations.remove, confirmations.strike)),
        confirmations.rematch(),
        confirmations.leave(),
        confirmations.entry_sum(CALCULATION, "Bo", [5, 13, 3, 12]),
    ]


async def enter(tab, *tops):
    for stack, top in enumerate(tops, 1):
        await tab.page.get_by_label(f"Stack {stack}", exact=True).last.select_option(str(top))
    await tab.button("Enter").last.click()
    await tab.sees(f"= {sum(tops)}.", "dialog")
    await tab.press("Enter the score")


async def test_a_caller_corrects_real_sets_before_and_after_the_tally(party):
    host = await party.host(rounds=2, order=order_from(NUMERICA))
    tab = await (await party.tab()).join("Cy", by="Call the numbers")
    for name in "Gran", "Pop":
        await host.ask(c.AddSeat(name=name))
    await host.start()
    await host.ask(c.HandOver(role="leader", seat=1))
    await go_through_round(host, start=False)
    await enter(tab, 1, 2, 3, 4)
    await tab.press("Correct Pop's score")
    await enter(tab, 10, 2, 3, 4)
    await tab.press("Tally without them")
    await tab.sees("Tally without Gran?", "dialog")
    await tab.page.locator("dialog .primary").click()
    await tab.sees("Pop leads", ".result")
    await host.start()
    await host.ask(c.HandOver(role="leader", seat=1))
    await go_through_round(host, start=False)
    await host.ask(c.SkipEntries())
    await tab.sees("Pop wins", ".result")
    await tab.press("Correct Gran's score")
    await tab.page.get_by_role("combobox", name="Round").select_option("1")
    await tab.is_sound()
    await enter(tab, 13, 13, 0, 0)
    await tab.sees("Gran wins", ".result")
    await host.until(lambda table: table.tally.corrections)
    assert [(row.name, row.total) for row in host.table.tally.scores] == [("Gran", 26), ("Pop", 19), ("Ada", 0)]
    await expect(tab.page.locator(".scores li").last).to_contain_text("not countedround 1 not counted")
    await tab.sees(wording.UNCOUNTED)


async def test_the_host_strikes_and_puts_back_and_a_rematch_asks_first(party):
    host = await party.host(role="caller", order=order_from(NUMERICA))
    bo = await party.guest("Bo")
    await party.guest("Cy")
    screen = await party.big_screen()
    await go_through_round(host)
    tab = await party.seated(host)
    await tab.press("Menu")
    await tab.press("Settings")
    await tab.page.get_by_label("Keep me as the host while I am away").click()
    await tab.page.get_by_label("Count a round that was mostly placed for somebody").click()
    await bo.until(lambda table: table.room.settings.keep_host and table.room.settings.count_absent)
    await tab.press("Close")
    await screen.sees("Bo and Cy share first place")
    await tab.page.locator(".scores button", has_text="Cy").click()
    await tab.press("Strike from the result", "Strike")
    await screen.sees("1 player struck from the result.")
    await expect(screen.page.locator(".podium .name")).to_have_text(["Bo"])
    await tab.press("Put Cy back")
    await screen.sees("Bo and Cy share first place")
    await screen.sees("Checked: the calls were the order sealed before the round.")
    await tab.press("Play again")
    await tab.sees("The results of this match will be gone, unless you have saved them.", "dialog")
    await tab.is_sound()
    await tab.keys("\n")
    await expect(tab.page.locator("dialog")).to_have_count(0)
    await bo.ask(c.Ping())
    assert bo.table.phase == "over"
    await tab.press("Play again", "Start a rematch")
    await bo.until(lambda table: table.phase == "playing")


@pytest.mark.parametrize(("locale", "separator"), [("de-DE", ";"), ("en-GB", ",")])
async def test_the_csv_suits_the_browsers_decimal_sign(party, locale, separator):
    host = await party.host(role="caller")
    await party.guest("Bo")
    await go_through_round(host)
    tab = await party.seated(host, await party.device(locale=locale))
    async with tab.page.expect_download() as download:
        await tab.press("Save as CSV")
    assert f'1{separator}"Bo"{separator}' in (await (await download.value).path()).read_text(encoding="utf-8")


async def test_a_review_says_which_calls_were_placed_for_me(party):
    host = await party.host(calling="leader", order=order_from(NUMERICA))
    await host.start()
    for index in range(1, 53):
        await host.draw()
        if index in (1, 3):
            host.play(Move("hand", "c1"))
        await host.go_on()
    tab = await party.seated(host)
    await tab.press("Review my play")
    await tab.sees("Calls 2 and 4 to 52 were placed for you", "dialog")
