"""Sitting in a seat: running a front end on it, and keeping the saved seat in step."""

from numerica_client.cli.running import Run
from numerica_client.cli.terminal import warn
from numerica_client.connection import Connection, Update
from numerica_client.link import LinkState
from numerica_client.occasion import Occasion, Parting
from numerica_client.seats import HeldSeat, SavedSeat
from numerica_client.stats import keep_stats
from numerica_protocol.wire.messages import Me, Welcome

DEAD = ("left", "closed", "seat_given", "bad_token")
"""After these a token never works again. Not so `removed`, which the host can undo, nor `no_such_room`, which a host
also says of a saved game while running another."""


async def sit(run: Run, connection: Connection, occasion: Occasion) -> Parting:
    # For watchers too, since the host may give them a player's seat.
    keeper = keep_stats(connection, run.folder)
    try:
        if run.in_lines:
            from numerica_client.plain import run_lines

            return await run_lines(connection, occasion)
        from numerica_client.tui import run_app

        return await run_app(connection, occasion)
    finally:
        if trouble := await keeper.close():
            warn(trouble)


def keep_saved(held: HeldSeat, connection: Connection) -> None:
    """Save the seat now, and again whenever it changes."""

    def as_it_stands() -> SavedSeat:
        me = connection.table.me
        return held.seat.model_copy(update={"name": me.name, "role": me.role})

    def follow(update: Update) -> None:
        if isinstance(update, LinkState) and update.reason in DEAD:
            give_up(held)
        elif isinstance(update, Me | Welcome) and (seat := as_it_stands()) != held.seat:
            save(held, seat)

    save(held, as_it_stands())
    connection.listen(follow)


def save(held: HeldSeat, seat: SavedSeat) -> None:
    try:
        held.save(seat)
    except OSError as error:
        warn(f"Your seat cannot be saved in {held.path.parent} ({error.strerror}), so keep this window open.")


def give_up(held: HeldSeat) -> None:
    """Forget the seat, but not a room that still has to be run for the others."""
    if held.seat.own_room:
        save(held, held.seat.model_copy(update={"token": None}))
    else:
        held.drop()
