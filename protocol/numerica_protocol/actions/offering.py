"""Reading the table of actions both ways: which action a command is, and which actions a seat may take."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from numerica_protocol.actions.action import Action, first_unmet
from numerica_protocol.actions.facts import Case, RoomFacts, SeatFacts
from numerica_protocol.actions.table import ACTIONS, IN_MATCH
from numerica_protocol.errors import Refusal
from numerica_protocol.wire.commands import Sent
from numerica_protocol.wire.offers import Choice, Input, Offer
from numerica_protocol.wire.settings import ABOUT

REMEMBERED = 64
"""Rooms pass through the same few situations, so a busy server seldom has to work out an offer."""


class Listed(NamedTuple):
    seat: int
    name: str
    facts: SeatFacts


def action_of(command: Sent, case: Case) -> Action:
    """Of the actions that share a command, the one that the seat is nearest to being allowed."""
    fitting = (
        action
        for action in ACTIONS
        if action.command is type(command)
        if all(getattr(command, name) == value for name, value in action.fields.items())
    )
    return max(fitting, key=lambda each: (case.room.phase in each.phases, not each.who or bool(each.who.test(case))))


def why_fixed(setting: str, room: RoomFacts) -> Refusal | None:
    """None if that setting may be changed now."""
    about = ABOUT[setting]
    if room.attempt and setting != "beat":
        return Refusal("not_allowed", f'"{about.label}" is the same for everybody who plays this challenge.')
    is_open = {"at any time": True, "between rounds": not room.in_round, "between matches": room.phase not in IN_MATCH}
    if is_open.get(about.changes):
        return None
    return Refusal("wrong_phase", f'"{about.label}" can be changed only {about.changes}.')


def offers(room: RoomFacts, me: Listed, listed: Sequence[Listed]) -> tuple[Offer, ...]:
    """All that `me` may do now, to nobody, to their own seat, or to one of those that are listed."""
    if not me.facts.runs_room:
        return _offers(room.for_everybody(), me.facts, (), ())
    others = tuple((row.seat, row.facts) for row in listed if row.seat != me.seat)
    # Names show only where a seat can be given, and leaving them out otherwise lets many rooms share one answer.
    is_anybody_away = any(facts.kind == "person" and not facts.connected for _, facts in others)
    takers = tuple(listed) if len(others) < len(listed) else (me, *listed)  # A hall's list may leave me out.
    return _offers(room, me.facts, others, takers if is_anybody_away else ())


@lru_cache(maxsize=REMEMBERED)
def _offers(
    room: RoomFacts, me: SeatFacts, others: tuple[tuple[int, SeatFacts], ...], takers: tuple[Listed, ...]
) -> tuple[Offer, ...]:
    mine, made = Case(room, me, me, True, me), list[Offer]()
    for action in ACTIONS:
        if action.unmet_by_me(mine):
            continue
        if action.seat_needs is None:
            made += [_offer(action, mine, [])] if action.useful(mine) else []
        else:
            made += _seat_offers(action, mine, others, takers)
    return tuple(made)


def _seat_offers(
    action: Action, mine: Case, others: Sequence[tuple[int, SeatFacts]], takers: Sequence[Listed]
) -> list[Offer]:
    """One offer for each group of seats for which the same would be asked."""
    alike: dict[Case, list[int]] = {mine: []}
    for seat, facts in others:
        alike.setdefault(Case(mine.room, mine.me, facts, False, facts), []).append(seat)
    made: list[Offer] = []
    for case, seats in alike.items():
        if first_unmet(action.seat_needs, case) or not action.useful(case):
            continue
        recipient = _recipient(action, case, takers)
        if recipient and not recipient[0].choices:
            continue
        offer = _offer(action, case, recipient)
        same = next((each for each in made if (each.asks, each.confirm) == (offer.asks, offer.confirm)), None)
        if same is None:
            made.append(same := offer)
        same.seats, same.me = sorted([*(same.seats or ()), *seats]), same.me or case.is_me
    return made


def _recipient(action: Action, case: Case, takers: Sequence[Listed]) -> list[Input]:
    if action.to_needs is None:
        return []
    able = [row for row in reversed(takers) if not first_unmet(action.to_needs, case._replace(to=row.facts))]
    return [Input(name="to", label="Give it to", choices=[Choice(value=row.seat, label=row.name) for row in able])]


def _offer(action: Action, case: Case, recipient: list[Input]) -> Offer:
    changeable = [name for name in ABOUT if not why_fixed(name, case.room)]
    return Offer(
        action=action.name,
        label=action.label,
        command=action.sent,
        asks=recipient + action.asks(case),
        confirm=action.confirm(case) if action.confirm else None,
        settings=changeable if action.name == "configure" else None,
    )
