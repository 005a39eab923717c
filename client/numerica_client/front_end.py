"""What passes between the command line and a front end (the full-screen app or line mode), besides the connection."""

from dataclasses import dataclass
from typing import Literal

from numerica_client.connection.http_api import Api

QuitChoice = Literal["leave", "keep_seat", "ended"]
"""How a front end was quit. The command line acts on it.

leave       give up my seat; a room that runs in this process goes on for the others
keep_seat   come back later; a room that runs in this process is stopped and saved
ended       the seat is gone, and the link's status says why
"""


@dataclass(frozen=True)
class RoomInfo:
    invite: str | None
    """To pass on. None in solo play."""
    other_invites: tuple[str, ...] = ()
    """At this machine's other addresses."""
    runs_room: bool = False
    """Whether the room runs in this process, so that quitting concerns everybody."""
    api: Api | None = None
    """The room's server, with my key if this seat has one."""
