"""A server of the first release makes no offers, so they are worked out here, from the table that a later one uses."""

from collections.abc import Iterable
from typing import NamedTuple

from numerica_protocol.actions import offering
from numerica_protocol.actions.facts import RoomFacts, SeatFacts, stage_of
from numerica_protocol.inputs import setting_inputs
from numerica_protocol.rules import FIRST_GAMES
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.offers import Input, Offer, Scalar
from numerica_protocol.wire.rows import SeatRow

_NEVER_ACCEPTED = ("strike", "unstrike", "correct", "preset")
_ONLY_FROM_THE_HOST = ("enter", "skip_entries")
_NO_ARCHIVE = {"confirm": "Start a rematch? The results of this match will be gone, unless you have saved them."}


class Known(NamedTuple):
    """What a seat has been told."""

    room: m.RoomState
    me: m.Me
    seats: m.Seats
    tally: m.Tally | None
    calls: int
    ready: bool


def guessed_offers(known: Known, found: Iterable[SeatRow] = ()) -> tuple[Offer, ...]:
    """A seat is not told every fact, so a few of these may be refused."""
    room, seats = known.room, {row.seat: row for row in (*found, *known.seats.seats)}
    facts = RoomFacts(
        phase=room.phase,
        stage=stage_of(known.calls, room.rules.rule_set),
        calling=room.calling,
        partners=room.settings.partners,
        chat=room.settings.chat,
        hints=room.settings.hints,
        locked=room.locked,
        paused=room.paused,
        solo=room.solo,
        has_tally=known.tally is not None,
        own_rows_only=False,
        has_caller=False,
        still_placing=known.calls > 0 and not known.ready,
    )
    offers = offering.offers(facts, _listed(known, known.me), [_listed(known, row) for row in seats.values()])
    warned = [each.model_copy(update=_NO_ARCHIVE) if each.action == "rematch" else each for each in offers]
    refused = _NEVER_ACCEPTED + _ONLY_FROM_THE_HOST * (room.host.seat != known.me.seat)
    # Such a server does not give a returning host the role back by itself.
    command: dict[str, Scalar] = {"type": "hand_over", "role": "host", "seat": known.me.seat}
    take_back = [Offer(action="host_again", label="Be the host again", command=command)]
    return (*take_back * (room.stand_in_for == known.me.seat), *(each for each in warned if each.action not in refused))


def guessed_settings(room: m.RoomState) -> list[Input]:
    known = [asked for asked in setting_inputs() if asked.name in room.settings.model_fields_set]
    games = [choice for choice in known[0].choices if choice.value in FIRST_GAMES]
    return [known[0].model_copy(update={"choices": games}), *known[1:]]


def _listed(known: Known, row: SeatRow) -> offering.Listed:
    room = known.room
    scored = next((each for each in known.tally.scores if each.seat == row.seat), None) if known.tally else None
    facts = SeatFacts(
        row.role,
        row.kind,
        row.status,
        row.screen,
        connected=row.connected,
        is_host=row.seat == room.host.seat,
        is_absent_host=row.seat == room.stand_in_for and not row.connected,
        is_leader=room.phase == "playing" and room.leader is not None and row.seat == room.leader.seat,
        is_late_caller=False,
        has_team=row.team is not None,
        has_board=row.playing if room.phase == "playing" else bool(scored and scored.board),
        in_round=row.playing,
        has_score=scored is not None,
        struck=False,
        real_set_rounds=(),
    )
    return offering.Listed(row.seat, row.name, facts)
