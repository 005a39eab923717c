"""What a front end may use of the computer that it runs on."""

from dataclasses import dataclass, field

from numerica_client.aids.voice import Voice
from numerica_client.practice.book import PuzzleBook
from numerica_client.saved.preferences import Preferences, Remember


@dataclass(frozen=True)
class Computer:
    """By default only its files and its network. A guest by SSH, whose front end runs on the server, has less."""

    preferences: Preferences = field(default_factory=Preferences)
    """Those to begin with."""
    remember: Remember | None = None
    voice: Voice | None = None
    may_suspend: bool = False
    has_history: bool = False
    """Whether a solo game may be quit with the choice "history"."""
    may_use_files: bool = True
    """If not, saving gives a link to the result's page."""
    puzzles: PuzzleBook = field(default_factory=PuzzleBook)
    """Those of whoever has the seat. By default they last as long as this does."""

    @classmethod
    def of_ssh_guest(cls) -> "Computer":
        return cls(may_use_files=False)
