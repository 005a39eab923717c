"""Rate limits for each seat and for the room as a whole."""

from numerica_protocol.errors import Refusal
from numerica_protocol.wire import commands as c
from numerica_server.limits import Limits, over_limit
from numerica_server.live.services import Services
from numerica_server.live.token_bucket import TokenBucket
from numerica_server.room.room import Room

FREE = (c.Move, c.Finish, c.Draw, c.GoOn, c.Start, c.Leave, c.Ping)
"""What moves the game on never counts against a seat's rate, unless it is refused."""
COSTS: dict[type, int] = {c.Export: 10, c.AskReview: 10}
"""Any other command costs 1."""


class RateLimits:
    def __init__(self, services: Services) -> None:
        self._limits, self._bots = services.limits, services.bots
        self._buckets = TokenBucket(self._limits.message_burst, self._limits.message_rate)

    def admit(self, room: Room, seat: int, command: c.SeatCommand, now: float) -> None:
        """Raises a Refusal if the command is more than the seat, the room or the server may have."""
        if isinstance(command, FREE) and not _finishes_again(room, seat, command):
            return
        self.charge(seat, now, COSTS.get(type(command), 1))
        # A line goes to every seat and a search looks at every seat, so a whole room is held to one seat's rate.
        if isinstance(command, c.Chat):
            self._share("The room's chat is too busy just now", now)
        elif isinstance(command, c.Find) and room.state.is_hall and seat != room.state.host:
            self._share("Too many in this hall are searching just now", now)
        elif _seats_a_bot(room, command) and sum(self._bots.values()) >= self._limits.max_bots:
            raise over_limit(self._limits, "max_bots")

    def charge(self, seat: int, now: float, cost: int = 1) -> None:
        if self._buckets.is_spent(seat, now):
            raise too_fast(self._limits)
        self._buckets.spend(seat, now, cost)

    def refused(self, seat: int, now: float) -> bool:
        """Count a refusal. True if the seat has gone on regardless for a whole second burst."""
        if self._buckets.used(seat, now) > 2 * self._limits.message_burst:
            return True
        self._buckets.spend(seat, now)
        return False

    def _share(self, when_spent: str, now: float) -> None:
        if not self._buckets.take(when_spent, now):
            raise Refusal("limit", f"{when_spent}. Wait a moment.")


def _finishes_again(room: Room, seat: int, command: c.SeatCommand) -> bool:
    """It moves nothing on, and is stored all the same."""
    return isinstance(command, c.Finish) and room.state.phase == "playing" and seat not in room.state.round.waiting


def _seats_a_bot(room: Room, command: c.SeatCommand) -> bool:
    if isinstance(command, c.Restore) and (seat := room.state.seats.get(command.seat)):
        return seat.level is not None and seat.status == "removed"
    return isinstance(command, c.AddBot)


def too_fast(limits: Limits) -> Refusal:
    return over_limit(limits, "message_rate")
