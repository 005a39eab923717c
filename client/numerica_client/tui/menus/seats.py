"""The people in a room, and what may be done about each."""

from collections.abc import Iterable
from functools import partial

from textual.content import Content

from numerica_client.table.table import Table
from numerica_client.tui.dialogs.menu import Choice, Menu
from numerica_client.tui.dialogs.prompt import Prompt
from numerica_client.tui.drawing.ink import HEADING, QUIET, line
from numerica_client.tui.menus import questions
from numerica_client.tui.menus.entries import ask_for_tops
from numerica_client.tui.menus.figures import ask_for_figure
from numerica_client.tui.menus.results import result_choices
from numerica_client.tui.screens.boards import open_found_board
from numerica_client.tui.visit import Visit
from numerica_client.wording import seat_marks
from numerica_protocol.errors import NumericaError
from numerica_protocol.wire import commands as c
from numerica_protocol.wire.rows import FoundRow, SeatRow


def seat_line(table: Table, seat: SeatRow) -> Content:
    name = seat.name, HEADING if seat.seat == table.me.seat else ""
    return line(name, "  ", (", ".join(seat_marks(table, seat)), QUIET))


def open_seats(visit: Visit) -> None:
    def choices() -> Iterable[Choice]:
        if visit.table.is_hall:
            yield Choice(f"Find one of the {visit.table.seats.count:,}…", partial(open_find, visit))
        yield from _seat_choices(visit, _known_seats(visit.table), stays=True)

    visit.app.push_screen(Menu("People", choices))


def open_find(visit: Visit) -> None:
    async def find(name: str) -> None:
        await visit.connection.ask(c.Find(name=name))
        if not (visit.found and visit.found.seats):
            raise NumericaError("Nobody here has that in their name.")

    def show() -> None:
        if found := visit.found:
            # It does not stay open, since what was found goes out of date.
            text = f"The first {len(found.seats)} of {found.count:,}." * (found.count > len(found.seats))
            visit.app.push_screen(Menu("Found", lambda: _seat_choices(visit, found.seats, stays=False), text))

    visit.app.push_screen(Prompt("Find somebody", "A part of their name.", find, then=show))


def open_seat(visit: Visit, seat: SeatRow) -> None:
    if choices := list(_actions(visit, seat)):
        visit.app.push_screen(Menu(seat.name, lambda: choices))
    else:
        visit.say(f"Only the host can change things for {seat.name}.")


def _known_seats(table: Table) -> list[SeatRow]:
    seats = table.seats.seats
    return seats if any(seat.seat == table.me.seat for seat in seats) else [table.me, *seats]


def _seat_choices(visit: Visit, seats: Iterable[SeatRow], stays: bool) -> list[Choice]:
    return [Choice(seat_line(visit.table, seat), partial(open_seat, visit, seat), stays) for seat in seats]


def _actions(visit: Visit, seat: SeatRow) -> Iterable[Choice]:
    table = visit.table
    is_me, partners = seat.seat == table.me.seat, table.room.settings.partners
    if isinstance(seat, FoundRow) and seat.board:
        yield Choice("Look at their board", partial(open_found_board, visit, seat))
    if seat.status == "seated":
        if seat.role == "player" and partners != "off" and (table.is_host or (is_me and partners == "players")):
            yield Choice("Pick a team…", partial(_open_teams, visit, seat))
        if seat.kind == "person" and seat.connected and seat.role != "watcher" and not seat.screen:
            yield from _hand_overs(visit, seat)
        if seat.kind == "no_device" and table.can_enter and not table.is_tallied:
            yield Choice("Enter their top numbers…", partial(ask_for_tops, visit, seat))
    if table.is_host:
        yield from _host_actions(visit, seat)
    yield from result_choices(visit, seat)


def _hand_overs(visit: Visit, seat: SeatRow) -> Iterable[Choice]:
    table = visit.table
    if table.is_host and seat.seat != table.me.seat:
        yield Choice("Make them the host…", partial(questions.make_host, visit, seat))
    leader = table.room.leader
    if (table.is_host or table.is_leader) and table.phase == "playing" and not (leader and leader.seat == seat.seat):
        label = "Take the lead" if seat.seat == table.me.seat else "Hand them the lead"
        yield Choice(label, partial(visit.ask, c.HandOver(role="leader", seat=seat.seat)))


def _host_actions(visit: Visit, seat: SeatRow) -> Iterable[Choice]:
    if seat.status == "removed":
        yield Choice("Let them back in", partial(visit.ask, c.Restore(seat=seat.seat)))
    if seat.kind == "person" and not seat.connected and not seat.screen:
        yield Choice("Give their seat to somebody who has just joined…", partial(_open_heirs, visit, seat))
    if seat.status != "seated":
        return
    if seat.kind == "person" and seat.role == "player":
        yield Choice("Extra time…", partial(_ask_for_extra_time, visit, seat))
    if seat.seat != visit.table.me.seat:
        yield Choice("Remove from the room…", partial(questions.remove, visit, seat))


def _ask_for_extra_time(visit: Visit, seat: SeatRow) -> None:
    text = f"Seconds to add to {seat.name}'s clock on every call"
    ask_for_figure(visit, "Extra time", text, (0, 600), lambda seconds: c.ExtraTime(seat=seat.seat, seconds=seconds))


def _open_heirs(visit: Visit, seat: SeatRow) -> None:
    me = visit.table.me

    def choices() -> list[Choice]:
        return [
            Choice(seat_line(visit.table, heir), partial(questions.give_seat, visit, seat, heir))
            for heir in reversed(visit.table.seats.seats)
            if heir.kind == "person" and heir.connected and not (heir.playing or heir.screen or heir.seat == me.seat)
        ]

    text = f"Whoever you choose gets {seat.name}'s name, board and scores. They show here as soon as they join."
    visit.app.push_screen(Menu("Give the seat to", choices, text))


def _open_teams(visit: Visit, seat: SeatRow) -> None:
    def join(team: float | None) -> c.SetTeam:
        return c.SetTeam(seat=seat.seat, team=None if team is None else int(team))

    def choices() -> Iterable[Choice]:
        teams: dict[int, list[str]] = {}
        for other in visit.table.seats.seats:
            if other.team is not None and other.status == "seated":
                teams.setdefault(other.team, []).append(other.name)
        for team in sorted(teams):
            yield Choice(line(f"Team {team}  ", (", ".join(teams[team]), QUIET)), partial(visit.ask, join(team)))
        if not visit.table.is_hall:
            yield Choice("A new team", partial(visit.ask, join(max(teams, default=0) + 1)))
        by_number = partial(ask_for_figure, visit, "Team", "The team's number", (1, 99_999), join, whole=True)
        yield Choice("A team by its number…", by_number)
        yield Choice("No team: pair up when the round starts", partial(visit.ask, join(None)))

    visit.app.push_screen(Menu(f"A team for {seat.name}", choices))
