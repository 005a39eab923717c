"""Context in a seat: running a front end on it, and keeping the saved seat in step."""

import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from numerica_client.cli.process import Run
from numerica_client.cli.terminal import is_terminal, warn
from numerica_client.connection.connection import Connection, Update
from numerica_client.connection.invite import Invite
from numerica_client.connection.link import LinkState
from numerica_client.front_end import QuitChoice, RoomInfo
from numerica_client.practice.book import PuzzleBook
from numerica_client.saved.players import PlayersFile
from numerica_client.saved.seats import HeldSeat, SavedSeat
from numerica_client.saved.stats import keep_stats
from numerica_client.saved.versioned import FileTrouble
from numerica_protocol.errors import NumericaError
from numerica_protocol.wire.messages import Me, Welcome

DEAD = ("left", "closed", "seat_given", "bad_token")
"""After these a token never works again. Not so `removed`, which the host can undo, nor `no_such_room`, which a host
also says of a saved game while running another."""


async def play_seat(run: Run, connection: Connection, room_info: RoomInfo) -> QuitChoice:
    # For watchers too, since the host may give them a player's seat.
    keeper = keep_stats(connection, run.folder)
    had_terminal = is_terminal(sys.stdin)
    computer = replace(run.computer, puzzles=_puzzles_of(run, room_info))
    try:
        quit_choice = await _front_end(run)(connection, replace(room_info, computer=computer))
    finally:
        if trouble := await keeper.close():
            warn(trouble)
    if quit_choice == "daily":
        run.wants_daily = connection.table.rules.game
        return "keep_seat"
    if quit_choice == "history":
        run.wants_history, run.left_unfinished = True, connection.table.in_match
        return "keep_seat"
    # A closed window looks like the end of input, and its SIGHUP may come later. Nobody chose to leave.
    return "keep_seat" if quit_choice == "leave" and had_terminal and not is_terminal(sys.stdin) else quit_choice


def _puzzles_of(run: Run, room_info: RoomInfo) -> PuzzleBook:
    """Of the player whose key the seat has. A guest's are not saved, and so reach nobody else on this device."""
    secret = room_info.api.key if room_info.api else None
    with suppress(FileTrouble):  # It has been reported already.
        for player in PlayersFile(run.folder).read().players:
            if any(key.secret == secret for key in player.keys):
                return PuzzleBook.of(run.folder, sorted(player.keys, key=lambda key: key.secret != secret))
    return PuzzleBook()


def _front_end(run: Run) -> Callable[[Connection, RoomInfo], Awaitable[QuitChoice]]:
    if run.in_lines:
        from numerica_client.plain import run_lines

        return run_lines
    from numerica_client.tui import run_app

    return run_app


def remember_server(run: Run, server: Invite) -> None:
    with suppress(NumericaError):  # A file that cannot be read has been reported already.
        if run.computer.remember:
            run.computer.remember({"server": server.server_url})


def keep_saved(held: HeldSeat, connection: Connection) -> None:
    """Save the seat now, again whenever it changes, and forget it when the room says that it is gone."""

    def as_it_stands() -> SavedSeat:
        me = connection.table.me
        return held.seat.model_copy(update={"name": me.name, "role": me.role})

    def follow(update: Update) -> None:
        if isinstance(update, LinkState) and update.reason in DEAD:
            _give_up(held)
        elif isinstance(update, Me | Welcome) and (seat := as_it_stands()) != held.seat:
            save(held, seat)

    save(held, as_it_stands())
    connection.listen(follow)


def save(held: HeldSeat, seat: SavedSeat) -> None:
    try:
        held.save(seat)
    except OSError as error:
        warn(f"Your seat cannot be saved in {held.path.parent} ({error.strerror}), so keep this window open.")


def _give_up(held: HeldSeat) -> None:
    """Forget the seat, but not a room that still has to be run for the others."""
    if held.seat.own_room:
        save(held, held.seat.model_copy(update={"token": None}))
    else:
        held.drop()
