"""One socket, as the rooms see it."""

from typing import Protocol

from numerica_protocol.errors import Refusal
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_server.metric_counts import COUNTS


class Socket(Protocol):
    address: str

    def send(self, text: bytes) -> None:
        """Never blocks or raises: a reader that has fallen too far behind is dropped."""

    def seated(self) -> None:
        """Its hello was accepted."""

    def close(self) -> None: ...


class Seating(Protocol):
    """Whatever takes a guest's frames once it has said hello."""

    def receive(self, guest: "Guest", frame: bytes) -> None: ...

    def hang_up(self, guest: "Guest") -> None: ...


class Guest:
    __slots__ = (
        "backlog",
        "is_open",
        "knows_any_game",
        "link_code",
        "room",
        "seat",
        "socket",
        "token",
        "wants_descriptions",
    )

    def __init__(self, socket: Socket) -> None:
        self.socket = socket
        self.is_open = True
        self.room: Seating | None = None
        self.seat = 0
        self.token = ""
        """Only ever here, in memory: the room knows its hash."""
        self.knows_any_game, self.wants_descriptions = True, False
        self.link_code: str | None = None
        """For its next welcome only."""
        self.backlog: list[bytes] | None = None
        """Frames that came while the hello was being seen to."""

    def say(self, message: m.Message) -> None:
        """At once, so only for what does not depend on a room's unstored events."""
        self.socket.send(b"[%b]" % m.write_message(message))

    def dismiss(self, reason: str, message: str, retry: bool) -> None:
        self.say(m.Bye(reason=reason, message=message, retry=retry))
        self.socket.close()


def refusal_of(command: c.Command | None, refusal: Refusal, frame: bytes = b"") -> m.Error:
    command_id = id_of(command) if command else None
    return error_of(refusal, command.type if command else None, command_id or c.id_in(frame))


def error_of(refusal: Refusal, about: str | None, command_id: int | None) -> m.Error:
    COUNTS.refusals[refusal.code] += 1
    return m.Error(code=refusal.code, message=refusal.message, id=command_id, about=about)


def id_of(command: c.Command) -> int | None:
    return command.id if isinstance(command, c.BoardCommand) else None


def unavailable(cause: object) -> Refusal:
    return Refusal("unavailable", f"The server cannot save anything just now ({cause}). Nothing is lost: try again.")
