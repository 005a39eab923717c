"""The expert's thought for one turn. It thinks longer the more the round is in doubt."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from numerica_protocol.rules import NUMBERS, PERFECT, RuleSet
from numerica_server.strategy.judge import Candidate, Judge, Option, screen
from numerica_server.strategy.plans import Draft, Plan
from numerica_server.strategy.slots import number_slots

SAFE_ENOUGH = 3e-4
"""With less risk than this, the best placing is not worth improving."""
NEAR = 0.1
MOST_STEPS = 12
RIVALS = 3
RIVAL_NEAR = 0.1
RIVAL_DOUBT = 0.02
DISPLACE = True

worth = attrgetter("worth")


def placings(rules: RuleSet, plan: Plan, number: int | None) -> list[Draft]:
    """Each open slot of the number, with each column."""
    if number is None:
        return [Draft(plan)]
    # A number that must be stacked has only slots that are next, and the net expects stacks to start from the left.
    slots = plan.open_slots(rules, number)[: 1 if number in rules.must_stack else None]
    return [Draft(plan, slot, column) for slot in slots for column in plan.different_columns()]


def openings(rules: RuleSet, plan: Plan, number: int | None) -> list[Draft]:
    """The placings, and those in which the hand takes over another counter's promise."""
    drafts = placings(rules, plan, number)
    if number is None or not DISPLACE:
        return drafts
    taken = [slot for slot in number_slots(rules)[number] if slot in plan.promises]
    return drafts + [draft.traded(draft.hand, slot) for draft in drafts if draft.hand is not None for slot in taken]


def explore(judge: Judge, drafts: Iterable[Draft]) -> list[Option]:
    """Vary the best drafts, and then the best of the variations. Return all the options, the best first."""
    seen: set[Plan] = set()
    varied: set[Plan] = set()
    options = merged([judge.value(screen(drafts, seen))])
    while len(varied) < MOST_STEPS and 1 - (best := options[0]).win > SAFE_ENOUGH:
        near = [option for option in _near(options, NEAR) if option.plan not in varied]
        if not near:
            break
        parents = near[: 1 if near[0] is best else 3]
        varied.update(parent.plan for parent in parents)
        variations = (draft for parent in parents for draft in _variations(judge.rules, parent.draft))
        found = judge.value(screen(variations, seen, best.lost))
        options = merged([options, found])
    return options


def merged(lists: Iterable[list[Option]]) -> list[Option]:
    """The options that lose the fewest slots, the best first."""
    options = [option for part in lists for option in part]
    fewest = min(option.lost for option in options)
    return sorted((option for option in options if option.lost == fewest), key=worth, reverse=True)


def _doubt(option: Option) -> float:
    return option.win * (1 - option.win)


def _near(options: list[Option], nearness: float) -> Iterator[Option]:
    least = options[0].worth - nearness * _doubt(options[0])
    return (option for option in options if option.worth >= least)


def _variations(rules: RuleSet, draft: Draft) -> list[Draft]:
    columns = [] if draft.hand is None else draft.plan.different_columns()
    moved = [Draft(draft.plan, draft.hand, column) for column in columns]
    return moved + [draft.traded(*pair) for pair in draft.trades(rules)]


def decide(judge: Judge, options: list[Option]) -> Option:
    """The best option, unless a close rival stands up better to the calls that could come next."""
    if _doubt(options[0]) < RIVAL_DOUBT:
        return options[0]
    by_board: dict[object, Option] = {}
    for option in _near(options, RIVAL_NEAR):
        by_board.setdefault(option.plan.board(judge.rules), option)
    rivals = list(by_board.values())[:RIVALS]
    return (
        max(rivals, key=lambda rival: _worth_ahead(judge, rival.plan) + rival.worth / 2)
        if len(rivals) > 1
        else rivals[0]
    )


def _worth_ahead(judge: Judge, plan: Plan) -> float:
    """The mean worth of the best placing of the next call."""
    replies: list[tuple[int, list[Candidate]]] = []
    for number in NUMBERS:
        if copies := len(plan.open_slots(judge.rules, number)):
            replies.append((copies, screen(placings(judge.rules, plan, number), set())))
    calls = sum(copies for copies, _ in replies)
    if calls == 1:
        lost = replies[0][1][0].lost
        return (not lost) + 1 - lost / PERFECT
    options = iter(judge.value([candidate for _, candidates in replies for candidate in candidates]))
    return sum(copies * max(next(options).worth for _ in candidates) for copies, candidates in replies) / calls
