"""Putting a value on drafts: with the game's trained net if it has one, and otherwise with the risk formula."""

from collections.abc import Iterable
from typing import NamedTuple

from numerica_protocol.rules import RuleSet
from numerica_server.strategy.features import pooled
from numerica_server.strategy.neural_net import Weights, shipped
from numerica_server.strategy.plans import Draft, Plan, trace_waits
from numerica_server.strategy.risk import RiskFormula
from numerica_server.strategy.slots import SLOTS

Model = Weights | RiskFormula


class Option(NamedTuple):
    worth: float
    """`win` + `share`. The second keeps the expert playing for points once a perfect score is out of reach."""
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
    model: Model

    def value(self, candidates: list[Candidate]) -> list[Option]:
        if not candidates:
            return []
        _, plans, losses, waits = zip(*candidates, strict=True)
        if isinstance(self.model, Weights):
            values = self.model.net.values(pooled(self.model.net.embedding, self.rules, plans, waits))
        else:
            values = self.model.values(self.rules, plans, waits, losses)
        return [
            Option(win + share, win, share, lost, draft, plan)
            for (draft, plan, lost, _), (win, share) in zip(candidates, values.tolist(), strict=True)
        ]


def model_for(rules: RuleSet) -> Model:
    return shipped(rules) or RiskFormula()


def shortlist(drafts: Iterable[Draft], seen: set[Plan], most_lost: int = SLOTS) -> list[Candidate]:
    """The drafts that lead to new plans and lose the fewest slots. The others are not worth valuing."""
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
