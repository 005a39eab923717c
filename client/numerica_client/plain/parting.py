"""The ways of going: by a command, or because the input has ended."""

import asyncio
from contextlib import suppress

from numerica_client import confirmations
from numerica_client.occasion import Parting
from numerica_client.plain.playing import finish_if_piped
from numerica_client.plain.sitting import Mistake, Sitting
from numerica_client.plain.verbs import Topic
from numerica_protocol.text import counted

PARTING = Topic("Going")
LAST_MOVES_SECONDS = 30.0
"""For how long moves on their way are waited for, so that a server that is gone cannot hold a script for ever."""


@PARTING.verb("q quit exit", "quit; in the middle of a match my seat is kept")
async def quit_(sitting: Sitting) -> None:
    if sitting.occasion.runs_room and sitting.table.has_company:
        raise Mistake(
            "Others are in this room. Type leave to leave your seat and keep the room running, "
            "or stop to stop and save it."
        )
    hosts_alone = sitting.occasion.runs_room and not sitting.is_solo
    sitting.parting = "keep_seat" if hosts_alone or _is_mid_match(sitting) else "leave"


@PARTING.verb("leave", "give up my seat; my scores stay", applies=lambda sitting: not sitting.is_solo)
async def leave(sitting: Sitting) -> None:
    # Alone there is nobody to make room for, and leaving would close the room on an unfinished game.
    async def go() -> None:
        sitting.parting = "keep_seat" if sitting.is_solo and _is_mid_match(sitting) else "leave"

    await (sitting.confirm(confirmations.leave(), go) if _is_mid_match(sitting) and not sitting.is_solo else go())


@PARTING.verb(
    "stop",
    "stop the room for everybody, and save it",
    applies=lambda sitting: sitting.occasion.runs_room and not sitting.is_solo,
)
async def stop(sitting: Sitting) -> None:
    if not sitting.occasion.runs_room:
        raise Mistake("The room does not run here. Type quit or leave.")
    sitting.parting = "keep_seat"


async def at_end_of_input(sitting: Sitting) -> Parting:
    table = sitting.table
    finish_if_piped(sitting)
    if not await moves_are_stored(sitting):
        return "keep_seat"
    await sitting.wait_if_piped(lambda: not _only_the_tally_is_left(sitting) or not sitting.is_linked)
    return "keep_seat" if sitting.is_solo and table.in_match else "leave"


async def moves_are_stored(sitting: Sitting) -> bool:
    pending = sitting.table.pending
    with suppress(TimeoutError):
        async with asyncio.timeout(LAST_MOVES_SECONDS):
            await sitting.connection.until(
                lambda _: not pending.unacked or (sitting.console.interactive and not sitting.is_linked)
            )
    if pending.unacked:
        sitting.say(f"The server has not confirmed your last {counted(len(pending.unacked), 'move')}.")
    return not pending.unacked


def _only_the_tally_is_left(sitting: Sitting) -> bool:
    table = sitting.table
    my_part_is_done = table.board is None or table.board.finished
    return table.phase == "playing" and table.is_last_call and my_part_is_done and not table.room.paused


def _is_mid_match(sitting: Sitting) -> bool:
    return sitting.table.in_match and sitting.table.me.role != "watcher"
