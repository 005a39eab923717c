"""What all of a server's rooms share."""

from dataclasses import dataclass, field

from numerica_protocol.wire.messages import SshDoor
from numerica_server.limits import Limits
from numerica_server.live.jobs import FindMembers, Workers
from numerica_server.live.journal import Journal
from numerica_server.live.running_time import Clock
from numerica_server.live.saving import Savings
from numerica_server.room.room import Chance


@dataclass
class Services:
    journal: Journal
    workers: Workers
    find_members: FindMembers
    savings: Savings
    chance: Chance
    limits: Limits
    public_url: str | None
    ssh_door: SshDoor | None = None
    clock: Clock = field(default_factory=Clock)
    bots: dict[str, int] = field(default_factory=dict)
    """How many each running room has, where it has any."""

    def count_bots(self, code: str, bots: int) -> None:
        if bots:
            self.bots[code] = bots
        else:
            self.bots.pop(code, None)

    def invite(self, code: str) -> str | None:
        return f"{self.public_url.rstrip('/')}/{code}" if self.public_url else None
