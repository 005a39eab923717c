"""Offering to go on with a game that `host` or `solo` did not finish."""

from collections.abc import Iterator
from itertools import chain

from numerica_client.cli.exits import Failure
from numerica_client.cli.play_seat import save
from numerica_client.cli.terminal import can_ask, confirm, say, warn
from numerica_client.saved.seats import HeldSeat, SavedSeat, Seats
from numerica_protocol.errors import Refusal
from numerica_protocol.rules import rules_of
from numerica_protocol.text import listed
from numerica_server import event_loop
from numerica_server.config import Config
from numerica_server.server import Server, Summary

MOST_NAMES = 5


def game_to_go_on_with(seats: Seats, command: str, resume: bool | None) -> HeldSeat | None:
    """`resume` is the answer if a flag gave one. Without it, only a terminal is asked: piped input is for the game."""

    def is_offered(seat: SavedSeat) -> bool:
        own = seat.own_room
        return own is not None and own.command == command and (resume or not own.declined)

    found = None if resume is False else event_loop.run(_latest(seats.take(is_offered), even_if_over=bool(resume)))
    if found is None:
        if resume:
            raise Failure(f"There is no unfinished game to go on with. `numerica {command}` begins a new one.")
        return None
    held, summary = found
    if resume:
        return held
    say("You have an unfinished game:")
    say(f"{describe(summary)}.")
    if can_ask():
        if confirm("Go on with it?"):
            return held
        _decline(held)
    say(f"It stays saved for `numerica {command} --resume`.")
    held.release()
    return None


def is_worth_keeping(summary: Summary) -> bool:
    """Not once everybody has left, nor if nobody came and nothing was played."""
    return not summary.closed and (summary.phase != "lobby" or len(summary.names) > 1)


def describe(summary: Summary) -> str:
    rules = rules_of(summary.game)
    stage = {
        "lobby": "not yet started",
        "playing": f"round {summary.round}, call {summary.calls} of {rules.calls}",
    }.get(summary.phase, f"after round {summary.round}")
    unnamed = len(summary.names) - MOST_NAMES
    names = listed([*summary.names[:MOST_NAMES], *[f"{unnamed:,} more"] * (unnamed > 0)])
    return f"{rules.title}{f' with {names}' * bool(names)}, {stage}"


async def _latest(candidates: Iterator[HeldSeat], *, even_if_over: bool) -> tuple[HeldSeat, Summary] | None:
    first = next(candidates, None)
    if first is None:
        return None
    async with Server(Config(open_to_all=False)) as server:
        for held in chain([first], candidates):
            try:
                summary = await server.summary(held.seat.room)
            except Refusal as refusal:
                warn(f"The saved game {held.seat.room} cannot be opened. {refusal}")
                _decline(held)
                held.release()
                continue
            if summary and is_worth_keeping(summary) and (even_if_over or not summary.finished):
                return held, summary
            held.drop()
    return None


def _decline(held: HeldSeat) -> None:
    seat = held.seat.model_copy(deep=True)
    if seat.own_room:
        seat.own_room.declined = True
    save(held, seat)
