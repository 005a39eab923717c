"""Line mode from its greeting to its parting."""

import asyncio
import unicodedata
from collections.abc import Awaitable

from pydantic import ValidationError

from numerica_client.challenges.words import terms_of_attempt
from numerica_client.connection.connection import Connection
from numerica_client.connection.dial import Refused
from numerica_client.front_end import QuitChoice, RoomInfo
from numerica_client.plain.announcer import Announcer
from numerica_client.plain.buffered_console import BufferedConsole
from numerica_client.plain.commands.help import PARSER
from numerica_client.plain.commands.parser import ParsedLine
from numerica_client.plain.commands.quit import at_end_of_input, moves_are_stored
from numerica_client.plain.console import LONGEST_LINE
from numerica_client.plain.context import Context
from numerica_client.plain.questions import CANCELLING
from numerica_client.plain.text.room import invite_lines
from numerica_protocol.errors import NumericaError
from numerica_protocol.text import listed, tidy
from numerica_protocol.wire.commands import explain

PASTE_SECONDS = 0.2
"""A line that is waiting this soon after the one before was pasted with it."""


async def run_lines(connection: Connection, room_info: RoomInfo) -> QuitChoice:
    async with BufferedConsole() as console:
        return await run_in_context(Context(connection, room_info, console))


async def run_in_context(context: Context) -> QuitChoice:
    announcer = Announcer(context)
    context.announce_afresh = announcer.reopen
    _greet(context)
    if missed := context.table.missed:
        context.say(missed.text)
    announcer.open()
    stop_hearing = context.connection.listen(announcer.hear)
    context.desk.open()
    try:
        await _run_until_the_end(context)
        if context.quit_choice is None:
            quit_choice = await at_end_of_input(context)
        else:
            quit_choice = context.quit_choice if await moves_are_stored(context) else "keep_seat"
        await announcer.finish()
        return quit_choice
    except Refused:
        return "ended"
    finally:
        stop_hearing()
        announcer.close()
        context.desk.close()


def _greet(context: Context) -> None:
    table = context.table
    if challenge := table.room.challenge:
        context.say(f"{challenge.title}:", *terms_of_attempt(table))
    if context.is_solo:
        context.say("Type help for the commands.")
        return
    role = "the host" if table.is_host else "the caller" if table.me.role == "caller" else f"a {table.me.role}"
    context.say(f"Room {table.code}. You are {table.me.name}, {role}. Type help for the commands.")
    if table.room.club:
        context.say(f"Its rounds count for {table.room.club}.")
    if table.is_host or context.room_info.runs_room:
        context.say(*invite_lines(context.room_info, table.ssh_door))
    others = [row.name for row in table.seats.seats if row.status == "seated" and row.seat != table.me.seat]
    if others:
        context.say(f"Here: {listed(others)}." if len(others) <= 8 else f"{table.seats.count - 1:,} others are here.")


async def _run_until_the_end(context: Context) -> None:
    """Of the input or of the output. Raises Refused if the seat goes first."""
    endings = [
        asyncio.create_task(context.connection.until(lambda _: False)),
        asyncio.create_task(_run_lines(context)),
        asyncio.create_task(context.console.unheard.wait()),
    ]
    try:
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in endings:
            task.cancel()
    for outcome in await asyncio.gather(*endings, return_exceptions=True):
        if isinstance(outcome, Exception):
            raise outcome


async def _run_lines(context: Context) -> None:
    slow: set[asyncio.Task[None]] = set()
    saves: list[asyncio.Task[None]] = []
    now, interactive = asyncio.get_running_loop().time, context.console.interactive
    pasted_until = 0.0
    try:
        while context.quit_choice is None and (typed := await context.console.read()) is not None:
            if now() >= pasted_until and await _is_answer(context, typed):
                continue
            parsed = _parse(context, typed, is_pasted=now() < pasted_until)
            if parsed and parsed.command.slow and interactive:
                # Or a placing typed meanwhile would wait, and then land on a number that was not yet heard.
                begun = asyncio.create_task(_run_command(context, parsed))
                slow = {task for task in slow if not task.done()} | {begun}
                if parsed.command is PARSER.find("save"):
                    saves.append(begun)
            elif parsed:
                await _run_command(context, parsed)
                await context.wait_if_piped(lambda: _has_settled(context))
            if interactive and parsed and parsed.command is PARSER.find("say") and any(parsed.arguments):
                pasted_until = now() + PASTE_SECONDS
        await asyncio.gather(*saves)  # Somebody who saves and then quits wants the file.
    finally:
        for task in slow:
            task.cancel()


async def _is_answer(context: Context, typed: str) -> bool:
    """Gives the line to the open question, if there is one. False if it is a command after all."""
    question, line = context.question, _plain(tidy(typed)).lower()
    if question is None:
        return False
    is_for_it = line in question.answers or (question.holds_digits and line.isdigit())
    context.question = None
    if not question.is_open():
        if is_for_it:
            context.say(question.when_moot)
        return is_for_it
    if line in question.answers:
        await _carry_out(context, question.answers[line]())
    elif line in CANCELLING:
        context.say("Nothing was done.")
    elif is_for_it or not line:
        context.put(question)
    elif question.holds_digits:
        context.question = question
        return False
    else:
        context.say("That was not a yes, so nothing was done.")
        return False
    return True


def _plain(line: str) -> str:
    """Keyboards for Chinese and Japanese type full-width letters and digits."""
    return unicodedata.normalize("NFKC", line)


def _parse(context: Context, typed: str, is_pasted: bool) -> ParsedLine | None:
    line = tidy(typed) or "now" * (context.console.interactive and not is_pasted)
    if len(typed) > LONGEST_LINE:
        context.say(f"That line was skipped: the limit is {LONGEST_LINE:,} characters.")
        return None
    if not line or line.startswith("#"):
        return None
    if is_pasted and line.lower().split()[0] != "say":
        line = f"say {line}"
    for reading in (line, _plain(line)):
        try:
            return PARSER.read(reading)
        except NumericaError as error:
            mistake = str(error)
    context.say(mistake)
    return None


async def _run_command(context: Context, parsed: ParsedLine) -> None:
    await _carry_out(context, parsed.command.handler(context, *parsed.arguments))


async def _carry_out(context: Context, action: Awaitable[None]) -> None:
    try:
        await action
    except ValidationError as error:
        context.say(explain(error))
    except NumericaError as error:
        if context.connection.link.status.state != "ended":
            context.say(str(error))


def _has_settled(context: Context) -> bool:
    """Whether the room has answered my last line, so that a script gives the same game however fast it runs."""
    table, board = context.table, context.table.board
    if not context.is_linked:
        return True
    if table.pending.unacked:
        return False
    answers_at_once = table.room.solo and table.room.settings.beat == 0 and not table.room.paused
    return not (answers_at_once and board and board.hand is None and (board.calls_left or board.finished))
