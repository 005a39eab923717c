"""The page draws any game from the rules that the server sends."""

from playwright.async_api import expect

from numerica_protocol.board import Board, Move
from numerica_protocol.lifting import play_out
from tests.client.web.pages import in_browser, order_from
from tests.support.games import JUNIOR

pytestmark = in_browser


async def test_an_invented_game_is_chosen_in_the_lobby_and_played_to_its_tally(party, zigzag):
    tab = await party.seated(await party.host(), "laptop")
    await tab.choose("Game", "Zigzag")
    await tab.sees("Two stacks go up, and two come down.")
    await tab.page.get_by_text("More settings").click()
    order = order_from(zigzag)
    await tab.answer("My own order: 3, 1, 2, …", " ".join(map(str, order)))
    await tab.sees("Stop using my own order")
    await tab.press("Start")
    await tab.sees("Call 1 of 19", ".strip")
    await tab.stacks_want("2 5 4 3")
    await expect(tab.page.locator(".box li")).to_have_text(["1 ×3", "2 ×2", "3 ×4", "4 ×4", "5 ×3", "6 ×2"])
    await tab.keys("?")
    await tab.sees("23 is perfect.", "dialog")
    await tab.press("Close")
    board = Board.empty(zigzag)
    for index, number in enumerate(order, 1):
        await tab.hears(index)
        board = board.holding(number)
        move = board.stackings("hand")[0] if board.stackings("hand") else Move("hand", f"c{index % 4 + 1}")
        board = board.play(move)
        await (
            tab.page.locator(".stack" if move.target[0] == "s" else ".pad")
            .nth(int(move.target[1]) - 1)
            .click(force=True)
        )
    assert board.lifts()
    await tab.press("Finish")
    board = board.play_all(play_out(board))
    await tab.sees(f"{' + '.join(map(str, board.stacks))} = {board.score}", ".scores")
    await tab.sees("✓ Fair deal")


async def test_junior_has_its_own_pad_and_fits_a_phone_and_the_big_screen(party):
    caller = await party.seated(await party.host(role="caller", game="junior", calling="box"))
    await party.guest("Bo")
    screen = await party.big_screen()
    await expect(screen.page.get_by_text(JUNIOR.text[-1])).to_be_in_viewport(ratio=1)
    await caller.press("Start")
    await expect(caller.page.locator(".number-pad .box button")).to_have_text([f"{n} ×4" for n in range(1, 8)])
    await caller.press("7 ×4")
    for tab in caller, screen:
        await tab.sees("Call 1 of 28")
        await expect(tab.page.locator(".calls > *")).to_have_count(28)
    await expect(screen.page.locator(".calls > *").last).to_be_in_viewport(ratio=1)
