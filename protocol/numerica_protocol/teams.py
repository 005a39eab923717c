"""Team results, as the tally and the CSV both show them."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple


@dataclass(slots=True)
class TeamResult:
    rank: int = 0
    members: list[int] = field(default_factory=list)
    """The seats that played for it in its latest round."""
    total: int = 0
    mean: Fraction = Fraction()
    """The sum of its rounds' means. It is exact, so that a tie is a tie."""


class TeamResults(NamedTuple):
    teams: dict[int, TeamResult]
    """Best first."""
    uneven: bool
