"""A new room, as the flags of `host` and `solo` ask for it."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from numerica_client.cli.exits import Exit, Failure
from numerica_client.cli.options import read_deal_file
from numerica_client.connection.connection import Connection
from numerica_protocol.deals import LAST_DEAL
from numerica_protocol.rules import rules_of
from numerica_protocol.text import listed
from numerica_protocol.wire.commands import AddBot, Create
from numerica_protocol.wire.parts import Role
from numerica_protocol.wire.settings import MOST_ROUNDS, Settings
from numerica_protocol.wire.study import Level

_TAKES = {
    "rounds": f"1 to {MOST_ROUNDS}, or `each`",
    "clock": "1 to 600 seconds",
    "beat": "0 to 10 seconds",
    "wait": "1 to 3600 seconds",
    "deal": f"0 to {LAST_DEAL}",
}


@dataclass(frozen=True)
class NewRoom:
    name: str
    role: Role
    settings: Settings
    bots: int
    level: Level

    @property
    def hello(self) -> Create:
        return Create(name=self.name, role=self.role, settings=self.settings)

    async def seat_bots(self, connection: Connection) -> None:
        """If the room will not take them all, it is given up, so that no half-made room stays behind."""
        try:
            for _ in range(self.bots):
                await connection.ask(AddBot(level=self.level))
        except Exception:
            await connection.leave()
            raise


def read_settings(game: str, rounds: str, deal_file: Path | None, **flags: object) -> Settings:
    """Each flag is named as its setting, and is None if it was not given."""
    dealing = {
        "--deal": flags.get("deal") is not None,
        "--daily": flags.get("daily"),
        "--deal-file": deal_file,
        "--calling box": flags.get("calling") == "box",
    }
    if len(chosen := [flag for flag, given in dealing.items() if given]) > 1:
        raise Failure(f"{listed(chosen)} each decide the order of the calls. Choose one.", Exit.USAGE)
    flags |= {
        "game": game,
        "rounds": int(rounds) if rounds.isdecimal() and len(rounds) < 10 else rounds.lower(),
        "order": deal_file and read_deal_file(deal_file, rules_of(game)),
    }
    try:
        return Settings.model_validate({name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        raise Failure(f"--{name} takes {_TAKES[name]}.", Exit.USAGE) from None
