"""Team results. The tally and the CSV both take theirs from here."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from numerica_protocol.ranking import ranked


class TeamBoard(NamedTuple):
    """What one board earned for a team in one round."""

    seat: int
    team: int
    points: int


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


def team_results(rounds: Iterable[Iterable[TeamBoard]], earlier: TeamResults | None = None) -> TeamResults:
    """The rounds are added to the `earlier` results, which stay as they are."""
    before = earlier.teams if earlier else {}
    teams = defaultdict(
        TeamResult, {team: TeamResult(0, old.members, old.total, old.mean) for team, old in before.items()}
    )
    sizes = {len(result.members) for result in before.values()}
    for boards in rounds:
        sides = defaultdict(list)
        for board in sorted(boards):
            sides[board.team].append(board)
        for team, side in sides.items():
            result = teams[team]
            result.members, score = [board.seat for board in side], sum(board.points for board in side)
            result.total += score
            result.mean = _plus(result.mean.numerator, result.mean.denominator, score, len(side))
            sizes.add(len(side))
    best_first = {}
    # Whole numbers sort many times faster than fractions, which tells in a hall.
    scale = lcm(*{result.mean.denominator for result in teams.values()})
    scaled = {team: result.mean.numerator * scale // result.mean.denominator for team, result in teams.items()}
    for rank, team in ranked(sorted(teams), scaled.__getitem__):
        best_first[team] = teams[team]
        teams[team].rank = rank
    return TeamResults(best_first, len(sizes) > 1 or bool(earlier and earlier.uneven))


@lru_cache(maxsize=4096)
def _plus(numerator: int, denominator: int, score: int, size: int) -> Fraction:
    return Fraction(numerator, denominator) + Fraction(score, size)
