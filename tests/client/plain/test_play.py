import pytest

from numerica_protocol.deals import numbered_deal
from tests.support.games import CALCULATION, NUMERICA
from tests.support.lines import leaflet_lines


def beginning(*numbers, rules=NUMERICA):
    rest = rules.box
    for number in numbers:
        rest.remove(number)
    return [*numbers, *rest]


@pytest.mark.parametrize("rules", [NUMERICA, CALCULATION], ids=repr)
async def test_a_piped_round_is_played_to_its_tally(driver, rules):
    order = numbered_deal(rules, 3)
    lines, board = leaflet_lines(rules, order)
    ada = await driver.host(piped=True, solo=True, game=rules.game, deal=3)
    ada.pipe("start", *lines, None)
    assert await ada.quit_choice() == "leave"
    calls = [line for line in ada.lines if line.startswith("Call ")]
    assert calls == [f"Call {at} of {rules.calls}: {rules.label(number)}" for at, number in enumerate(order, 1)]
    await ada.hears(f"1. Ada: {' + '.join(map(str, board.stacks))} = {board.score}")
    await ada.hears("Checked: the calls were the order sealed")


async def test_each_move_is_said_with_the_lifts_that_it_opens(driver):
    ada = await driver.host(piped=True, solo=True, order=beginning(3, 2, 1, 7))
    await ada.type("start")
    assert await ada.type("4", "4", "2", "S", "l 4", "L4S1") == [
        "3 to column 4.",
        "Call 2 of 52: 2",
        "2 to column 4.",
        "Call 3 of 52: 1",
        "Fits stack 1.",
        "A 1 must start a stack.",
        "1 to stack 1. You can lift the 2 from column 4.",
        "Call 4 of 52: 7",
        "2 from column 4 to stack 1. You can lift the 3 from column 4.",
        "3 from column 4 to stack 1.",
    ]
    assert await ada.type("s", "s2", "l1", "a", "done") == [
        "No stack wants the 7 yet.",
        "Stack 2 wants a 1. No stack wants the 7 yet.",
        "Column 1 is empty.",
        "Nothing can be lifted.",
        "A board can be finished only after the last call.",
    ]
    assert await ada.type("u", "u", "a") == [
        "Undone: 3 from column 4 to stack 1.",
        "Undone: 2 from column 4 to stack 1.",
        "2 from column 4 to stack 1, then 3 from column 4 to stack 1.",
    ]


async def test_a_real_choice_of_stack_is_asked(driver):
    ada = await driver.host(piped=True, solo=True, game="calculation", order=beginning(4, 6, 6, rules=CALCULATION))
    await ada.type("start", "s")
    assert await ada.type("s") == ["Which stack for the 6? Type s2 or s3."]
    await ada.type("1")
    assert await ada.type("l1") == ["Which stack for the 6? Type l1s2 or l1s3."]
    await ada.type("l1s3")
    assert ada.table.board.stacks == (1, 2, 2, 1)


async def test_a_solo_player_undoes_past_a_call(driver):
    ada = await driver.host(piped=True, solo=True, order=beginning(9, 5))
    await ada.type("start", "1")
    assert await ada.type("u") == ["Call 2, a 5, is taken back.", "Call 1 of 52: 9", "Place your 9: type 1 to 4."]


async def test_a_piped_placing_waits_for_its_counter_but_a_typed_one_is_refused(driver):
    ada = await driver.host(order=beginning(9, 5, 6))
    bo = await driver.join(ada, piped=True)
    bo.pipe("2", "3")
    assert await ada.type("1") == ["No round is being played. Type start to begin one."]
    cy = await driver.join(ada, "Cy")
    await ada.type("start", "1")
    assert (await ada.type("4"))[0].startswith("You have no counter in hand.")
    await cy.hears("Call 1 of 52: 9")
    await cy.type("1")
    await bo.hears("5 to column 3.")
    await ada.hears("Call 2 of 52: 5")
    assert bo.table.board.columns == ((), (9,), (5,), ())
    assert (ada.table.board.columns, ada.table.board.hand) == (((9,), (), (), ()), 5)


async def test_a_piped_draw_waits_until_all_have_placed(driver):
    cy = await driver.host("Cy", role="caller", piped=True, order=beginning(9, 5))
    bo = await driver.join(cy)
    cy.pipe("start", "d", "d")
    await bo.hears("Call 1 of 52: 9")
    await bo.type("1")
    await cy.hears("All have placed.")
    await cy.hears("Call 2 of 52: 5")
    assert await cy.type("1") == ["A caller has no board. Type look to hear the players'."]


async def test_a_piped_draw_that_an_undo_crosses_is_not_lost(driver, monkeypatch):
    cy = await driver.host("Cy", role="caller", piped=True, calling="box")
    bo = await driver.join(cy)
    await cy.type("start", "d 9")
    draw = cy.connection.draw

    async def crossed(number):
        monkeypatch.setattr(cy.connection, "draw", draw)
        await bo.type("u")
        await cy.hears("Somebody is placing again.")
        try:
            await draw(number)
        finally:
            bo.pipe("2")

    monkeypatch.setattr(cy.connection, "draw", crossed)
    await bo.hears("Call 1 of 52: 9")
    await bo.type("1")
    cy.pipe("d 5")
    await bo.hears("Call 2 of 52: 5")


async def test_a_piped_line_that_only_a_later_one_could_release_is_skipped(driver):
    ada = await driver.host(piped=True, calling="leader", order=beginning(9, 5))
    ada.pipe("1", "start", "2", "d", "d", "3", "c")
    await ada.hears("No round is being played.")
    await ada.hears("You have no counter in hand. Type d to draw.")
    await ada.hears("Still to place: Ada.")
    await ada.hears("Column 3: 9.")


async def test_a_miscall_from_the_box_is_taken_back(driver):
    cy = await driver.host("Cy", role="caller", calling="box", game="calculation")
    bo = await driver.join(cy)
    await cy.type("start")
    await cy.hears("Draw a counter, and type d and its number.")
    assert await cy.type("d", "d 14") == [
        "Say which number you drew, like this: d 7",
        '"14" is not a number from 1 to 13, A, J, Q or K.',
    ]
    assert await cy.type("dK") == ["Call 1 of 48: K"]
    await cy.type("go", "d 12", "back", "d11")
    await bo.hears("Placed for you: K to column 1.")
    await bo.hears("Call 2, a Q, is taken back.")
    await bo.hears("Call 2 of 48: J")


async def test_a_script_goes_from_round_to_round(driver):
    rounds = [leaflet_lines(NUMERICA, numbered_deal(NUMERICA, deal)) for deal in (5, 6)]
    ada = await driver.host(piped=True, deal=5, rounds=2, partners="host")
    bo = await driver.join(ada, piped=True)
    di = await driver.join(ada, "Di", role="watcher", piped=True)
    ada.pipe("start", *rounds[0][0], "done", "wait", "start", *rounds[1][0], None)
    bo.pipe(*rounds[0][0], *rounds[1][0], None)
    di.pipe("wait", "wait", None)
    assert [await sitter.quit_choice() for sitter in (ada, bo, di)] == ["leave"] * 3
    await di.hears("Tally of round 2 of 2")
    first, second = (board.score for _, board in rounds)
    await bo.hears("Numerica, round 2 of 2. You are in team 1.")
    await bo.hears(f"= {second}, total {first + second} from {first}, {second}")
    await bo.hears(f"1. Team 1, Ada and Bo: {2 * second}, total {2 * (first + second)}")
    await bo.hears("Team 1 wins.")


async def test_open_lifts_are_played_out_at_done(driver):
    order = sorted(NUMERICA.box, reverse=True)
    ada = await driver.host(solo=True, piped=True, order=order)
    await ada.type("start", *"1234" * 12, *"ssss")
    await ada.hears("Type done to have the rest played out.")
    await ada.type("done")
    await ada.hears("Played out: 2 from column 1 to stack 1, then")
    await ada.hears("1. Ada: 13 + 13 + 13 + 13 = 52. Perfect!")
