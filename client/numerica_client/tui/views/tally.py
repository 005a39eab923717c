"""After a round: the scores, and all that can be done with them."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll

from numerica_client.tui.keys import Key
from numerica_client.tui.menus import questions
from numerica_client.tui.menus.saving import open_save_menu
from numerica_client.tui.panels.talk import talk
from numerica_client.tui.screens.boards import open_boards
from numerica_client.tui.screens.review import ReviewScreen
from numerica_client.tui.screens.solution import SolutionScreen
from numerica_client.tui.views.tally_panels import medal, scores, verdict
from numerica_client.tui.views.view import View


class TallyView(View):
    def compose(self) -> ComposeResult:
        with Vertical(id="tally"):
            yield Horizontal(self.panel(medal), self.panel(verdict), id="podium")
            yield VerticalScroll(self.panel(scores), can_focus=False)
        yield Vertical(self.panel(talk), id="people-side")

    def guidance(self) -> str:
        sequel = "a rematch" if self.table.phase == "over" else f"round {self.table.room.round + 1}"
        if self.table.is_host:
            return f"Press Enter for {sequel}."
        return f"{self.table.room.host.name} can start {sequel}."

    def keys(self) -> Iterable[Key]:
        visit, row = self.visit, self.table.my_row
        if self.table.is_host:
            yield Key(
                "enter", "Rematch" if self.table.phase == "over" else "Next round", lambda: questions.play_on(visit)
            )
        yield Key("v", "Boards", lambda: open_boards(visit))
        # None of these is a key of play, since the last lifts may still be being typed when the tally comes.
        if row and row.board:
            yield Key("y", "Review", lambda: self.app.push_screen(ReviewScreen(visit)))
        yield Key("c", "52 possible?", lambda: self.app.push_screen(SolutionScreen(visit)))
        yield Key("k", "Save", lambda: open_save_menu(visit))
        yield Key("down pagedown", "", lambda: self.query_one(VerticalScroll).scroll_page_down(animate=False))
        yield Key("up pageup", "", lambda: self.query_one(VerticalScroll).scroll_page_up(animate=False))
