"""Putting a value on drafts."""

from collections.abc import Iterable
from typing import NamedTuple

from numerica_protocol.rules import RuleSet
from numerica_server.strategy.features import pooled
from numerica_server.strategy.net import Net
from numerica_server.strategy.plans import Draft, Plan, trace_waits
from numerica_server.strategy.slots import SLOTS


class Option(NamedTuple):
    worth: float
    """`win` + `share`. The second keeps the expert playing for points once 52 is out of reach."""
    win: float
    share: float
    lost: int
    draft: Draft
    plan: Plan
    """After the turn."""


class Candidate(NamedTuple):
    draft: Draft
    plan: Plan
    lost: int
    waits: bytearray


class Evaluator(NamedTuple):
    rules: RuleSet
    net: Net

    def value(self, candidates: list[Candidate]) -> list[Option]:
        if not candidates:
            return []
        _, plans, _, waits = zip(*candidates, strict=True)
        values = self.net.values(pooled(self.net.embedding, self.rules, plans, waits)).tolist()
        return [
            Option(win + share, win, share, lost, draft, plan)
            for (draft, plan, lost, _), (win, share) in zip(candidates, values, strict=True)
        ]


def shortlist(drafts: Iterable[Draft], seen: set[Plan], most_lost: int = SLOTS) -> list[Candidate]:
    """The drafts that lead to new plans and lose the fewest slots. The others are not worth the net's time."""
    kept: list[Candidate] = []
    for draft in drafts:
        plan = draft.carried_out()
        if plan in seen:
            continue
        seen.add(plan)
        lost, waits = trace_waits(plan)
        if lost < most_lost:
            most_lost, kept = lost, []
        if lost == most_lost:
            kept.append(Candidate(draft, plan, lost, waits))
    return kept
