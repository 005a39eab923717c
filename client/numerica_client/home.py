"""The home screen's choices. Each is the arguments of a `numerica` command, for its caller to carry out."""

from dataclasses import dataclass, field
from typing import NamedTuple

from numerica_client.history.past import Unfinished
from numerica_protocol.lessons.lesson_file import has_lesson
from numerica_protocol.rules import DEFAULT_GAME, RULE_SETS

MOST_UNFINISHED = 3

Arguments = tuple[str, ...]


class HomeChoice(NamedTuple):
    key: str
    label: str
    help: str
    arguments: Arguments


@dataclass
class Home:
    name: str = ""
    unfinished: list[Unfinished] = field(default_factory=list)
    game: str = DEFAULT_GAME
    note: str = ""
    """Why the last choice came to nothing."""
    last: Arguments = ()

    def next_game(self) -> None:
        games = list(RULE_SETS)
        self.game = games[(games.index(self.game) + 1) % len(games)]

    @property
    def choices(self) -> list[HomeChoice]:
        game = "--game", self.game
        going_on = enumerate(self.unfinished[:MOST_UNFINISHED], 1)
        return [
            *(HomeChoice(str(number), "Go on", each.text, each.arguments) for number, each in going_on),
            HomeChoice("h", "Host", "Open a room, and invite the others.", ("host", *game)),
            HomeChoice("i", "Join", "Play in somebody's room, or take up a challenge.", ("join",)),
            HomeChoice("s", "Solo", "Play by yourself, with hints and undo.", ("solo", *game)),
            *[HomeChoice("l", "Learn", "New here? Learn by playing, in two minutes.", ("learn", *game))]
            * has_lesson(self.game),
            HomeChoice("d", "The daily", "Today's secret deal, and your streak.", ("daily", *game)),
            HomeChoice("m", "My games", "Past matches, replays and statistics.", ("history",)),
            HomeChoice("p", "My puzzles", "Find the better place where a move cost you.", ("puzzles",)),
            HomeChoice("a", "My challenges", "The same deal, played apart.", ("challenge",)),
            HomeChoice("c", "My clubs", "A table across evenings.", ("club",)),
        ]
