"""A room's state as bytes, from which it loads without its earlier events.

The events stay the truth. A checkpoint that cannot be read is passed over, so this format may change freely: a change
to the fields of State or Round shows by itself, and any other needs a new VERSION.
"""

from collections import deque
from collections.abc import Generator
from typing import Any, NamedTuple, get_type_hints

from pydantic import BaseModel, ConfigDict, TypeAdapter, create_model

from numerica_protocol.board import Board
from numerica_protocol.rules import rules_of
from numerica_protocol.wire.messages import EarlierMatch, Said
from numerica_server.room.events import Configured
from numerica_server.room.fold import apply
from numerica_server.room.packed_sheets import PackedSheets
from numerica_server.room.state import IN_ROUND, Round, Seat, State, token_index
from numerica_server.slices import Steps, slices

VERSION = 2


class Checkpoint(NamedTuple):
    state: bytes
    """Lines of JSON: the room, then each round, and then the seats, a few to a line."""
    sheets: list[bytes]
    """Of the match's last rounds. Those of any round but the last never change."""


def _model(kind: type, *left_out: str, **changed: Any) -> type[BaseModel]:
    hints = {name: hint for name, hint in get_type_hints(kind).items() if name not in left_out} | changed
    fields: dict[str, Any] = {name: (hint, ...) for name, hint in hints.items()}
    return create_model(kind.__name__, __config__=ConfigDict(extra="forbid", defer_build=True), **fields)


_STATE = _model(
    State, "seats", "by_token", "names",
    settings=dict[str, Any], chat=list[Said], earlier=list[EarlierMatch], by_player=list[int], rounds=int,
)  # fmt: skip
_ROUND = _model(Round, "sheets", rules=str, entries=dict[int, list[int] | None])
_SEATS = TypeAdapter(list[Seat], config=ConfigDict(defer_build=True))


def write_checkpoint(state: State, rounds_kept: int) -> Generator[None, None, Checkpoint]:
    """Without the sheets of the first `rounds_kept` rounds. The state must not change before the last step."""
    head = {
        "settings": state.settings.model_dump(exclude_unset=True),
        "chat": list(state.chat),
        "earlier": list(state.earlier),
        "by_player": list(state.by_player.values()),
        "rounds": len(state.rounds),
    }
    lines, sheets = [_line(_STATE, state, **head)], []
    for played in state.rounds:
        entries = {seat: board and board.tops for seat, board in played.entries.items()}
        lines.append(_line(_ROUND, played, rules=played.rules.game, entries=entries))
        yield
    for seats in slices(state.seats.values()):
        lines.append(_SEATS.dump_json(seats, exclude_defaults=True))
        yield
    for played in state.rounds[rounds_kept:]:
        sheets.append(bytes((yield from PackedSheets.in_steps(played.rules, played.sheets))))
        yield
    return Checkpoint(b"\n".join(lines), sheets)


def read_checkpoint(checkpoint: Checkpoint, state: State) -> Steps:
    """Into a new state. It needs the sheets of every round, and raises if anything is amiss."""
    first, *lines = checkpoint.state.split(b"\n")
    head = dict(_STATE.model_validate_json(first))
    rounds, with_players = head.pop("rounds"), head.pop("by_player")
    apply(state, Configured(head.pop("settings")))
    for name, value in head.items():
        kept = getattr(state, name)
        setattr(state, name, deque(value, kept.maxlen) if isinstance(kept, deque) else value)
    yield
    for line, sheets in zip(lines[:rounds], checkpoint.sheets, strict=True):
        state.rounds.append(_round(line, sheets))
        yield
    for line in lines[rounds:]:
        for seat in _SEATS.validate_json(line):
            state.seats[seat.id] = seat
            state.names.add(seat.name)
            if seat.token_hash:
                state.by_token[token_index(seat.token_hash)] = seat.id
        yield
    state.by_player = {(seat.player or "", seat.role): seat.id for seat in map(state.seats.__getitem__, with_players)}
    if state.phase in IN_ROUND:
        yield from _unpack(state.round)


def _line(model: type[BaseModel], source: State | Round, **changed: object) -> bytes:
    values: dict[str, Any] = {name: getattr(source, name) for name in model.model_fields} | changed
    return model.model_construct(**values).model_dump_json().encode()


def _round(line: bytes, sheets: bytes) -> Round:
    fields = dict(_ROUND.model_validate_json(line))
    fields["rules"] = rules = rules_of(fields["rules"])
    fields["entries"] = {seat: tops and Board.with_tops(rules, tops) for seat, tops in fields["entries"].items()}
    return Round(sheets=PackedSheets.read(rules, sheets), **fields)


def _unpack(played: Round) -> Steps:
    sheets = {}
    for seats in slices(played.sheets):
        for seat in seats:
            sheets[seat] = played.sheets[seat]
            sheets[seat].hide_open_call()
        yield
    played.sheets = sheets
