import asyncio

from numerica_client.plain.replay import KEYS, print_replay, step_through
from tests.support.lines import Script
from tests.support.records import kept_record


def test_a_pipe_gets_every_board_after_every_call():
    console = Script(interactive=False)
    print_replay(kept_record(), console)
    assert console.lines[:8] == [
        "Numerica, 2026-12-25, room KWTBR, 3 rounds.",
        "1. Ada: 114",
        "2. Gran: 87",
        "3. Zoë: 58",
        "",
        "Round 1, Ada: 35.",
        "Call 1 of 52: 3. 3 to column 1.",
        "  Column 1: 3. Column 2: empty. Column 3: empty. Column 4: empty. Stacks want 1, 1, 1, 1. Score 0.",
    ]
    assert sum(line.startswith("Call ") for line in console.lines) == 5 * 52
    assert sum(line.endswith("(placed for them).") for line in console.lines) == 2
    assert "Round 1, Gran: 35, entered by the host as 13 + 13 + 9 + 0." in console.lines


async def test_a_person_steps_through_it():
    console = Script(interactive=True)
    stepping = asyncio.create_task(step_through(kept_record(), console))
    assert await console.type("", "", "p", "6", "53") == [
        "Call 1 of 52: 3. 3 to column 1.",
        "Call 2 of 52: 7. 7 to column 2.",
        "Call 1 of 52: 3. 3 to column 1.",
        "Call 6 of 52: 2. 2 to stack 1, then 3 from column 1 to stack 1.",
        KEYS,
    ]
    assert (await console.type("b"))[-1] == "Stacks want 4, 1, 1, 1. Score 3."
    assert (await console.type("52", ""))[-1] == "Round 1, Zoë: 28."
    assert await console.type("look ZO", "look Cy", "n") == [
        "Round 2, Zoë: 30.",
        "Nobody of that name has a board in this record.",
        "Round 3, Ada: 49.",
    ]
    console.pipe("q")
    await stepping
