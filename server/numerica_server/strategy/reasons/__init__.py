"""Why one turn is better than another, in words that a person can use next time.

The expert decides which turn is better. This package only looks for a simple fact that holds of one and not of the
other. It is given boards and nothing else, so no reason can tell of the order.
"""

from collections.abc import Callable, Iterator

from numerica_protocol.wire.study import Reason
from numerica_server.strategy.reasons import columns, stacks
from numerica_server.strategy.reasons.words import place
from numerica_server.strategy.turns import Turn, shape

Check = Callable[[Turn, Turn], str | None]
"""Takes the better turn and the worse, and returns the sentence if its fact separates them."""

KINDS: dict[str, Check] = {
    "dead_end": stacks.dead_end,
    "lift_first": stacks.lift_first,
    "opens_lifts": stacks.opens_lifts,
    "hold_back": stacks.hold_back,
    "scores": stacks.scores,
    "last_free": columns.last_free,
    "keep_column": columns.keep_column,
    "in_order": columns.in_order,
    "light_column": columns.light_column,
    "several_alike": columns.several_alike,
    "scarce": columns.scarce,
    "own_stacks": columns.own_stacks,
    "wanted_sooner": columns.wanted_sooner,
    "shuts_in": columns.shuts_in,
    "room": columns.room,
    "short_column": columns.short_column,
}
"""In the order in which they are tried: the surest and most particular come first."""


def simple_reasons(better: Turn, worse: Turn) -> Iterator[Reason]:
    if shape(better.end) == shape(worse.end):
        return
    for kind, check in KINDS.items():
        if text := check(better, worse):
            yield Reason(kind=kind, text=text)


def simple_reason(better: Turn, worse: Turn) -> Reason | None:
    return next(simple_reasons(better, worse), None)


def why_costly(better: Turn, worse: Turn) -> Reason:
    """For turns between which the expert sees a real difference."""
    return simple_reason(better, worse) or judgement(better, worse)


def judgement(better: Turn, worse: Turn) -> Reason:
    what = f"{place(better)} clearly better than {place(worse)}"
    what = what if place(better) != place(worse) else "that the lifts make a real difference"
    return Reason(
        kind="judgement", text=f"No simple rule explains this one. Weighing the whole board, the expert finds {what}."
    )


def close(better: Turn, other: Turn) -> Reason:
    """For turns between which it sees none."""
    if shape(better.end) == shape(other.end):
        text = "It comes to the same as the expert's move."
    elif place(better) != place(other):
        text = f"It is close: {place(better)} and {place(other)} are about as good."
    else:
        text = "It is close: the lifts make little difference here."
    return Reason(kind="close", text=text)


def no_choice(turn: Turn) -> Reason:
    """For a counter whose places all come to the same."""
    rules, number = turn.start.rules, turn.number
    if number in rules.must_stack:
        return Reason(kind="no_choice", text=f"The {rules.label(number)} must go on a stack.")
    return Reason(kind="no_choice", text=f"The {rules.label(number)} is as well off in one column as in another.")
