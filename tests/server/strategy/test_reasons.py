"""Each sentence is read back, and what it says is checked on the boards with the rules alone."""

import re
import subprocess
import sys
from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from numerica_protocol.board import COLUMNS, STACKS, Move
from numerica_protocol.errors import Refusal
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.rules import read_number
from numerica_server.strategy import reasons
from numerica_server.strategy.solver.reach import within_reach
from numerica_server.strategy.turns import Turn
from tests.support.boards import board, moves
from tests.support.games import CALCULATION, JUNIOR, NUMERICA, ZIGZAG
from tests.support.positions import TINY_ALIKE, TINY_MIXED, can_be_perfect, random_turn, sloppy_round

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
PARTS = {
    "N": (r"(\d+|[AJQK])", read_number),
    "C": (r"[Cc]olumn (\d)", lambda digit: int(digit) - 1),
    "P": (r"((?:[Cc]olumn|[Ss]tack) \d)", lambda place: place[0].lower() + place[-1]),
    "K": (rf"({'|'.join(WORDS)}|\d+)", lambda word: WORDS.index(word) if word in WORDS else int(word)),
    "T": (r"(.*?)", str),
}


def read(pattern, text):
    """{N} is a number, {C} a column, {P} any place, {K} a count and {T} text. A part that is absent is None."""
    found = re.fullmatch(re.sub(r"{(\w)}", lambda part: PARTS[part[1]][0], pattern), text)
    assert found, text
    kinds = re.findall(r"{(\w)}", pattern)
    return [word and PARTS[kind][1](word) for kind, word in zip(kinds, found.groups(), strict=True)]


class Played:
    """A turn, played again with Board.play."""

    def __init__(self, start, made):
        self.start, self.hand, self.end, self.lifted = start, start.hand, start, Counter()
        for move in made:
            if not move.is_lift:
                self.ready, self.placed, self.target = self.end, self.end.play(move), move.target
            self.end = self.end.play(move)
        self.column = COLUMNS.index(self.target) if self.target in COLUMNS else None
        self.under = () if self.column is None else self.ready.columns[self.column]
        self.waits = self.column is not None and len(self.end.columns[self.column]) > len(self.under)
        self.old = [each[: len(each) - (self.waits and n == self.column)] for n, each in enumerate(self.end.columns)]
        for n, (before, after) in enumerate(zip(start.columns, self.old, strict=True)):
            self.lifted.update((n, number) for number in before[len(after) :])
        self.lifted[None, self.hand] += not self.waits

    def shuts(self, upper, lower):
        return shuts(self.placed, upper, lower)

    def free(self, column):
        return [n for depth, n in enumerate(column) if not any(self.shuts(upper, n) for upper in column[depth + 1 :])]

    def newly_shut(self):
        return [n for n in self.free(self.under) if self.shuts(self.hand, n)]

    def shut_in_each_column(self, number):
        return [sum(self.shuts(number, n) for n in column) for column in self.placed.columns]


def builds(start, stack):
    """The numbers that the rules let a stack take, one after another."""
    return start.rules.sequences[stack][start.stacks[stack] :]


def gaps(start, first, then):
    """For each stack that can take both in that order, how many steps apart."""
    rows = {stack: builds(start, stack) for stack in range(4)}
    return {
        stack: row.index(then) - row.index(first)
        for stack, row in rows.items()
        if (first, then) in combinations(row, 2)
    }


def shuts(start, upper, lower):
    return bool(gaps(start, lower, upper)) and not gaps(start, upper, lower)


def wait(start, number):
    return min(builds(start, stack).index(number) for stack in range(4) if number in builds(start, stack))


def takers(start, number):
    def takes(stack):
        try:
            return bool(start.holding(number).play(Move("hand", stack)))
        except Refusal:
            return False

    return sum(map(takes, STACKS))


def most_by_lifts(start):
    seen, pending = {start}, [start]
    while pending:
        current = pending.pop()
        afters = {after._replace(stacks=alike(after)) for after in map(current.play, current.lifts())} - seen
        seen |= afters
        pending += afters
    return max(each.score for each in seen)


def alike(start):
    return tuple(sorted(start.stacks)) if start.rules.stacks_alike else start.stacks


def check_holding_up(text, played, number, column):
    pile = played.old[column]
    under = pile[: max(depth for depth, n in enumerate(pile) if n == number)]
    lower, count = read("it (?:shuts in an? {N}|covers {K} counters?)", text)
    assert (lower in under and shuts(played.end, number, lower)) if lower else count == len(under) > 0


def dead_end(text, good, bad):
    column, uppers, upper, lowers, lower = read(
        "{C} would be stuck for good: the (?:{K} )?{N}s? there cannot (?:all |both )?be lifted "
        "until a stack has had (?:one of )?the (?:{K} )?{N}s? underneath.",
        text,
    )

    def lies_so(pile):
        cuts = range(len(pile))
        return any((pile[:n].count(lower), pile[n:].count(upper)) == (lowers or 1, uppers or 1) for n in cuts)

    assert lies_so(bad.end.columns[column])
    assert not lies_so(good.end.columns[column]) or good.end.stacks != bad.end.stacks
    if bad.end.rules in (TINY_ALIKE, TINY_MIXED):
        assert not can_be_perfect(bad.end)
    else:
        assert within_reach(bad.end, 100) != "yes"


def lift_first(text, good, bad):
    hand, number, column = read("The {N} would cover the {N} in {C}, which a stack wants now. Lift that first.", text)
    assert (hand, column, number) == (bad.hand, bad.column, bad.under[-1])
    assert takers(bad.ready, number)
    assert bad.waits
    assert good.lifted[column, number] > bad.lifted[column, number]


def opens_lifts(text, good, bad):
    (more,) = read("Look at which lifts would follow: the expert's way stacks {K} more counters? at once.", text)
    assert good.end.score - most_by_lifts(bad.end) == more > 0


def hold_back(text, good, bad):
    _, source, number, column, why = read(
        "(?:Keep this {N} off the stack|Hold the lift from {C}): the {N} in {C} needs that place, since {T}\\.", text
    )
    assert bad.lifted[source, number] > good.lifted[source, number]
    assert takers(good.end, number) > takers(bad.end, number)
    assert column != source
    assert number in good.old[column]
    check_holding_up(why, bad, number, column)


def last_free(text, good, bad):
    column, number, same = read("{C} would shut in the last free {N}, and no {N} is left in the box.", text)
    assert (column, same, bad.start.in_box()[number]) == (bad.column, number, 0)
    assert number in bad.newly_shut()
    assert not any(number in bad.free(each) for each in bad.placed.columns)
    assert any(number in good.free(each) for each in good.placed.columns)


def scarce(text, good, bad):
    column, number, left, same = read(
        "{C} would shut in an? {N}, and (?:only )?{K} more {N}(?:s are| is) in the box.", text
    )
    assert (column, same, left) == (bad.column, number, bad.start.in_box()[number])
    assert number in bad.newly_shut()
    assert all(bad.start.in_box()[other] > left for other in good.newly_shut())


def shuts_in(text, good, bad):
    column, hand, number, clean, spoiled = read(
        "In {C} the {N} would shut in an? {N}(?:, which the stacks want first. {P} shuts nothing in"
        "|. In {P} it shuts in nothing that was still free).",
        text,
    )
    assert (column, hand, clean or spoiled) == (bad.column, bad.hand, good.target)
    assert number in bad.newly_shut()
    assert not good.newly_shut()
    assert bool(clean) != any(good.shuts(hand, n) for n in good.under)


def several_alike(text, good, bad):
    column, hand, count, number, stacks = read(
        "In {C} the {N} would shut in {K} {N}s, and so hold up {K} stacks.", text
    )
    assert (column, hand, count, stacks) == (bad.column, bad.hand, bad.under.count(number), count)
    assert bad.shuts(hand, number)
    assert all(good.under.count(n) < count for n in good.under if good.shuts(hand, n))


def in_order(text, good, bad):
    hand, number, column, stack, same, steps, other = read(
        "The {N} lies well on the {N} in {C}: (?:a stack|{P}) wants the {N} (?:straight|{K} steps) after it. "
        "{C} does not fit so closely.",
        text,
    )
    assert (hand, number, same, column, other) == (good.hand, good.under[-1], number, good.column, bad.column)
    found = gaps(good.placed, hand, number)
    assert (found[STACKS.index(stack)] if stack else min(found.values())) == (steps or 1)
    assert all(gap > (steps or 1) for end in bad.under[-1:] for gap in gaps(bad.placed, hand, end).values())


def check_kept(good, bad, column, count, number, shut):
    assert (column, count or 1) == (bad.column, bad.start.in_box()[number])
    kept = good.shut_in_each_column(number)
    assert kept.pop(column) == shut < min(kept)
    assert min(bad.shut_in_each_column(number)) > shut


def keep_column(text, good, bad):
    pattern = "Keep {C} for the (?:{K} )?{N}s? still to come: it is the last column where nothing would be shut in."
    check_kept(good, bad, *read(pattern, text), 0)


def light_column(text, good, bad):
    pattern = "Keep {C} as it is for the (?:{K} )?{N}s? still to come: "
    pattern += "only {K} counters? would be shut in there, and more anywhere else."
    check_kept(good, bad, *read(pattern, text))


def own_stacks(text, good, bad):
    column, alike, number, names, other = read(
        "In {C} the (?:{K} {N}s|{T}) would each need a different stack. {P} ties up fewer.", text
    )
    group = (number,) * alike if alike else tuple(map(read_number, re.split(", | and ", names)))
    count = len(group)
    assert (column, other, group[-1]) == (bad.column, good.target, bad.hand)
    assert group[:-1] in combinations(bad.under, count - 1)
    assert not any(gaps(bad.placed, upper, lower) for lower, upper in combinations(group, 2))
    for rest in set(combinations(good.under, count - 1)):
        assert not all(a == b or good.shuts(b, a) for a, b in combinations((*rest, good.hand), 2))


def wanted_sooner(text, good, bad):
    soon, column, hand, late, other = read(
        "Leave the {N} in {C} uncovered: a stack can take it sooner than the {N}. The {N} in {C} has longer to wait.",
        text,
    )
    assert (soon, column, hand, late, other) == (bad.under[-1], bad.column, bad.hand, good.under[-1], good.column)
    assert wait(bad.placed, soon) < min(wait(bad.placed, hand), wait(good.placed, late))


def room(text, good, bad):
    hand, column, lost, other, less = read(
        "The {N} would spoil {C} as a safe place for {K} counters in the box. "
        "{P} loses (?:only {K}|nothing) in that way.",
        text,
    )

    def spoiled(played):
        box = [n for n in played.start.in_box().elements() if n not in played.start.rules.must_stack]
        safe = [n for n in box if not any(played.shuts(n, lower) for lower in played.under)]
        return 0 if played.column is None else sum(played.shuts(n, hand) for n in safe)

    assert (hand, column, other) == (bad.hand, bad.column, good.target)
    assert spoiled(bad) == lost > (less or 0) == spoiled(good)


def short_column(text, good, bad):
    column, other, long, short = read(
        "Keep {C} (?:short|empty) for an awkward call. {C} already has {K} counters(?:, against {K})?.", text
    )
    assert (column, other, "empty" in text) == (bad.column, good.column, not bad.under)
    assert len(good.under) == long > (short or 0) == len(bad.under)


def scores(text, good, bad):
    hand, same = read("On a stack the {N} scores now, and no other {N} is waiting in a column for that place.", text)
    assert (hand, same, good.column, bad.waits) == (good.hand, hand, None, True)
    assert not any(hand in column for column in good.end.columns)


CHECKS = {kind: globals()[kind] for kind in reasons.KINDS}


def pairs_of_turns(start, made, random):
    turns = {tuple(each) for each in (made, leaflet_moves(start), random_turn(start, random))}
    yield from ((start, good, bad) for good, bad in permutations(sorted(turns), 2))
    # Two equal counters seldom want one place in such play, so the call is also changed to make them.
    for lift in start.lifts()[:1]:
        number = start.number_at(lift.source)
        if number in start.in_box():
            for column in random.sample(COLUMNS, 2):
                rivals = (lift, Move("hand", column)), (Move("hand", lift.target),)
                yield from ((start.holding(number), good, bad) for good, bad in permutations(rivals))


def check_rounds(rules, seeds):
    """Every kind that applies is checked, and not only the one that would be shown."""
    seen = Counter()
    for seed in seeds:
        random = Random(seed)
        for start, good, bad in (pair for call in sloppy_round(rules, seed) for pair in pairs_of_turns(*call, random)):
            for reason in reasons.simple_reasons(Turn.of(start, good), Turn.of(start, bad)):
                try:
                    CHECKS[reason.kind](reason.text, Played(start, good), Played(start, bad))
                except AssertionError as error:
                    raise AssertionError(f"{reason.text} {start} {good} {bad}") from error
                seen[reason.kind] += 1
    return seen


def test_every_kind_is_true_of_one_turn_and_not_of_the_other():
    games = NUMERICA, CALCULATION, JUNIOR, ZIGZAG, TINY_MIXED
    assert set(sum((check_rounds(rules, range(3)) for rules in games), Counter())) == set(reasons.KINDS)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [NUMERICA, CALCULATION, JUNIOR, ZIGZAG, TINY_ALIKE, TINY_MIXED], ids=repr)
def test_every_kind_holds_on_thousands_of_positions(rules):
    seen = check_rounds(rules, range(100, 100 + 4000 // rules.calls))
    assert min(seen[kind] for kind in reasons.KINDS) >= (10 if rules.calls > 40 else 0), seen
    assert seen.total() > 2000


@pytest.mark.parametrize(
    ("columns", "hand", "good", "bad", "text"),
    [
        (
            "4 | 9 4 4 | 12 | 13",
            8,
            "hand-c3",
            "hand-c1",
            "Column 1 would shut in a 4, and only one more 4 is in the box.",
        ),
        ("9 | 6 | 11 | 13", 3, "hand-c1", "hand-c4", "Keep column 4 for the three 13s still to come: it is the last"),
        ("5 5 5 5 | 9 | |", 7, "hand-c2", "hand-c1", "Column 1 would be stuck for good: the 7 there cannot be lifted"),
        ("8 | 10 | |", 7, "hand-c1", "hand-c2", "The 7 lies well on the 8 in column 1: a stack wants the 8 straight"),
    ],
)
def test_the_most_telling_reason_is_the_one_given(columns, hand, good, bad, text):
    start = board(columns, hand=hand)
    assert reasons.why_costly(Turn.of(start, moves(good)), Turn.of(start, moves(bad))).text.startswith(text)


def test_a_lift_is_held_for_a_counter_that_shuts_another_in():
    start = board("7 | 3 7 2 | |")._replace(stacks=(6, 0, 0, 0))
    reason = reasons.why_costly(Turn.of(start), Turn.of(start, moves("c1-s1")))
    assert reason.text == "Hold the lift from column 1: the 7 in column 2 needs that place, since it shuts in a 3."


@pytest.mark.parametrize(
    ("kind", "columns", "hand", "good", "bad"),
    [
        pytest.param("hold_back", "7 | 3 7 12 | |", 13, "hand-c3", "c1-s1 hand-c3", id="the other 7 is shut in"),
        pytest.param("hold_back", "7 | 3 7 | |", 13, "hand-c3", "c1-s1 hand-c2", id="the placing differs too"),
        pytest.param("lift_first", "7 | 13 | |", 6, "c1-s1 hand-c2", "hand-c1", id="the 6 shuts nothing in"),
        pytest.param("scores", "3 7 | | |", 7, "hand-s1", "hand-c2", id="another 7 waits"),
    ],
)
def test_a_habit_is_not_taught_where_it_is_as_often_wrong(kind, columns, hand, good, bad):
    start = board(columns, hand=hand)._replace(stacks=(6, 0, 0, 0))
    assert reasons.KINDS[kind](Turn.of(start, moves(good)), Turn.of(start, moves(bad))) is None


def test_a_costly_move_with_no_simple_reason_is_not_called_close():
    start = board("10 | | |", hand=2)
    reason = reasons.why_costly(Turn.of(start, moves("hand-c2")), Turn.of(start, moves("hand-c1")))
    assert reason.kind == "judgement"
    assert reason.text.endswith("the expert finds column 2 clearly better than column 1.")


def test_nothing_separates_two_empty_columns():
    start = board("10 | | |", hand=2)
    assert reasons.simple_reason(Turn.of(start, moves("hand-c2")), Turn.of(start, moves("hand-c3"))) is None


def test_reasons_need_no_numpy():
    code = "import sys, numerica_server.strategy.reasons; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
