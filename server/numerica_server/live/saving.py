"""Answering an `export` with the file itself, for a client that does not fetch it by a ticket."""

import asyncio
import logging
from collections.abc import Callable
from typing import NamedTuple

from numerica_protocol.errors import Refusal
from numerica_server.archive.files.building import Form
from numerica_server.archive.files.service import Files
from numerica_server.archive.files.source import Source, source_of_room
from numerica_server.live.guest import Guest, error_of
from numerica_server.room.room import FileWanted, Room
from numerica_server.slices import Steps
from numerica_server.store.base import StoreError

log = logging.getLogger(__name__)


class Saving(NamedTuple):
    """It begins once all that the room had decided by then is stored, so the archive is as new as the room was."""

    guest: Guest
    wanted: FileWanted
    source: Source | None = None
    """From the room, where the archive has none or cannot be read."""


class Savings:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._tasks: set[asyncio.Task[None]] = set()

    def begin(self, saving: Saving, if_not_archived: Callable[[Saving], None]) -> None:
        task = asyncio.create_task(self._answer(saving, if_not_archived))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _answer(self, saving: Saving, if_not_archived: Callable[[Saving], None]) -> None:
        guest, wanted, source = saving
        try:
            if source:
                frame = await self._files.build(source, Form(wanted.format, wanted.separator, as_frame=True))
            else:
                frame = await self._files.get(wanted, as_frame=True)
        except StoreError:
            if_not_archived(saving)
        except Refusal as refusal:
            if refusal.code == "not_found":
                if_not_archived(saving)
            else:
                refuse(saving, refusal)
        except Exception:
            log.exception("a file could not be built")
            refuse(saving, Refusal("unavailable", "Something went wrong in building that file."))
        else:
            guest.socket.send(frame.data)


def from_room(room: Room, saving: Saving, hold: Callable[[Saving], None]) -> Steps:
    state = room.state
    if state.result_id == saving.wanted.result and state.tallied:
        source = yield from source_of_room(state, room.results.tally(), saving.wanted.seats)
        hold(saving._replace(source=source))
    else:
        refuse(saving, Refusal("wrong_phase", "A rematch began before that match could be saved."))


def refuse(saving: Saving, refusal: Refusal) -> None:
    saving.guest.say(error_of(refusal, "export", None))
