"""Reasons for one column rather than another. Each takes the better turn and then the worse."""

from collections import Counter
from collections.abc import Callable
from functools import wraps

from numerica_protocol.board import Board
from numerica_protocol.text import listed
from numerica_server.strategy.reasons.facts import (
    apart,
    blocks,
    free_in,
    shut_in_by,
    steps_until,
    still_wanted,
    to_be_placed,
)
from numerica_server.strategy.reasons.words import copies, in_words, place, so_many
from numerica_server.strategy.turns import Turn

SOON_AFTER = 3
"""Steps along a stack."""
MANY_STACKS = 3
LIGHT = 3
"""The most counters that a column can have in the way and still be worth keeping."""
MUCH_ROOM = 4
MUCH_LONGER = 2


def _of_placings(check: Callable[[Turn, Turn], str | None]) -> Callable[[Turn, Turn], str | None]:
    """It applies where the counter went to different places, and looks at the boards as they were just then."""

    @wraps(check)
    def checked(better: Turn, worse: Turn) -> str | None:
        return check(better.to_placing, worse.to_placing) if better.column != worse.column else None

    return checked


def _shut_in(turn: Turn) -> list[int]:
    return shut_in_by(turn.end, turn.number, turn.covered)


def _newly_shut_in(turn: Turn) -> list[int]:
    return shut_in_by(turn.end, turn.number, free_in(turn.end, turn.covered))


def _is_to_be_had(board: Board, number: int) -> bool:
    return number in board.in_box() or any(number in free_in(board, column) for column in board.columns)


@_of_placings
def last_free(better: Turn, worse: Turn) -> str | None:
    for number in _newly_shut_in(worse):
        if _is_to_be_had(better.end, number) and not _is_to_be_had(worse.end, number):
            label = worse.end.rules.label(number)
            return (
                f"{place(worse).capitalize()} would shut in the last free {label}, and no {label} is left in the box."
            )
    return None


@_of_placings
def scarce(better: Turn, worse: Turn) -> str | None:
    box, rules = worse.end.in_box(), worse.end.rules
    number = min(_newly_shut_in(worse), key=box.__getitem__, default=None)
    if number is None or box[number] > 1 or any(box[other] <= box[number] for other in _newly_shut_in(better)):
        return None
    left = f"only one more {rules.label(number)} is" if box[number] else f"no more {rules.label(number)}s are"
    return f"{place(worse).capitalize()} would shut in {rules.with_article(number)}, and {left} in the box."


@_of_placings
def shuts_in(better: Turn, worse: Turn) -> str | None:
    shut, rules = _newly_shut_in(worse), worse.end.rules
    if not shut or _newly_shut_in(better):
        return None
    harm = f"In {place(worse)} the {rules.label(worse.number)} would shut in {rules.with_article(shut[0])}"
    if _shut_in(better):
        return f"{harm}. In {place(better)} it shuts in nothing that was still free."
    return f"{harm}, which the stacks want first. {place(better).capitalize()} shuts nothing in."


def _soonest_after(turn: Turn) -> tuple[int, int] | None:
    """How many steps after the placed counter a stack wants the one under it, at the least, and which stack."""
    ways = [
        (wanted.index(under) - wanted.index(turn.number), stack)
        for stack, wanted in enumerate(still_wanted(turn.end))
        for under in turn.covered[-1:]
        if turn.number in wanted and under in wanted[wanted.index(turn.number) + 1 :]
    ]
    return min(ways, default=None)


@_of_placings
def in_order(better: Turn, worse: Turn) -> str | None:
    mine, other = _soonest_after(better), _soonest_after(worse)
    if mine is None or worse.column is None or mine[0] > SOON_AFTER or (other and other[0] <= mine[0]):
        return None
    rules, (steps, stack) = better.end.rules, mine
    number, under = rules.label(better.number), rules.label(better.covered[-1])
    who = "a stack" if rules.stacks_alike else f"stack {stack + 1}"
    when = "straight" if steps == 1 else so_many(steps, "step")
    return (
        f"The {number} lies well on the {under} in {place(better)}: {who} wants the {under} {when} after it. "
        f"{place(worse).capitalize()} does not fit so closely."
    )


def _spoiled_for(better: Turn, worse: Turn, in_the_way: range) -> tuple[str, int] | None:
    """Counters to come for which the worse turn spoils the one best column, and how many they would shut in there."""
    if worse.column is None:
        return None
    for number, count in to_be_placed(better.end):
        kept, spoiled = (
            [len(shut_in_by(turn.end, number, each)) for each in turn.end.columns] for turn in (better, worse)
        )
        shut = kept.pop(worse.column)
        if shut in in_the_way and shut < min(*kept, *spoiled):
            return copies(better.end.rules, count, number), shut
    return None


@_of_placings
def keep_column(better: Turn, worse: Turn) -> str | None:
    if not (found := _spoiled_for(better, worse, range(1))):
        return None
    return f"Keep {place(worse)} for {found[0]} still to come: it is the last column where nothing would be shut in."


@_of_placings
def light_column(better: Turn, worse: Turn) -> str | None:
    if not (found := _spoiled_for(better, worse, range(1, LIGHT + 1))):
        return None
    return (
        f"Keep {place(worse)} as it is for {found[0]} still to come: only {so_many(found[1], 'counter')} "
        "would be shut in there, and more anywhere else."
    )


def _needing_own_stacks(turn: Turn) -> tuple[int, ...]:
    return () if turn.column is None else apart(turn.end, turn.end.columns[turn.column])


@_of_placings
def own_stacks(better: Turn, worse: Turn) -> str | None:
    group = _needing_own_stacks(worse)
    if len(group) < MANY_STACKS or len(group) <= len(_needing_own_stacks(better)):
        return None
    rules = worse.end.rules
    them = f"the {listed([*map(rules.label, group)])}" if len(set(group)) > 1 else copies(rules, len(group), group[0])
    return f"In {place(worse)} {them} would each need a different stack. {place(better).capitalize()} ties up fewer."


@_of_placings
def wanted_sooner(better: Turn, worse: Turn) -> str | None:
    if not (better.covered and worse.covered):
        return None
    soon, late, label = worse.covered[-1], better.covered[-1], worse.end.rules.label
    if steps_until(worse.end, soon) >= min(steps_until(worse.end, worse.number), steps_until(better.end, late)):
        return None
    return (
        f"Leave the {label(soon)} in {place(worse)} uncovered: a stack can take it sooner than the "
        f"{label(worse.number)}. The {label(late)} in {place(better)} has longer to wait."
    )


def _room_lost(turn: Turn) -> int:
    """The counters in the box that could go in its column without shutting anything in, and now cannot."""
    if turn.column is None:
        return 0
    board = turn.end
    return sum(
        count
        for number, count in to_be_placed(board)
        if blocks(board, number, turn.number) and not shut_in_by(board, number, turn.covered)
    )


@_of_placings
def room(better: Turn, worse: Turn) -> str | None:
    lost, other = _room_lost(worse), _room_lost(better)
    if lost < other + MUCH_ROOM:
        return None
    return (
        f"The {worse.end.rules.label(worse.number)} would spoil {place(worse)} as a safe place for "
        f"{so_many(lost, 'counter')} in the box. {place(better).capitalize()} loses "
        f"{f'only {in_words(other)}' if other else 'nothing'} in that way."
    )


@_of_placings
def short_column(better: Turn, worse: Turn) -> str | None:
    if worse.column is None or len(better.covered) < len(worse.covered) + MUCH_LONGER:
        return None
    return (
        f"Keep {place(worse)} {'short' if worse.covered else 'empty'} for an awkward call. "
        f"{place(better).capitalize()} already has {so_many(len(better.covered), 'counter')}"
        f"{f', against {in_words(len(worse.covered))}' * bool(worse.covered)}."
    )


@_of_placings
def several_alike(better: Turn, worse: Turn) -> str | None:
    shut, rules = _shut_in(worse), worse.end.rules
    number = max(shut, key=shut.count, default=0)
    if shut.count(number) <= max([1, *Counter(_shut_in(better)).values()]):
        return None
    return (
        f"In {place(worse)} the {rules.label(worse.number)} would shut in "
        f"{so_many(shut.count(number), rules.label(number))}, and so hold up {in_words(shut.count(number))} stacks."
    )
