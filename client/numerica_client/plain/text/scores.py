"""Standings, the tally and what the expert says of a round, read aloud."""

from numerica_client.plain.text.board import call_line
from numerica_client.practice.book import PuzzleBook
from numerica_client.saved.puzzles import KeptPuzzle
from numerica_client.table.table import Table
from numerica_client.table.teams import team_standings
from numerica_client.wording import (
    FAIRNESS,
    UNCOUNTED,
    headline,
    is_uneven,
    moves_in_words,
    percent,
    round_marks,
    round_scores,
    row_marks,
    score_sum,
    team_figure,
    team_members,
    who_is_ahead,
)
from numerica_protocol.board import Board
from numerica_protocol.rules import RuleSet
from numerica_protocol.text import counted
from numerica_protocol.wire.messages import Reviewed, Solved, Tally
from numerica_protocol.wire.rows import ScoreRow, TeamRow

CHANCES_A_LINE = 13
VERDICTS = {
    "yes": "Yes, this deal could have made {perfect}. Type solve moves to hear how.",
    "no": "No: it is proved that this deal cannot make {perfect}.",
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


def race_lines(table: Table) -> list[str]:
    teams = [f"{team.rank}. Team {team.team}: {team.figure}" for team in team_standings(table)]
    ahead = who_is_ahead(table)
    return teams + [f"Ahead: {ahead}."] * bool(ahead)


def tally_lines(table: Table, tally: Tally) -> list[str]:
    of_rounds = f" of {tally.rounds}" * (tally.rounds > 1)
    lines = [f"Tally of round {tally.round}{of_rounds}{_aside(round_marks(tally))}:"]
    lines += [_score_line(table.rules, tally, row) for row in tally.scores]
    if tally.players > len(tally.scores):
        lines.append(f"And {tally.players - len(tally.scores):,} more.")
    lines += [_team_line(tally, team) for team in tally.teams]
    if any(row.uncounted for row in tally.scores):
        lines.append(UNCOUNTED)
    if tally.final and (tally.players != 1 or tally.round > 1):
        lines.append(f"{headline(tally)}.")
    return [*lines, FAIRNESS[table.fairness]]


def _score_line(rules: RuleSet, tally: Tally, row: ScoreRow) -> str:
    score = "missed this round" if row.tops is None else score_sum(row, rules)
    if tally.round > 1:
        score += f", total {row.total} from {', '.join(round_scores(row, missed='none'))}"
    perfect = row.rounds[-1] == rules.perfect
    return f"{row.rank}. {row.name}: {score}{_aside(row_marks(tally, row))}" + ". Perfect!" * perfect


def _team_line(tally: Tally, team: TeamRow) -> str:
    total = f", total {team.total}" * (tally.round > 1) + f", {team_figure(tally, team)}" * is_uneven(tally)
    return f"{team.rank}. Team {team.team}, {team_members(team)}: {team.score}{total}"


def review_lines(rules: RuleSet, review: Reviewed) -> list[str]:
    lines = [f"Review of round {review.round}. The expert scores {review.expert_score} on this deal."]
    lines.append(f"Your chance of {rules.perfect} after each call:")
    for start in range(0, len(review.chances), CHANCES_A_LINE):
        chances = review.chances[start : start + CHANCES_A_LINE]
        lines.append(f"Calls {start + 1} to {start + len(chances)}: {', '.join(map(percent, chances))}.")
    if review.placed_for:
        lines.append(f"{counted(len(review.placed_for), 'call')} placed for you cannot be among your costly moves.")
    lines.append("Your costliest moves:" if review.costliest else "The expert finds no costly move.")
    for costly in review.costliest:
        board = costly.board.under(rules)
        gain = f", and {costly.points:.1f} points more" * (costly.points > 0)
        lines.append(
            f"At call {costly.index} you played {moves_in_words(board, costly.played)} ({percent(costly.chance)}). "
            f"Better: {moves_in_words(board, costly.better)} ({percent(costly.better_chance)}{gain})."
        )
        lines += [f"Why: {costly.reason.text}"] if costly.reason else []
    return lines + [part.text for part in (review.out_of_reach, review.split) if part]


def kept_lines(book: PuzzleBook, puzzles: list[KeptPuzzle], how_to_try: str) -> list[str]:
    """What became of a review's puzzles."""
    if not puzzles:
        return []
    return [f"This review gives you {counted(len(puzzles), 'puzzle')}. {how_to_try}", *filter(None, [book.trouble])]


def solution_lines(rules: RuleSet, order: list[int], solution: Solved) -> list[str]:
    board, lines = Board.empty(rules), []
    for index, (number, moves) in enumerate(zip(order, solution.moves, strict=False), 1):
        board = board.holding(number)
        lines.append(f"{call_line(rules, index, number)}. {moves_in_words(board, moves)}.")
        board = board.play_all(moves)
    return lines
