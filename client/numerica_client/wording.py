"""Sentences that the full-screen app and line mode both say."""

from collections.abc import Sequence
from dataclasses import replace

from numerica_client.connection.invite import Invite
from numerica_client.table.table import Fairness, Table
from numerica_client.table.teams import partners, team_standings, without_a_team
from numerica_protocol.board import STACK_INDEX, Board, Move
from numerica_protocol.rules import RuleSet
from numerica_protocol.text import counted, listed
from numerica_protocol.wire.messages import Tally
from numerica_protocol.wire.rows import ScoreRow, SeatRow, TeamRow

NAMED_WINNERS = 4
UNCOUNTED = "A round does not count for somebody who had more than half of its counters placed for them."
FAIRNESS: dict[Fairness, str] = {
    "checked": "Checked: the calls were the order sealed before the round.",
    "broken": "WARNING: the calls were not the order sealed before the round.",
    "box": "Drawn from a real box, so there is no sealed order to check.",
    "unseen": "The order was sealed before you came, so it was not checked here.",
}


def invite_reach(invite: str) -> str:
    """A warning if people elsewhere cannot use the invite; otherwise empty."""
    where = Invite.read(invite)
    if where.same_room(replace(where, host="localhost")):
        return "This invite works only on this computer."
    return "This invite works only on this network, such as the same Wi-Fi." * where.is_nearby


def ssh_line(invite: Invite, port: int) -> str:
    """What a guest types to come through the SSH door."""
    return f"ssh{f' -p {port}' * (port != 22)} {invite.code}@{invite.host}"


def move_in_words(board: Board, move: Move) -> str:
    """Of a move that is about to be made on this board: "7 to column 3", "2 from column 1 to stack 4"."""
    number = board.number_at(move.source)
    origin = f" from column {move.source[1]}" if move.is_lift else ""
    place = "stack" if move.target in STACK_INDEX else "column"
    return f"{board.rules.label(number or 0)}{origin} to {place} {move.target[1]}"


def moves_in_words(board: Board, moves: list[Move]) -> str:
    words = []
    for move in moves:
        words.append(move_in_words(board, move))
        board = board.play(move)
    return ", then ".join(words)


def score_sum(row: ScoreRow, rules: RuleSet) -> str:
    """ "13 + 13 + 9 + 4 = 39": the counters on each stack, which in Numerica are its top number."""
    if row.tops is None:
        return "–"
    return f"{' + '.join(map(str, Board.with_tops(rules, row.tops).stacks))} = {row.score}"


def entry_sum(rules: RuleSet, name: str, tops: Sequence[int]) -> str:
    """Raises a Refusal if a stack cannot have that top number."""
    board = Board.with_tops(rules, tops)
    return f"{name} scores {' + '.join(map(str, board.stacks))} = {board.score}."


def headline(tally: Tally) -> str:
    """Who has won the match, or else who leads it."""
    first = [f"Team {team.team}" for team in tally.teams if team.rank == 1]
    first = first or [row.name for row in tally.scores if row.rank == 1]
    if not first:
        return "Nobody has a score"
    if tally.players == 1:
        row = tally.scores[0]
        return f"{row.name} scores {row.total}" + f" in {tally.round} rounds" * (tally.round > 1)
    winners = max(tally.winners, len(first))
    if winners == 1:
        return f"{first[0]} {'wins' if tally.final else 'leads'}"
    who = listed(first) if winners <= NAMED_WINNERS else counted(winners, "team" if tally.teams else "player")
    return f"{who} share {'first place' if tally.final else 'the lead'}"


def is_uneven(tally: Tally) -> bool:
    """A server that does not say so shows it by its teams' sizes."""
    return tally.uneven or len({team.size for team in tally.teams}) > 1


def team_figure(tally: Tally, team: TeamRow) -> str:
    """What the team ranks by."""
    return f"{round(team.mean, 2):g} each" if is_uneven(tally) else str(team.total)


def round_scores(row: ScoreRow, missed: str = "–") -> list[str]:
    return [missed if points is None else str(points) for points in row.rounds]


def row_marks(tally: Tally, row: ScoreRow) -> list[str]:
    earlier = [str(number) for number in row.uncounted if number != tally.round]
    marks = {
        "not counted": tally.round in row.uncounted,
        "bot": row.kind == "bot",
        "entered": row.entered,
        f"{row.placed_for} placed for them": row.placed_for,
        counted(row.hints, "hint"): row.hints,
        f"round{'s' * (len(earlier) > 1)} {listed(earlier)} not counted": earlier,
        "left": row.left,
    }
    return [mark for mark, applies in marks.items() if applies]


def round_marks(tally: Tally) -> list[str]:
    known = {"numbered": f"deal {tally.deal}", "daily": f"daily deal of {tally.day}", "given": "order from a file"}
    marks = [f"{known[tally.dealing]}, which could be known beforehand"] if tally.dealing in known else []
    others = {
        "assisted: a call was undone": tally.assisted,
        "ended early": tally.ended_early,
        f"{len(tally.struck)} struck from the result": tally.struck,
    }
    return marks + [mark for mark, applies in others.items() if applies]


def still_thinking(table: Table, most: int = 4) -> str:
    """The others that the call waits for: "Bo, Cy and 12 more". Empty if there are none."""
    if table.progress is None:
        return ""
    others = [player.name for player in table.progress.thinking if player.seat != table.me.seat]
    unnamed = table.progress.waiting - len(table.progress.thinking) + len(others[most:])
    return listed(others[:most] + [f"{unnamed:,} more"] * (unnamed > 0))


def ordinal(rank: int) -> str:
    ending = "th" if rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank:,}{ending}"


def percent(chance: float) -> str:
    """Never rounded up to a certainty."""
    return f"{min(chance, 0.99) if chance < 1 else 1:.0%}"


def team_members(team: TeamRow) -> str:
    unnamed = team.size - len(team.names)
    return listed(team.names + [f"{unnamed:,} more"] * (unnamed > 0))


def is_away(row: SeatRow) -> bool:
    """The server's own bots and real sets have no link to lose."""
    return not (row.connected or row.level or row.kind == "no_device")


def seat_marks(table: Table, row: SeatRow) -> list[str]:
    room, present = table.room, row.status == "seated"
    has_no_board = present and row.role == "player" and table.phase == "playing" and not row.playing
    marks = {
        "you": row.seat == table.me.seat,
        "host": row.seat == room.host.seat,
        "leader": room.leader and row.seat == room.leader.seat and table.phase == "playing",
        "big screen" if row.screen else row.role: row.role != "player",
        f"{row.level} bot": row.level and f"{row.level} bot" not in row.name.lower(),
        "bot": row.kind == "bot" and not row.level and not row.name.lower().endswith(" bot"),
        "no device": row.kind == "no_device",
        f"team {row.team}": row.team,
        f"{row.extra_time:g} seconds extra": row.extra_time,
        # Somebody who is away may be dealt into this round, or left out of the next.
        "plays from the next round": has_no_board and not is_away(row),
        "away": present and is_away(row),
        row.status: not present,
    }
    return [mark for mark, applies in marks.items() if applies]


def deal_name(table: Table) -> str:
    """Of the round being played or last tallied. Empty for a shuffled one, which has no name."""
    room = table.room
    if room.challenge:
        return ""
    if room.deal is not None:
        return f"Deal {room.deal}"
    if room.day:
        return f"Daily deal of {room.day}"
    return {"given": "Given order", "box": "Real box"}.get(room.dealing, "") * (table.phase == "playing")


def who_is_ahead(table: Table) -> str:
    """Empty while all who are listed are level."""
    if table.room.settings.partners != "off":
        ranks = [(team.rank, f"Team {team.team}") for team in team_standings(table)]
    else:
        ranks = [(row.rank, row.name) for row in table.standings]
    first = [name for rank, name in ranks if rank == 1]
    if len(first) == len(ranks):
        return ""
    return listed(first) if len(first) <= 2 else f"{len(first)} level"


def my_partners(table: Table) -> str:
    """ "Partner: Bo". Empty if I have none."""
    names = [row.name for row in partners(table)]
    return f"Partner{'s' * (len(names) > 1)}: {listed(names)}" if names else ""


def teams_to_pick(table: Table, most: int = 4) -> str:
    """Empty if every player has a team, or needs none."""
    names = [row.name for row in without_a_team(table)]
    who = listed(names[:most] + [f"{len(names) - most} more"] * (len(names) > most))
    return f"{who} {'has' if len(names) == 1 else 'have'} no team yet." if names else ""


def pace_in_words(pace: float | None) -> str:
    return "by hand" if pace is None else f"after {pace:g} second{'s' * (pace != 1)}"


def lesson_won(board: Board) -> str:
    return f"You have won: all {board.score} counters are on the stacks."
