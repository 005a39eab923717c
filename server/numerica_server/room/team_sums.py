"""Adding up and ranking teams, in steps, since a hall has thousands."""

from collections import defaultdict
from collections.abc import Generator, Iterable
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from numerica_protocol.ranking import ranked
from numerica_protocol.teams import TeamResult, TeamResults
from numerica_server.slices import slices


class TeamBoard(NamedTuple):
    """What one board earned for a team in one round."""

    seat: int
    team: int
    points: int


def sum_teams(
    rounds: Iterable[Iterable[TeamBoard]], earlier: TeamResults | None = None
) -> Generator[None, None, TeamResults]:
    """The rounds are added to the `earlier` results, which stay as they are."""
    teams: defaultdict[int, TeamResult] = defaultdict(TeamResult)
    sizes = set()
    for some in slices(earlier.teams.items() if earlier else ()):
        for team, old in some:
            teams[team] = TeamResult(0, old.members, old.total, old.mean)
            sizes.add(len(old.members))
        yield
    for boards in rounds:
        for sides in slices((yield from _by_team(boards)).items()):
            for team, side in sides:
                _add(teams[team], side)
                sizes.add(len(side))
            yield
    return TeamResults(_best_first(teams), len(sizes) > 1 or bool(earlier and earlier.uneven))


def _by_team(boards: Iterable[TeamBoard]) -> Generator[None, None, dict[int, list[TeamBoard]]]:
    sides = defaultdict(list)
    for some in slices(boards):
        for board in some:
            sides[board.team].append(board)
        yield
    return sides


def _add(result: TeamResult, side: list[TeamBoard]) -> None:
    result.members, score = sorted(board.seat for board in side), sum(board.points for board in side)
    result.total += score
    result.mean = _plus(result.mean.numerator, result.mean.denominator, score, len(side))


@lru_cache(maxsize=4096)
def _plus(numerator: int, denominator: int, score: int, size: int) -> Fraction:
    return Fraction(numerator, denominator) + Fraction(score, size)


def _best_first(teams: dict[int, TeamResult]) -> dict[int, TeamResult]:
    # Whole numbers sort many times faster than fractions, which tells in a hall.
    scale = lcm(*{result.mean.denominator for result in teams.values()})
    scaled = {team: result.mean.numerator * scale // result.mean.denominator for team, result in teams.items()}
    best_first = {}
    for rank, team in ranked(sorted(teams), scaled.__getitem__):
        best_first[team] = teams[team]
        teams[team].rank = rank
    return best_first
