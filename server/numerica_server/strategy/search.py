"""The expert's search for one turn: it trades assignments for as long as that gives better plans."""

from collections.abc import Iterable
from operator import attrgetter

from numerica_protocol.rules import RuleSet
from numerica_server.strategy.evaluator import Evaluator, Option, shortlist
from numerica_server.strategy.plans import Draft, Plan
from numerica_server.strategy.slots import number_slots

SAFE_ENOUGH = 3e-4
"""With less risk than this, the best opening is not worth improving."""
LEAST_DOUBT = 0.005
"""With less risk than this, the slower ways to improve a turn have too little to gain."""
LEAST_GAIN = 1e-4
"""More than rounding can make of one plan that is valued twice."""
MOST_STEPS = 12
RUNNERS_UP = 3
"""How many are varied at a time, once the best has been."""


def placings(rules: RuleSet, plan: Plan, number: int | None) -> list[Draft]:
    """Each open slot of the number, with each column."""
    if number is None:
        return [Draft(plan)]
    # A number that must be stacked has only slots that are next. The net expects equal stacks to start from the left.
    slots = plan.open_slots(rules, number)[: 1 if number in rules.must_stack and rules.stacks_alike else None]
    columns = plan.different_columns()
    return [Draft(plan, slot, column) for slot in slots for column in columns]


def openings(rules: RuleSet, plan: Plan, number: int | None) -> list[Draft]:
    """The placings, and those in which the hand takes over another counter's assignment."""
    drafts = placings(rules, plan, number)
    taken = [slot for slot in number_slots(rules)[number] if slot in plan.assignments] if number else []
    return drafts + [draft.traded(draft.hand, slot) for draft in drafts if draft.hand is not None for slot in taken]


def explore(evaluator: Evaluator, drafts: Iterable[Draft]) -> list[Option]:
    """Vary the best draft, then the best variation, and so on. The more doubt, the more runners-up get their turn.

    Returns all that were valued, ranked.
    """
    seen: set[Plan] = set()
    varied: set[Plan] = set()
    options = ranked(evaluator.value(shortlist(drafts, seen)))
    while len(varied) < MOST_STEPS and 1 - (best := options[0]).win > SAFE_ENOUGH:
        least = best.worth - (best.win * (1 - best.win)) ** 2
        close = [option for option in options if option.worth >= least and option.plan not in varied]
        if not close:
            break
        parents = close[: 1 if close[0] is best else RUNNERS_UP]
        varied.update(parent.plan for parent in parents)
        drafts = (draft for parent in parents for draft in variations(evaluator.rules, parent.draft))
        options = ranked(options + evaluator.value(shortlist(drafts, seen, best.lost)))
    return options


def with_tail_trades(evaluator: Evaluator, options: list[Option]) -> list[Option]:
    """Explore again from the best option's tail trades, for as long as one of them is better."""
    while (best := options[0]).win < 1 - LEAST_DOUBT:
        traded = evaluator.value(shortlist(best.draft.tail_trades(evaluator.rules), {best.plan}, best.lost))
        better = ranked([best, *traded])[0]
        if better.lost == best.lost and better.worth < best.worth + LEAST_GAIN:
            break
        options = ranked(options + explore(evaluator, [better.draft]))
    return options


def ranked(options: list[Option]) -> list[Option]:
    """Those that lose the fewest slots, the best first."""
    fewest = min(option.lost for option in options)
    return sorted((option for option in options if option.lost == fewest), key=attrgetter("worth"), reverse=True)


def variations(rules: RuleSet, draft: Draft) -> list[Draft]:
    columns = [] if draft.hand is None else draft.plan.different_columns()
    moved = [Draft(draft.plan, draft.hand, column) for column in columns]
    return moved + [draft.traded(*pair) for pair in draft.trades(rules)]
