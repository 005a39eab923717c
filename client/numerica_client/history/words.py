"""Sentences about past matches that the full-screen app and line mode both say."""

from datetime import datetime
from statistics import fmean

from numerica_client.connection.invite import Invite
from numerica_client.history.past import PastMatch
from numerica_client.wording import ordinal
from numerica_protocol.text import counted, listed
from numerica_protocol.wire import api
from numerica_protocol.wire.rows import TeamRow

HOME = "this computer"
NO_HISTORY = "No matches yet. `numerica solo` plays one, and `numerica host` opens a room."
COPY = "Its server cannot be reached, so this is the copy that was kept here."
OTHERS = "Other matches on this computer"


def result_link(server: Invite, result: str) -> str:
    return f"{server.server_url}/#results/{result}"


def when(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"


def where(match: PastMatch) -> str:
    return Invite.read_server(match.server).address if match.server else HOME


def my_part(heading: api.Heading) -> str:
    """ "2nd of 4 with 39", or what I did if I had no board."""
    players = counted(heading.players, "player")
    if not isinstance(heading, api.MyResult):
        part = players
    elif heading.rank is None:
        part = f"{'called' if heading.role == 'caller' else 'hosted' if heading.hosted else 'no score'}, {players}"
    elif heading.players == 1:
        part = f"scored {heading.total}"
    else:
        is_shared = heading.winners > 1 and (heading.team_rank or heading.rank) == 1
        place = "joint " * is_shared + ordinal(heading.team_rank or heading.rank)
        part = f"{f'team {place}' if heading.team_rank else f'{place} of {heading.players:,}'} with {heading.total}"
    return part + ", unfinished" * (not heading.final)


def match_title(result: api.Heading) -> str:
    rounds = counted(result.round, "round") if result.final else f"after round {result.round} of {result.rounds}"
    return f"{result.title}, {when(result.ended)}, {rounds}" + ", ended early" * result.ended_early


def result_marks(row: api.ResultRow) -> list[str]:
    uncounted = [str(number) for number in row.uncounted]
    marks = {
        f"team {row.team}": row.team,
        "bot": row.kind == "bot",
        f"round{'s' * (len(row.uncounted) > 1)} {listed(uncounted)} not counted": uncounted,
        "left": row.left,
    }
    return [mark for mark, applies in marks.items() if applies]


def team_result(result: api.Result, team: TeamRow) -> str:
    return f"{round(team.mean, 2):g} each" if result.uneven else str(team.total)


def unlisted(result: api.Result) -> str:
    """Empty if every row is there."""
    more = result.players - len(result.scores)
    return f"And {more:,} more{'' if result.sees_all else ', which the host can see'}." * (more > 0)


def kind_line(game: api.GameStats, kind: api.KindOfRounds) -> str:
    return (
        f"{kind.kind}: {counted(kind.rounds, 'round')}, mean {kind.mean:.1f}, best {kind.best}, "
        f"{game.perfect} in {kind.perfect:,} ({kind.perfect / max(1, kind.rounds):.0%})"
    )


def against_par(game: api.GameStats) -> str:
    leads = [point.score - point.par for point in game.chart if point.par is not None]
    if not leads:
        return "No par is known for these rounds yet."
    lead = round(fmean(leads), 1)
    how = f"{abs(lead):.1f} {'above' if lead > 0 else 'below'}" if lead else "level with"
    return f"On average you are {how} par, the expert's score, over {counted(len(leads), 'round')}."


def record_against(opponent: api.Opponent) -> str:
    return f"won {opponent.won}, lost {opponent.lost}, tied {opponent.tied}"


def hosted_and_called(stats: api.Stats) -> str:
    """Empty if neither."""
    parts = [f"{verb} {count:,}" for verb, count in (("hosted", stats.hosted), ("called", stats.called)) if count]
    return f"Matches {listed(parts)}." * bool(parts)
