"""A clumsy player, with a real finger and a real keyboard."""

from playwright.async_api import expect

from numerica_protocol.board import Move
from tests.client.web.pages import alone, in_browser, order_from, play_keys
from tests.support.games import CALCULATION

pytestmark = in_browser


async def double_tap(tab, control, gap=200):
    await control.click(trial=True)
    box = await control.bounding_box()
    for pace in 400, gap:
        await tab.pace(pace)
        await tab.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    await tab.pace(400)


async def test_a_double_tap_on_a_lift_leaves_the_hand_alone_and_one_on_leave_only_asks(party):
    tab = await alone(party, 2, 1, 9)
    await play_keys(tab, "3 s")
    await double_tap(tab, tab.button("Lift 2 from column 3"))
    await tab.sees("Tap ignored: it came twice.", ".ignored")
    await tab.stacks_want("3 1 1 1")
    await tab.has_columns("| | |")
    await tab.press("Menu")
    await double_tap(tab, tab.button("Leave"))
    await tab.sees("Leave and close the room?", "dialog")
    await tab.press("Cancel", "Close")
    await tab.sees("Call 3 of 52", ".strip")


async def test_a_key_acts_again_from_300_ms_unless_it_is_held(party):
    tab = await alone(party, 5, 6, 7, 8, 9)
    await play_keys(tab, "1 1 1 1")
    for pace, left in (400, "5 6 7"), (299, "5 6 7"), (300, "5 6"):
        await tab.pace(pace)
        await tab.keys("u")
        await tab.has_columns(f"{left} | | |")
    await tab.pace(500)
    for _ in range(2):
        await tab.page.keyboard.down("u")
        await tab.has_columns("5 | | |")
    await tab.sees("Key ignored: it is held down.", ".ignored")


async def test_keys_of_other_layouts_act(party):
    tab = await alone(party, 2, 9, 8, 1, 7)
    keyboard = await tab.page.context.new_cdp_session(tab.page)
    typed = [("é", "Digit2"), ("３", ""), ("&", "Digit1"), ("ы", "KeyS"), ("ц", "KeyW")]
    for index, (key, code) in enumerate(typed, 1):
        await tab.hears(index)
        await keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    await tab.stacks_want("3 1 1 1")
    await tab.has_columns("8 | | 9 |")


async def test_which_stack_outlasts_a_new_call_and_a_wrong_digit(party):
    host = await party.host(role="caller", game="calculation", order=order_from(CALCULATION, 2, 4, 3, 9, 10))
    tab = await (await party.tab()).join("Bo")
    await host.start()
    for index, key in enumerate("s1s", 1):
        await host.draw()
        await tab.hears(index)
        await tab.keys(key)
        await host.until(lambda table: table.ready)
    await tab.keys("q")
    await host.draw()
    await tab.hears(4)
    await tab.keys("3")
    await tab.sees("Stack 3 wants a 6.", ".toast")
    await tab.sees("Which stack for the 4? Tap a lit one, or press 1 or 2. Esc cancels.", ".status")
    assert await tab.page.locator(".status").evaluate("(line) => line.scrollHeight - line.clientHeight") < 4
    await tab.press("Cancel")
    await tab.sees("Tap a column.", ".status")
    await tab.keys("q2")
    await tab.stacks_want("4 6 6 8")
    await tab.has_columns("| | |")


async def test_typed_text_survives_a_refusal_and_the_start_of_a_round(party):
    host = await party.host()
    tab = await (await party.tab(device="laptop")).join("Bo")
    field = tab.page.get_by_label("Message", exact=True)
    await tab.keys("t")
    await field.fill("o" * 400)
    await tab.keys("\n")
    await tab.sees("300", ".toast")
    await expect(field).to_have_value("o" * 400)
    await field.fill("wait ")
    await host.start()
    await tab.sees("is waiting. Close the chat to place it.", "dialog")
    await tab.pace(50)
    await tab.keys("11 secs ")
    await tab.page.keyboard.insert_text("one\ntwo")
    await tab.pace(400)
    await tab.press("Close")
    await tab.has_columns("| | |")
    await tab.keys("t\n")
    await host.until(lambda table: table.chat)
    assert [said.text for said in host.table.chat] == ["wait 11 secs one two"]
    await expect(field).to_be_empty()


async def test_typing_that_loses_its_field_makes_no_move(party):
    host = await party.host(partners="players")
    tab = await (await party.tab()).join("Bo")
    await tab.press("Pick a team")
    await tab.page.get_by_label("Team", exact=True).focus()
    await tab.keys("1")
    await host.start()
    await tab.sees("Call 1 of", ".strip")
    await tab.keys("2")
    await tab.sees("Key ignored: the field that you were typing in has closed.", ".ignored")
    await tab.has_columns("| | |")


async def test_an_order_may_have_suits_and_t_for_ten(party):
    host = await party.host(role="caller")
    guest = await party.guest("Bo")
    tab = await party.seated(host)
    await tab.page.get_by_text("More settings").click()
    await tab.page.get_by_label("My own order").fill(
        " ".join(card + suit for suit in "♦♣hS" for card in "TA23456789JQK")
    )
    await tab.press("Use")
    await guest.until(lambda table: table.room.dealing == "given")
    await tab.press("Start", "Draw")
    await guest.until(lambda table: table.calls)
    assert guest.table.calls == [10]


async def test_a_refused_box_number_is_replaced_by_the_next_one_typed(party):
    host = await party.host(role="caller", calling="box")
    player = await party.guest("Bo")
    await host.start()
    await host.draw(5)
    tab = await party.seated(host, "laptop")
    field = tab.page.get_by_label("The number drawn")
    await field.press_sequentially("1\n")
    await tab.sees("You cannot draw just now. Waiting for Bo.", ".toast")
    await expect(field).to_have_value("1")
    player.play(Move("hand", "c1"))
    await tab.sees("Draw the next number.")
    await tab.keys("2\n")
    await player.until(lambda table: len(table.calls) == 2)
    assert player.table.calls == [5, 2]
