"""What a host chooses about a room."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from numerica_protocol.deals import LAST_DEAL
from numerica_protocol.game_file import LARGEST_NUMBER, STACK_COUNT
from numerica_protocol.rules import DEFAULT_GAME
from numerica_protocol.wire.parts import Game, Model, Number

Calling = Literal["auto", "leader", "box"]
Partners = Literal["off", "host", "players"]
Dealing = Literal["shuffled", "numbered", "daily", "given", "box"]
"""Where a round's order came from. Somebody could have known a numbered, daily or given order beforehand."""

MOST_ROUNDS = 100


class PublicSettings(Model):
    game: Game = DEFAULT_GAME
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] | Literal["each"] = 1
    """"each" is one round for each person who plays, counted at the start."""
    calling: Calling = "auto"
    clock: Annotated[float, Field(ge=1, le=600)] | None = None
    """Seconds for a call."""
    beat: Annotated[float, Field(ge=0, le=10)] = 0.7
    """Seconds between the last placing and an automatic call."""
    wait: Annotated[float, Field(ge=1, le=3600)] = 60
    """Seconds for which a disconnected player is waited for."""
    partners: Partners = "off"
    """Who picks the teams."""
    chat: bool = True
    hints: bool = False
    deal: Annotated[int, Field(ge=0, le=LAST_DEAL)] | None = None
    """Play this numbered deal, and the following ones in later rounds."""
    daily: bool = False
    count_absent: bool = False
    """Whether a round counts for a person even if more than half of their counters were placed for them."""
    keep_host: bool = False
    """Whether the host stays the host however long they are away."""


class Settings(PublicSettings):
    model_config = ConfigDict(strict=True, extra="forbid")

    order: Annotated[list[Number], Field(max_length=2 * STACK_COUNT * LARGEST_NUMBER)] | None = None
    """Call these numbers in every round. It is never sent back before a tally."""
