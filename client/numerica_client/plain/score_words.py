"""Standings, the tally and what the expert says of a round, read aloud."""

from numerica_client.plain.board_words import call_line
from numerica_client.table import Table
from numerica_client.wording import FAIRNESS, moves_in_words, percent, round_marks, row_marks, score_sum, team_members
from numerica_protocol.board import Board
from numerica_protocol.rules import PERFECT, RuleSet
from numerica_protocol.text import listed
from numerica_protocol.wire.messages import Reviewed, Solved, Tally
from numerica_protocol.wire.rows import ScoreRow, TeamRow

CHANCES_A_LINE = 13
VERDICTS = {
    "yes": "Yes, this deal could have made 52. Type solve moves to hear how.",
    "no": "No: it is proved that this deal cannot make 52.",
    "unknown": "Unknown: the solver ran out of time.",
}


def _aside(marks: list[str]) -> str:
    return f" ({', '.join(marks)})" if marks else ""


def standings_lines(table: Table) -> list[str]:
    lines = [
        f"{row.rank}. {row.name}: {row.score}" + f", total {row.total}" * (table.room.round > 1)
        for row in table.standings
    ]
    return ["Standings as this call was made:", *lines] if lines else ["No scores yet."]


def tally_lines(table: Table, tally: Tally) -> list[str]:
    of_rounds = f" of {tally.rounds}" * (tally.rounds > 1)
    lines = [f"Tally of round {tally.round}{of_rounds}{_aside(round_marks(tally))}:"]
    lines += [_score_line(tally, row) for row in tally.scores]
    if tally.players > len(tally.scores):
        lines.append(f"And {tally.players - len(tally.scores):,} more.")
    uneven = len({team.size for team in tally.teams}) > 1
    lines += [_team_line(tally, team, uneven) for team in tally.teams]
    if tally.final and tally.players > 1:
        lines.append(_winners(tally))
    return [*lines, FAIRNESS[table.fairness]]


def _score_line(tally: Tally, row: ScoreRow) -> str:
    score = "missed this round" if row.tops is None else score_sum(tally, row)
    if tally.round > 1:
        score += f", total {row.total} from {', '.join('none' if s is None else str(s) for s in row.rounds)}"
    return f"{row.rank}. {row.name}: {score}{_aside(row_marks(tally, row))}" + ". Perfect!" * (row.score == PERFECT)


def _team_line(tally: Tally, team: TeamRow, uneven: bool) -> str:
    total = f", total {team.total}" * (tally.round > 1) + f", {team.mean:.1f} each" * uneven
    return f"{team.rank}. Team {team.team}, {team_members(team)}: {team.score}{total}"


def _winners(tally: Tally) -> str:
    teams = [f"Team {team.team}" for team in tally.teams if team.rank == 1]
    first = teams or [row.name for row in tally.scores if row.rank == 1]
    if len(first) == 1:
        return f"{first[0]} wins."
    return f"{listed(first)} share first place." if len(first) < 5 else "First place is shared."


def review_lines(rules: RuleSet, review: Reviewed) -> list[str]:
    lines = [f"Review of round {review.round}. The expert scores {review.expert_score} on this deal."]
    lines.append("Your chance of 52 after each call:")
    for start in range(0, len(review.chances), CHANCES_A_LINE):
        chances = review.chances[start : start + CHANCES_A_LINE]
        lines.append(f"Calls {start + 1} to {start + len(chances)}: {', '.join(map(percent, chances))}.")
    lines.append("Your costliest moves:" if review.costliest else "The expert finds no costly move.")
    for costly in review.costliest:
        board = costly.board.under(rules)
        lines.append(
            f"At call {costly.index} you played {moves_in_words(board, costly.played)} ({percent(costly.chance)}). "
            f"Better: {moves_in_words(board, costly.better)} ({percent(costly.better_chance)}, "
            f"and {costly.points:.1f} points more)."
        )
    return lines


def solution_lines(rules: RuleSet, order: list[int], solution: Solved) -> list[str]:
    board, lines = Board.empty(rules), []
    for index, (number, moves) in enumerate(zip(order, solution.moves, strict=False), 1):
        board = board.holding(number)
        lines.append(f"{call_line(rules, index, number)}. {moves_in_words(board, moves)}.")
        board = board.play_all(moves)
    return lines
