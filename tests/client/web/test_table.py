"""The browser's table, told things that an honest server never says."""

import pytest

from numerica_protocol.deals import commitment, numbered_deal
from numerica_protocol.wire.parts import RulesView
from tests.client.web.pages import in_browser, run
from tests.support.games import NUMERICA

pytestmark = in_browser

ORDER, OTHER, SEVENS = numbered_deal(NUMERICA, 1), numbered_deal(NUMERICA, 2), [7] * 52
FOLLOW = """({Table}, [first, ...rest]) => {
    let table = new Table(first);
    for (const message of rest) {
        if (message.type === "welcome") table = table.renewed(message);
        else if (message.type === "move") table.pending.add(message);
        else table.apply(message);
    }
    const {fairness, review, solution} = table;
    return {fairness, review, solution, unacked: table.pending.unacked.map(({id}) => id)};
}"""


def tally(order, dealing="shuffled"):
    return {"type": "tally", "match": 1, "round": 1, "order": order, "salt": "salt", "dealing": dealing}


def welcome(calls, sealed=ORDER, over=None, last_id=0, board=None, phase="playing"):
    phase = "over" if over else phase
    view = {
        "phase": phase,
        "round": 1,
        "commitment": sealed and commitment("salt", sealed),
        "calls": calls,
        "tally": over,
        "board": board,
        "undoable": [],
        "room": {"match": 1, "round": 1, "phase": phase, "rules": RulesView.of(NUMERICA).model_dump()},
        "me": {"seat": 1},
        "standings": {},
    }
    return {"type": "welcome", "seat": 1, "last_id": last_id, "view": view}


ENDED_EARLY = tally(ORDER, "box") | {"ended_early": True}
STORIES = {
    "honest": ("checked", [welcome(ORDER), tally(ORDER)]),
    "honest across a lost link": ("checked", [welcome(ORDER[:9]), welcome(ORDER, over=tally(ORDER))]),
    "a real box": ("box", [welcome(OTHER[:9], None), welcome(ORDER, None), tally(ORDER, "box")]),
    "a box round, and the next ended early": ("box", [welcome(ORDER, None, over=ENDED_EARLY)]),
    "corrected": ("checked", [welcome(ORDER), tally(ORDER), tally(ORDER)]),
    "came while scores were entered": ("checked", [welcome(ORDER, phase="entering"), tally(ORDER)]),
    "came late": ("unseen", [welcome(ORDER, over=tally(ORDER))]),
    "not as sealed": ("broken", [welcome(OTHER), tally(OTHER)]),
    "not as heard": ("broken", [welcome(OTHER), tally(ORDER)]),
    "not a whole box": ("broken", [welcome(SEVENS, SEVENS), tally(SEVENS)]),
    "shuffled with no seal": ("broken", [welcome(ORDER, None), tally(ORDER)]),
    "sealed again": ("broken", [welcome([]), welcome(OTHER, OTHER), tally(OTHER)]),
    "calls rewritten": ("broken", [welcome(OTHER[:9]), welcome(ORDER), tally(ORDER)]),
    "verdict rewritten": ("broken", [welcome(OTHER), tally(ORDER), welcome(ORDER, over=tally(ORDER))]),
}


@pytest.mark.parametrize(("verdict", "story"), STORIES.values(), ids=STORIES)
async def test_a_round_is_checked_only_if_whole_as_heard_and_as_sealed(home_page, verdict, story):
    assert (await run(home_page, "table/table.js", FOLLOW, story))["fairness"] == verdict


@pytest.mark.parametrize(("last_id", "unacked"), [(2, []), (1, [2]), (0, [])])
async def test_a_move_is_kept_for_resending_only_if_the_server_has_what_it_builds_on(home_page, last_id, unacked):
    board = {"columns": [[2], [], [], []], "stacks": [0, 0, 0, 0], "hand": 1}
    moves = [{"type": "move", "from": source, "to": "s1"} for source in ("hand", "c1")]
    story = [welcome([2, 1], board=board), *moves, {"type": "ack", "id": 1}, welcome([2, 1], last_id=last_id)]
    assert (await run(home_page, "table/table.js", FOLLOW, story))["unacked"] == unacked


@pytest.mark.parametrize("kind", ["review", "solution"])
@pytest.mark.parametrize(("match", "number", "is_kept"), [(1, 1, True), (2, 1, False), (1, 2, False)])
async def test_a_review_or_solution_is_kept_only_with_its_own_round(home_page, kind, match, number, is_kept):
    answer = {"type": kind, "match": match, "round": number}
    followed = await run(home_page, "table/table.js", FOLLOW, [welcome(ORDER, over=tally(ORDER)), answer])
    assert followed[kind] == (answer if is_kept else None)
