"""Choosing among close options by trying every number that could be called next on each."""

from itertools import islice
from operator import attrgetter

from numerica_protocol.rules import RuleSet
from numerica_server.strategy.evaluator import Evaluator, Option, shortlist
from numerica_server.strategy.neural_net import logit
from numerica_server.strategy.plans import Draft, Plan
from numerica_server.strategy.search import LEAST_DOUBT, placings, ranked, variations
from numerica_server.strategy.slots import SLOTS

RIVALS = 3
"""The most boards that are compared."""
CLOSE = 0.15
"""In log-odds of a perfect score. An option that is further behind the best seldom overtakes it."""
SETBACK = 0.1
"""A call that costs this much chance is answered by trying trades too, as it was when the net was trained."""


def look_ahead(evaluator: Evaluator, options: list[Option]) -> Option:
    """`options` are ranked."""
    best = options[0]
    if best.lost or best.win > 1 - LEAST_DOUBT:
        return best
    least = logit(best.win) - CLOSE
    rivals = _different_boards(evaluator.rules, [option for option in options if logit(option.win) >= least])
    return max(rivals, key=lambda option: _worth_after_call(evaluator, option)) if len(rivals) > 1 else best


def _different_boards(rules: RuleSet, options: list[Option]) -> list[Option]:
    """Of the plans of one board only the best, since the next turn can still trade its way to the others."""
    boards: dict[object, Option] = {}
    for option in options:
        boards.setdefault(option.plan.board(rules), option)
    return list(islice(boards.values(), RIVALS))


def replies(evaluator: Evaluator, plan: Plan, win: float) -> dict[int, tuple[float, Option]]:
    """For each number in the box, its chance of being called next and a quick answer. `win` is that of the plan."""
    rules = evaluator.rules
    in_box = {number: count for number in rules.numbers if (count := len(plan.open_slots(rules, number)))}
    best = _best_of_each(evaluator, {number: placings(rules, plan, number) for number in in_box})
    setbacks = {number: reply for number, reply in best.items() if reply.lost or win - reply.win > SETBACK}
    retries = {number: variations(rules, reply.draft) for number, reply in setbacks.items()}
    for number, reply in _best_of_each(evaluator, retries, setbacks).items():
        best[number] = ranked([best[number], reply])[0]
    left = sum(in_box.values())
    return {number: (count / left, best[number]) for number, count in in_box.items()}


def _worth_after_call(evaluator: Evaluator, option: Option) -> float:
    return sum(chance * reply.worth for chance, reply in replies(evaluator, option.plan, option.win).values())


def _best_of_each(
    evaluator: Evaluator, drafts: dict[int, list[Draft]], to_beat: dict[int, Option] | None = None
) -> dict[int, Option]:
    """All the numbers' drafts are valued in one batch."""
    listed = {n: shortlist(each, set(), to_beat[n].lost if to_beat else SLOTS) for n, each in drafts.items()}
    valued = iter(evaluator.value([candidate for each in listed.values() for candidate in each]))
    return {n: max(islice(valued, len(each)), key=attrgetter("worth")) for n, each in listed.items() if each}
