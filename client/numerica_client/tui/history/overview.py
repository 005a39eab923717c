"""My games to go on with and my past matches, as one list."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size

from numerica_client.history import words
from numerica_client.history.past import Library, OpenMatch, PastMatch, Unfinished
from numerica_client.practice.practice import Practice
from numerica_client.tui.drawing.text import BLANK, HEADING, QUIET, TROUBLE, fit, heading, line
from numerica_client.tui.history.stats import StatsScreen
from numerica_client.tui.practice.screen import PuzzleScreen
from numerica_client.tui.widgets.keys import Key
from numerica_client.tui.widgets.page import Page
from numerica_client.tui.widgets.panel import Lines, Panel, Row
from numerica_protocol.errors import NumericaError

Entry = Unfinished | PastMatch
MOST_NOTES = 2
_TITLE, _PART = 12, 27


class OverviewScreen(Page):
    def __init__(self, library: Library, show_match: Callable[[OpenMatch], None]) -> None:
        super().__init__()
        self._library, self._show_match = library, show_match
        history = library.history
        sections: dict[str, Sequence[Entry]] = {
            "Games to go on with": history.unfinished,
            "Past matches": history.matches,
            words.OTHERS: history.others,
        }
        self._list: list[Entry | str] = []
        """Headings, and the entries under each."""
        for title, entries in sections.items():
            self._list += [*[""] * bool(self._list), title, *entries] if entries else []
        self._places = [place for place, entry in enumerate(self._list) if not isinstance(entry, str)]
        self._cursor, self._top, self._height = 0, 0, 1
        self._remark = BLANK

    def titles(self) -> tuple[str, str, str]:
        return "History", "", self._library.history.name

    def body(self) -> ComposeResult:
        yield Panel(self._lines, "history")

    def status(self) -> Iterable[Content]:
        notes = self._library.history.notes
        yield from (line((note, QUIET)) for note in notes[:MOST_NOTES])
        if notes[MOST_NOTES:]:
            yield line(("`numerica history --plain` lists more that could not be read.", QUIET))
        if self._remark:
            yield self._remark

    def keys(self) -> Iterable[Key]:
        if self._places:
            is_game = isinstance(self._list[self._places[self._cursor]], Unfinished)
            yield Key("enter", "Go on with it" if is_game else "Open", partial(self._choose, self._cursor))
            yield Key("up", "Choose", partial(self._move, -1), caption="↑↓")
            far = len(self._places)
            for name, step in {
                "down": 1,
                "pageup": -self._height,
                "pagedown": self._height,
                "home": -far,
                "end": far,
            }.items():
                yield Key(name, "", partial(self._move, step))
        yield Key("s", "Statistics", lambda: self.app.push_screen(StatsScreen(self._library.history)))
        yield Key("p", "Puzzles", self._practise)
        yield Key("q x escape", "Quit", self.app.exit)

    def _practise(self) -> None:
        try:
            self.app.push_screen(PuzzleScreen(Practice.of_all(self._library.puzzles)))
        except NumericaError as error:
            self._remark = line(str(error))

    def _move(self, step: int) -> None:
        self._cursor = max(0, min(len(self._places) - 1, self._cursor + step))

    def _choose(self, cursor: int) -> None:
        self._cursor, entry = cursor, self._list[self._places[cursor]]
        if isinstance(entry, Unfinished):
            self.app.exit(entry)
        elif isinstance(entry, PastMatch):
            self._remark = line("Opening…")
            self.run_worker(self._open(entry), exclusive=True)

    async def _open(self, match: PastMatch) -> None:
        try:
            opened = await self._library.open(match)
        except NumericaError as error:
            self._remark = line((str(error), TROUBLE))
        else:
            self._remark = BLANK
            if self.is_active:
                self._show_match(opened)
        self.show()

    def _lines(self, size: Size) -> Lines:
        if not self._places:
            yield from line(words.NO_HISTORY).wrap(max(2, size.width))
            return
        self._height, pointed = max(2, size.height), self._places[self._cursor]
        self._top = max(pointed - self._height + 1, min(self._top, pointed - 1))
        for place, entry in enumerate(self._list[self._top : self._top + self._height], self._top):
            if isinstance(entry, str):
                yield heading(entry, size.width) if entry else BLANK
            else:
                row = line("► " if place == pointed else "  ", _described(entry))
                row = fit(row.stylize_before(HEADING if place == pointed else ""), size.width)
                yield Row(row, partial(self._choose, self._places.index(place)))


def _described(entry: Entry) -> Content:
    if isinstance(entry, Unfinished):
        return line(entry.text)
    match = entry.heading
    part = words.my_part(match).ljust(_PART)
    return line(f"{words.when(match.ended)}  ", fit(match.title, _TITLE), f" {part} ", (words.where(entry), QUIET))
