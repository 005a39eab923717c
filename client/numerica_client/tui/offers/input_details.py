"""What this app adds to the inputs of a few actions, from what it knows of the room. No action needs it."""

from numerica_client.table.table import Table
from numerica_client.wording import round_scores
from numerica_protocol.wire.offers import Choice, Input, Offer
from numerica_protocol.wire.rows import Named


def starting_value(table: Table, offer: Offer) -> object:
    return {"add_bot": "club", "correct": table.room.round}.get(offer.action, "")


def with_details(table: Table, offer: Offer, seat: Named | None, asked: Input) -> Input:
    choices = asked.choices
    if (offer.action, asked.name) == ("set_team", "team"):
        choices = _teams(table) + choices
    elif (offer.action, asked.name) == ("correct", "round") and table.tally and seat:
        scores = next((round_scores(row) for row in table.tally.scores if row.seat == seat.seat), [])
        notes: dict[object, str] = {number: f" (score {score})" for number, score in enumerate(scores, 1)}
        choices = [each.model_copy(update={"label": each.label + notes.get(each.value, "")}) for each in choices]
    return asked.model_copy(update={"choices": choices})


def _teams(table: Table) -> list[Choice]:
    teams: dict[int, list[str]] = {}
    for row in table.seats.seats:
        if row.team is not None and row.status == "seated":
            teams.setdefault(row.team, []).append(row.name)
    choices = [Choice(value=team, label=f"Team {team}: {', '.join(teams[team])}") for team in sorted(teams)]
    # A hall does not list every team, so no number is known to be free.
    return choices + [Choice(value=max(teams, default=0) + 1, label="A new team")] * (not table.is_hall)
