"""The ways of going: by a command, or because the input has ended."""

import asyncio
from contextlib import suppress

from numerica_client.front_end import QuitChoice
from numerica_client.plain.commands.parser import Topic
from numerica_client.plain.commands.play import finish_if_piped
from numerica_client.plain.context import BadLine, Context
from numerica_protocol.text import counted
from numerica_protocol.wire.commands import Leave

QUITTING = Topic("Going")
LAST_MOVES_SECONDS = 30.0
"""For how long moves on their way are waited for, so that a server that is gone cannot hold a script for ever."""


@QUITTING.command("q quit exit", "quit; in the middle of a match my seat is kept")
async def quit_(context: Context) -> None:
    if context.room_info.runs_room and context.table.has_company:
        raise BadLine(
            "Others are in this room. Type leave to leave your seat and keep the room running, "
            "or stop to stop and save it."
        )
    hosts_alone = context.room_info.runs_room and not context.is_solo
    context.quit_choice = "keep_seat" if hosts_alone or _is_mid_match(context) else "leave"


@QUITTING.command(
    "leave", "give up my seat; my scores stay", applies=lambda context: not context.is_solo, offers="leave"
)
async def leave(context: Context) -> None:
    # Alone there is nobody to make room for, and leaving would close the room on an unfinished game.
    async def go() -> None:
        context.quit_choice = "keep_seat" if context.is_solo and _is_mid_match(context) else "leave"

    asked = None if context.is_solo else context.question_for(Leave())
    await (context.confirm(asked, go) if asked else go())


@QUITTING.command(
    "stop",
    "stop the room for everybody, and save it",
    applies=lambda context: context.room_info.runs_room and not context.is_solo,
)
async def stop(context: Context) -> None:
    if not context.room_info.runs_room:
        raise BadLine("The room does not run here. Type quit or leave.")
    context.quit_choice = "keep_seat"


async def at_end_of_input(context: Context) -> QuitChoice:
    table = context.table
    finish_if_piped(context)
    if not await moves_are_stored(context):
        return "keep_seat"
    await context.wait_if_piped(lambda: not _only_the_tally_is_left(context) or not context.is_linked)
    return "keep_seat" if context.is_solo and table.in_match else "leave"


async def moves_are_stored(context: Context) -> bool:
    pending = context.table.pending
    with suppress(TimeoutError):
        async with asyncio.timeout(LAST_MOVES_SECONDS):
            await context.connection.until(
                lambda _: not pending.unacked or (context.console.interactive and not context.is_linked)
            )
    if pending.unacked:
        context.say(f"The server has not confirmed your last {counted(len(pending.unacked), 'move')}.")
    return not pending.unacked


def _only_the_tally_is_left(context: Context) -> bool:
    table = context.table
    my_part_is_done = table.board is None or table.board.finished
    return table.phase == "playing" and table.is_last_call and my_part_is_done and not table.room.paused


def _is_mid_match(context: Context) -> bool:
    return context.table.in_match and context.table.me.role != "watcher"
