"""How a server is set up."""

from dataclasses import dataclass, field
from datetime import tzinfo
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

from numerica_server.limits import Limits


@dataclass(frozen=True)
class Config:
    store: str | None = field(default=None, repr=False)
    """A store's URL, which may hold a password. None is SQLite in the data folder."""
    web_files: Path | None = None
    open_to_all: bool = True
    """If false, nobody can create a room over the wire, and only the rooms that this process opens are served."""
    public_url: str | None = None
    allowed_origins: tuple[str, ...] = ()
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    certificate: Path | None = None
    key: Path | None = None
    keep_days: float = 30
    """For how long a room with no unfinished match is kept."""
    keep_unfinished_days: float = 0
    """For how long a room is kept when nobody comes back to its match. 0 is for ever."""
    keep_results_days: float = 0
    """For how long the archive keeps a match. 0 is for ever."""
    time_zone: tzinfo | None = None
    """In which the daily's day turns. None is this computer's."""
    idle_seconds: float = 60
    """For how long a room with no socket stays in memory."""
    workers: int | None = None
    """Processes for bots, and as many each for hints and for reviews. None is one for each core, up to 8."""
    advertise: str | None = None
    """With PostgreSQL: HOST or HOST:PORT, where the other nodes reach this one."""
    lease_seconds: float = 3
    """With PostgreSQL: for how long a node that has gone silent keeps its rooms."""
    limits: Limits = field(default_factory=Limits)
