"""The app of my puzzles by themselves."""

from numerica_client.practice.practice import Practice
from numerica_client.tui.base_app import SeatlessApp
from numerica_client.tui.input.guarded_app import Clock
from numerica_client.tui.practice.screen import PuzzleScreen


class PuzzlesApp(SeatlessApp[None]):
    def __init__(self, practice: Practice, clock: Clock | None = None) -> None:
        super().__init__(clock)
        self._practice = practice

    def on_mount(self) -> None:
        self.push_screen(PuzzleScreen(self._practice, is_alone=True))
