"""Line mode from its greeting to its parting."""

import asyncio

from pydantic import ValidationError

from numerica_client.connection import Connection
from numerica_client.dialling import Refused
from numerica_client.occasion import Occasion, Parting
from numerica_client.plain.console import LONGEST_LINE
from numerica_client.plain.helping import VOCABULARY
from numerica_client.plain.narrator import Narrator
from numerica_client.plain.parting import at_end_of_input, moves_are_stored
from numerica_client.plain.room_words import invite_lines
from numerica_client.plain.session import Session
from numerica_client.plain.spooling import SpoolingConsole
from numerica_client.plain.verbs import Order
from numerica_protocol.errors import NumericaError
from numerica_protocol.text import listed, tidy
from numerica_protocol.wire.commands import explain


async def run_lines(connection: Connection, occasion: Occasion) -> Parting:
    async with SpoolingConsole() as console:
        return await converse(Session(connection, occasion, console))


async def converse(session: Session) -> Parting:
    narrator = Narrator(session)
    _greet(session)
    narrator.open()
    stop_hearing = session.connection.listen(narrator.hear)
    try:
        await _obey_until_the_end(session)
        if session.parting is None:
            return await at_end_of_input(session)
        return session.parting if await moves_are_stored(session) else "keep_seat"
    except Refused:
        return "ended"
    finally:
        stop_hearing()
        narrator.close()


def _greet(session: Session) -> None:
    table = session.table
    if session.is_solo:
        session.say("Type help for the commands.")
        return
    role = "the host" if table.is_host else "the caller" if table.me.role == "caller" else f"a {table.me.role}"
    session.say(f"Room {table.code}. You are {table.me.name}, {role}. Type help for the commands.")
    if table.is_host or session.occasion.runs_room:
        session.say(*invite_lines(session.occasion))
    others = [row.name for row in table.seats.seats if row.status == "seated" and row.seat != table.me.seat]
    if others:
        session.say(f"Here: {listed(others)}." if len(others) <= 8 else f"{table.seats.count - 1:,} others are here.")


async def _obey_until_the_end(session: Session) -> None:
    """Of the input or of the output. Raises Refused if the seat goes first."""
    endings = [
        asyncio.create_task(session.connection.until(lambda _: False)),
        asyncio.create_task(_obey_lines(session)),
        asyncio.create_task(session.console.unheard.wait()),
    ]
    try:
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in endings:
            task.cancel()
    for outcome in await asyncio.gather(*endings, return_exceptions=True):
        if isinstance(outcome, Exception):
            raise outcome


async def _obey_lines(session: Session) -> None:
    slow: set[asyncio.Task[None]] = set()
    try:
        while session.parting is None and (typed := await session.console.read()) is not None:
            order = _understand(session, typed)
            if order and order.verb.slow and session.console.interactive:
                # Or a placing typed meanwhile would wait, and then land on a number that was not yet heard.
                slow = {task for task in slow if not task.done()} | {asyncio.create_task(_obey(session, order))}
            elif order:
                await _obey(session, order)
                await session.wait_if_piped(lambda: _has_settled(session))
    finally:
        for task in slow:
            task.cancel()


def _understand(session: Session, typed: str) -> Order | None:
    line = tidy(typed) or "now" * session.console.interactive
    if len(typed) > LONGEST_LINE:
        session.say(f"That line was skipped: the limit is {LONGEST_LINE:,} characters.")
    elif line and not line.startswith("#"):
        try:
            return VOCABULARY.read(line)
        except NumericaError as mistake:
            session.say(str(mistake))
    return None


async def _obey(session: Session, order: Order) -> None:
    try:
        await order.verb.action(session, *order.arguments)
    except ValidationError as error:
        session.say(explain(error))
    except NumericaError as error:
        if session.connection.link.status.state != "ended":
            session.say(str(error))


def _has_settled(session: Session) -> bool:
    """Whether the room has answered my last line, so that a script gives the same game however fast it runs."""
    table, board = session.table, session.table.board
    if not session.is_linked:
        return True
    if table.pending.unacked:
        return False
    answers_at_once = table.room.solo and table.room.settings.beat == 0 and not table.room.paused
    return not (answers_at_once and board and board.hand is None and (board.calls_left or board.finished))
