"""The lasting page of a match."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.client.web.archive import follow, saved_by, tab_of
from tests.client.web.pages import in_browser
from tests.support.archive import ORDER, play_round
from tests.support.busy_expert import BusyExpert

pytestmark = in_browser


@pytest.mark.slow
async def test_anybody_with_the_link_gets_the_table_the_boards_a_replay_and_the_files(party):
    site = party.site()
    ada = await site.host(rounds=2)
    bo = await site.join(ada, "<b>x</b>")
    await play_round(ada, ada)
    result = (await play_round(ada, bo))["result"]
    tab = await party.tab(f"#results/{result}).")
    await tab.sees("Ada and <b>x</b> share first place")
    await expect(tab.page.get_by_role("row", name="<b>x</b>").get_by_role("cell")).to_have_text(
        ["1", "28*", "0*", "28"]
    )
    await expect(tab.page.locator("tfoot td")).to_have_text(["", "56", "28", "28"])
    await expect(tab.page.locator(".boards .small-board")).to_have_count(2)
    await expect(tab.button("Review my round")).to_have_count(0)

    await tab.page.get_by_label("Show round").select_option("1")
    await tab.page.get_by_label("Call", exact=True).fill("8")
    await tab.press("Next call")
    await tab.sees("Call 9 of 28")
    first, second = await tab.page.locator(".sides > *").all()
    await expect(first).to_contain_text("Score 9. 2 to stack 2")
    await expect(first.get_by_role("img")).to_have_accessible_name(
        "Stack 1: 7. Stack 2: 2. Stack 3: empty. Stack 4: empty. "
        "Column 1: empty. Column 2: empty. Column 3: empty. Column 4: empty."
    )
    await expect(second).to_contain_text("(placed for them)")
    await tab.is_sound()

    name, csv = await saved_by(tab, "Save for a spreadsheet")
    assert (name[-4:], csv.decode()) == (".csv", "\ufeff" + await site.get(f"results/{result}/csv"))
    _, record = await saved_by(tab, "Save the record")
    assert json.loads(record) == await site.get(f"results/{result}/record")


async def test_the_tally_and_earlier_matches_lead_to_results_and_back_with_the_seat_never_dropped(party):
    ada = await party.site().host()
    party.code = ada.room
    tab, sockets = await party.tab(), []
    await tab.join("Bo")
    tab.page.on("websocket", lambda socket: sockets.append(socket))
    first = (await play_round(ada, ada))["result"]
    await follow(tab, "Full results and replay")
    await tab.sees(f"/#results/{first}", ".address")
    await tab.page.go_back()
    await ada.do("start")
    await tab.hears(1)
    await tab.press("Menu")
    await follow(tab, "Match 1")
    await tab.sees(f"/#results/{first}", ".address")
    await follow(tab, "Back to room")
    await tab.hears(1)
    await tab.has_no_sheet()
    assert sockets == []


@pytest.mark.slow
async def test_a_past_round_is_reviewed_and_played_again_and_back_leads_to_its_page(party, monkeypatch):
    ada, expert = await party.site().host(), BusyExpert(monkeypatch)
    result = (await play_round(ada, ada))["result"]
    tab = await tab_of(party, ada, f"#results/{result}")
    await tab.press("Review my round")
    await tab.sees("You are number 12 in line for the expert.", "dialog")
    expert.answer.set()
    await tab.sees("You scored 28. The expert scores 28", "dialog")
    await tab.press("Close", "Play this deal again", "Open the room")
    await tab.sees("Junior", "header")
    await tab.press("Start")
    for index in 1, 2, 3:
        await tab.hears(index)
        await expect(tab.page.locator(".called")).to_have_text(str(ORDER[index - 1]))
        await tab.keys("s")
    await tab.page.go_back()
    await tab.sees("Ada scores 28")
    await tab.page.go_forward()
    await tab.hears(4)


@pytest.mark.slow
async def test_a_server_of_one_room_offers_the_deal_to_that_room_and_as_a_file(party):
    ada = await party.site().host()
    await play_round(ada, ada)
    await ada.do("configure", settings={"order": None})
    device = await party.device()
    await device.add_init_script(
        "document.onreadystatechange = () => { document.documentElement.dataset.rooms = 'closed' }"
    )
    tab = await tab_of(party, ada, ada.room, device)
    await tab.join("Ada")
    await follow(tab, "Full results and replay")
    await tab.press("Play this deal again")
    assert await saved_by(tab, "Save as a deal file") == ("deal.txt", f"{str(ORDER)[1:-1]}\n".encode())
    await tab.press(f"Use this deal in room {ada.room}")
    await tab.sees("Every round now calls that deal")
    await tab.press("Menu", "Settings")
    await tab.sees("Stop using my own order", "dialog")


@pytest.mark.slow
async def test_the_host_of_a_hall_pages_and_searches_and_a_guest_sees_the_top_and_their_own_row(party):
    site = party.site()
    ada = await site.host()
    guests = [await site.join(ada, f"Guest {number}") for number in range(2, 61)]
    result = (await play_round(ada))["result"]
    tab = await tab_of(party, ada, f"#results/{result}")
    rows = tab.page.locator("tbody .name")
    await tab.sees("1 to 50 of 60")
    await tab.press("Next")
    await expect(rows).to_have_text([f"Guest {number}" for number in range(51, 61)])
    await expect(tab.page.locator(".boards .name")).to_have_text([f"Guest {number}" for number in range(51, 61)])
    await tab.answer("Find a name", "guest 37")
    await expect(rows).to_have_text(["Guest 37"])
    await tab.is_sound()
    await tab.answer("Find a name", "Zed & co")
    await tab.sees('No name has "Zed & co" in it.')

    guest = await tab_of(party, guests[-1], f"#results/{result}", "laptop")
    await guest.sees("Only the host sees them all.")
    await expect(guest.page.locator("tbody tr")).to_have_count(11)
    await guest.sees("Guest 60", "tr.me")


async def test_a_wrong_id_and_a_server_that_is_down_are_named_as_the_cause(party):
    tab = await party.tab("#results/nothing")
    await tab.sees("There is no such result here.", ".alert")
    await tab.page.route("**/api/**", lambda request: request.abort(), times=1)
    await tab.press("Try again")
    await tab.sees("The server cannot be reached.", ".alert")
    await tab.page.evaluate("location.hash = 'results/'")
    await tab.sees("This link was cut short", ".alert")
    await follow(tab, "My games")
    await tab.sees("No games yet")


@pytest.mark.slow
async def test_a_real_set_shows_its_stacks_and_has_no_replay(party):
    ada = await party.site().host()
    await ada.do("add_seat", name="Gran")
    await ada.send("start")
    for _ in ORDER:
        await ada.send("go_on", call=(await ada.next("call"))["call"])
    await ada.catch_up()
    await ada.send("enter", seat=2, tops=[7, 5, 2, 0])
    tab = await party.tab(f"#results/{(await ada.next('tally'))['result']}")
    board = tab.page.locator(".boards li", has_text="Gran14").get_by_role("img")
    await expect(board).to_have_accessible_name(re.compile("Stack 1: 7. Stack 2: 5. Stack 3: 2. Stack 4: empty."))
    await expect(tab.page.locator(".sides option")).to_have_text(["Ada"])


@pytest.mark.slow
async def test_a_seat_outlasts_pages_that_cannot_be_loaded(party):
    await party.host()
    device = await party.device()
    await device.route("**/archive/pages.js", lambda request: request.abort())
    tab = await (await party.tab(device=device)).join("Bo")
    await tab.press("Menu")
    await follow(tab, "My games")
    await tab.sees("This page could not be loaded", ".alert")
    await follow(tab, "Back")
    await tab.sees("Bo", "header")
