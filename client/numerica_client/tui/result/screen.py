"""A match's table, a page at a time, with a search."""

from collections.abc import Iterable
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size

from numerica_client.history import words
from numerica_client.history.rows import rows_named
from numerica_client.tui.drawing.text import HEADING, QUIET, STRONG, fit, line, short_name, spread
from numerica_client.tui.widgets.keys import Key
from numerica_client.tui.widgets.page import Page
from numerica_client.tui.widgets.panel import Lines, Panel
from numerica_client.tui.widgets.prompt import Prompt
from numerica_client.wording import team_members
from numerica_protocol.text import counted
from numerica_protocol.wire import api

_RANK, _TOTAL, _ROUND, _MARKS = 9, 7, 5, 14
_NARROWEST_NAME, _WIDEST_NAME = 12, 42


class ResultScreen(Page):
    def __init__(self, result: api.Result, link: str | None) -> None:
        super().__init__()
        self.result, self._link = result, link
        self.round: int | None = None
        """The one that is pointed at."""
        self._search, self._rows = "", result.scores
        self._longest = max((line(row.name).cell_length for row in result.scores), default=0)
        self._top, self._height = 0, 1

    def titles(self) -> tuple[str, str, str]:
        return "Result", words.match_title(self.result), counted(self.result.players, "player")

    def body(self) -> ComposeResult:
        yield Panel(self._lines, "result")

    def status(self) -> Iterable[Content]:
        if self._search:
            yield line(f'{counted(len(self._rows), "row")} with "{self._search}" in the name.')
        if self._link:
            yield line((self._link, QUIET))

    def keys(self) -> Iterable[Key]:
        is_long = self._length > self._height
        yield Key("down pagedown", "Next page" * is_long, partial(self._turn, 1))
        yield Key("up pageup", "Previous" * is_long, partial(self._turn, -1))
        yield Key("home", "", partial(self._turn, -self._length))
        yield Key("end", "", partial(self._turn, self._length))
        yield Key("f slash", "Find" * (is_long or bool(self._search)), self._ask_name)
        if self._search:
            yield Key("escape", "All rows", partial(self._find, ""))
        else:
            yield from super().keys()

    @property
    def _teams(self) -> int:
        return 0 if self._search else len(self.result.teams)

    @property
    def _length(self) -> int:
        return self._teams + len(self._rows)

    def _turn(self, pages: int) -> None:
        last = max(0, self._length - 1) // self._height
        self._top = self._height * max(0, min(last, self._top // self._height + pages))

    def _ask_name(self) -> None:
        async def accept(typed: str) -> None:
            self._find(typed)

        self.app.push_screen(Prompt("Find", "A part of the name.", accept))

    def _find(self, text: str) -> None:
        self._search, self._rows, self._top = text, rows_named(self.result, text), 0

    def _lines(self, size: Size) -> Lines:
        result, height = self.result, max(1, size.height - 3)
        if height != self._height:
            self._height = height
            self.call_after_refresh(self.show)  # The keys depend on it.
        spare = size.width - _RANK - _TOTAL - _MARKS
        count = min(len(result.deals), max(1, (spare - _NARROWEST_NAME) // _ROUND))
        last = max(count, self.round or len(result.deals))
        deals = result.deals[last - count : last]
        width = max(1, min(spare - _ROUND * count, _WIDEST_NAME, max(_NARROWEST_NAME, self._longest + 1)))
        titles = [
            (
                f"{'►' * (deal.round == self.round)}R{deal.round}".rjust(_ROUND),
                HEADING if deal.round == self.round else QUIET,
            )
            for deal in deals
        ]
        yield line(" " * (_RANK + width), *titles, (f"{'Total':>{_TOTAL}}", QUIET))
        places = range(self._length)[self._top : self._top + height]
        for place in places:
            if place < self._teams:
                team = result.teams[place]
                name = f"{team.rank:>{_RANK - 1},} Team {team.team} ({team_members(team)})"
                yield spread(name, (words.team_result(result, team), STRONG), _RANK + width + _ROUND * count + _TOTAL)
            else:
                yield _row(self._rows[place - self._teams], deals, width)
        yield line((" " * _RANK + "Par".ljust(width) + "".join(_cell(deal.par) for deal in deals), QUIET))
        page = f"Page {self._top // height + 1:,} of {(self._length - 1) // height + 1:,}. " * (self._length > height)
        yield line((" " * _RANK + page + words.unlisted(result), QUIET))


def _row(row: api.ResultRow, deals: list[api.ResultRound], width: int) -> Content:
    points = dict(enumerate(row.rounds, 1))
    figures = line(
        f"{'► ' * row.me}{row.rank:,} ".rjust(_RANK),
        fit(short_name(row.name, width), width),
        *(_cell(points.get(deal.round)) for deal in deals),
        (f"{row.total:>{_TOTAL},}", STRONG),
    )
    return line(figures.stylize_before(HEADING if row.me else ""), "  ", (", ".join(words.result_marks(row)), QUIET))


def _cell(points: int | None) -> str:
    return f"{'–' if points is None else points:>{_ROUND}}"
