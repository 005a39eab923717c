"""The rates that a room holds its seats to."""

from numerica_protocol.errors import Refusal
from numerica_protocol.wire import commands as c
from numerica_server.limits import Limits, over_limit
from numerica_server.live.rates import Allowance

COSTS: dict[type, int] = {c.Export: 10, c.AskReview: 10}
EVERYBODY = 0


class Manners:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._allowance = Allowance(limits.message_burst, limits.message_rate)

    def charge(self, seat: int, command: c.Command, now: float) -> None:
        if self._allowance.is_spent(seat, now):
            raise too_fast(self._limits)
        # Each line goes to every seat, so the room as a whole is held to one seat's rate.
        if isinstance(command, c.Chat) and not self._allowance.take(EVERYBODY, now):
            raise over_limit(self._limits, "message_rate", "The room's chat is too busy just now")
        self._allowance.spend(seat, now, COSTS.get(type(command), 1))

    def refused(self, seat: int, now: float) -> bool:
        """Count a refusal. True if the seat has gone on regardless for a whole second burst."""
        if self._allowance.used(seat, now) > 2 * self._limits.message_burst:
            return True
        self._allowance.spend(seat, now)
        return False


def too_fast(limits: Limits) -> Refusal:
    return over_limit(limits, "message_rate", "That is too many messages a second")
