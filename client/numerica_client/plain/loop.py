"""Line mode from its greeting to its parting."""

import asyncio
import unicodedata
from collections.abc import Awaitable

from pydantic import ValidationError

from numerica_client.connection import Connection
from numerica_client.dialling import Refused
from numerica_client.occasion import Occasion, Parting
from numerica_client.plain.console import LONGEST_LINE
from numerica_client.plain.helping import VOCABULARY
from numerica_client.plain.narrator import Narrator
from numerica_client.plain.parting import at_end_of_input, moves_are_stored
from numerica_client.plain.questions import CANCELLING
from numerica_client.plain.room_words import invite_lines
from numerica_client.plain.sitting import Sitting
from numerica_client.plain.spooling import SpoolingConsole
from numerica_client.plain.verbs import Order
from numerica_protocol.errors import NumericaError
from numerica_protocol.text import listed, tidy
from numerica_protocol.wire.commands import explain

PASTE_SECONDS = 0.2
"""A line that is waiting this soon after the one before was pasted with it."""


async def run_lines(connection: Connection, occasion: Occasion) -> Parting:
    async with SpoolingConsole() as console:
        return await converse(Sitting(connection, occasion, console))


async def converse(sitting: Sitting) -> Parting:
    narrator = Narrator(sitting)
    _greet(sitting)
    if missed := sitting.table.missed:
        sitting.say(missed.text)
    narrator.open()
    stop_hearing = sitting.connection.listen(narrator.hear)
    try:
        await _obey_until_the_end(sitting)
        if sitting.parting is None:
            return await at_end_of_input(sitting)
        return sitting.parting if await moves_are_stored(sitting) else "keep_seat"
    except Refused:
        return "ended"
    finally:
        stop_hearing()
        narrator.close()


def _greet(sitting: Sitting) -> None:
    table = sitting.table
    if sitting.is_solo:
        sitting.say("Type help for the commands.")
        return
    role = "the host" if table.is_host else "the caller" if table.me.role == "caller" else f"a {table.me.role}"
    sitting.say(f"Room {table.code}. You are {table.me.name}, {role}. Type help for the commands.")
    if table.is_host or sitting.occasion.runs_room:
        sitting.say(*invite_lines(sitting.occasion))
    others = [row.name for row in table.seats.seats if row.status == "seated" and row.seat != table.me.seat]
    if others:
        sitting.say(f"Here: {listed(others)}." if len(others) <= 8 else f"{table.seats.count - 1:,} others are here.")


async def _obey_until_the_end(sitting: Sitting) -> None:
    """Of the input or of the output. Raises Refused if the seat goes first."""
    endings = [
        asyncio.create_task(sitting.connection.until(lambda _: False)),
        asyncio.create_task(_obey_lines(sitting)),
        asyncio.create_task(sitting.console.unheard.wait()),
    ]
    try:
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in endings:
            task.cancel()
    for outcome in await asyncio.gather(*endings, return_exceptions=True):
        if isinstance(outcome, Exception):
            raise outcome


async def _obey_lines(sitting: Sitting) -> None:
    slow: set[asyncio.Task[None]] = set()
    now, interactive = asyncio.get_running_loop().time, sitting.console.interactive
    pasted_until = 0.0
    try:
        while sitting.parting is None and (typed := await sitting.console.read()) is not None:
            if await _is_answer(sitting, typed):
                continue
            order = _understand(sitting, typed, may_be_chat=now() < pasted_until)
            if order and order.verb.slow and interactive:
                # Or a placing typed meanwhile would wait, and then land on a number that was not yet heard.
                slow = {task for task in slow if not task.done()} | {asyncio.create_task(_obey(sitting, order))}
            elif order:
                await _obey(sitting, order)
                await sitting.wait_if_piped(lambda: _has_settled(sitting))
            if interactive and order and order.verb is VOCABULARY.find("say"):
                pasted_until = now() + PASTE_SECONDS
    finally:
        for task in slow:
            task.cancel()


async def _is_answer(sitting: Sitting, typed: str) -> bool:
    """Gives the line to the open question, if there is one. False if it is a command after all."""
    question, line = sitting.question, _plain(tidy(typed)).lower()
    if question is None:
        return False
    is_for_it = line in question.answers or (question.holds_digits and line.isdigit())
    sitting.question = None
    if not question.is_open():
        if is_for_it:
            sitting.say(question.when_moot)
        return is_for_it
    if line in question.answers:
        await _carry_out(sitting, question.answers[line]())
    elif line in CANCELLING:
        sitting.say("Nothing was done.")
    elif is_for_it or not line:
        sitting.put(question)
    elif question.holds_digits:
        sitting.question = question
        return False
    else:
        sitting.say("That was not a yes, so nothing was done.")
        return False
    return True


def _plain(line: str) -> str:
    """Keyboards for Chinese and Japanese type full-width letters and digits."""
    return unicodedata.normalize("NFKC", line)


def _understand(sitting: Sitting, typed: str, may_be_chat: bool) -> Order | None:
    line = tidy(typed) or "now" * sitting.console.interactive
    if len(typed) > LONGEST_LINE:
        sitting.say(f"That line was skipped: the limit is {LONGEST_LINE:,} characters.")
        return None
    if not line or line.startswith("#"):
        return None
    for reading in (line, _plain(line), *[f"say {line}"] * may_be_chat):
        try:
            return VOCABULARY.read(reading)
        except NumericaError as error:
            mistake = str(error)
    sitting.say(mistake)
    return None


async def _obey(sitting: Sitting, order: Order) -> None:
    await _carry_out(sitting, order.verb.action(sitting, *order.arguments))


async def _carry_out(sitting: Sitting, action: Awaitable[None]) -> None:
    try:
        await action
    except ValidationError as error:
        sitting.say(explain(error))
    except NumericaError as error:
        if sitting.connection.link.status.state != "ended":
            sitting.say(str(error))


def _has_settled(sitting: Sitting) -> bool:
    """Whether the room has answered my last line, so that a script gives the same game however fast it runs."""
    table, board = sitting.table, sitting.table.board
    if not sitting.is_linked:
        return True
    if table.pending.unacked:
        return False
    answers_at_once = table.room.solo and table.room.settings.beat == 0 and not table.room.paused
    return not (answers_at_once and board and board.hand is None and (board.calls_left or board.finished))
