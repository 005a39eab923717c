"""My statistics, a game at a time."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size

from numerica_client.history import words
from numerica_client.history.past import History
from numerica_client.tui.drawing.score_chart import score_chart
from numerica_client.tui.drawing.text import QUIET, fit, heading, line, short_name
from numerica_client.tui.widgets.keys import Key
from numerica_client.tui.widgets.page import Page
from numerica_client.tui.widgets.panel import Lines, Panel
from numerica_protocol.round_kinds import OWN_PLAY
from numerica_protocol.wire import api

LOWEST_CHART, TALLEST_CHART = 5, 16
_NAME = 24


class StatsScreen(Page):
    def __init__(self, history: History) -> None:
        super().__init__()
        self._name_shown, self._stats = history.name, history.stats
        games = self._stats.games
        self._game = max(range(len(games)), key=lambda place: games[place].chart[-1].ended, default=0)

    def titles(self) -> tuple[str, str, str]:
        return "Statistics", self._stats.games[self._game].title if self._stats.games else "", self._name_shown

    def body(self) -> ComposeResult:
        yield Panel(self._lines, "stats")

    def status(self) -> Iterable[Content]:
        if self._stats.games:
            yield line(words.against_par(self._stats.games[self._game]))
        yield line(words.hosted_and_called(self._stats))

    def keys(self) -> Iterable[Key]:
        if len(self._stats.games) > 1:
            yield Key("g right", "Next game", self._next_game)
        yield from super().keys()

    def _next_game(self) -> None:
        self._game = (self._game + 1) % len(self._stats.games)

    def _lines(self, size: Size) -> Lines:
        if not self._stats.games:
            yield line("You have played no round yet.")
            return
        game = self._stats.games[self._game]
        kinds = [heading("Rounds", size.width), *_kind_lines(game)]
        room = size.height - len(kinds) - 3
        rivals = self._opponent_lines(size.width)[: max(2, room - LOWEST_CHART)]
        yield heading("Your scores (●) against par (─)", size.width)
        yield from score_chart(game.chart, game.perfect, size.width, max(2, min(TALLEST_CHART, room - len(rivals))))
        yield from kinds
        yield from rivals

    def _opponent_lines(self, width: int) -> list[Content]:
        rows = [
            line(fit(short_name(opponent.name, _NAME), _NAME), " ", words.record_against(opponent))
            for opponent in self._stats.opponents
        ]
        return [heading("Against those you play most, in all games", width), *rows] if rows else []


def _kind_lines(game: api.GameStats) -> Iterable[Content]:
    lines = {kind.kind: line(words.kind_line(game, kind)) for kind in game.kinds}
    yield lines.pop(OWN_PLAY, line(f"{OWN_PLAY}: no rounds yet"))
    if game.yardstick:
        yield line((f"  {game.yardstick}", QUIET))
    yield from lines.values()
