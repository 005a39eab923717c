"""A game's rules as a value, and the games that are installed. Each comes from a file in games/."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any
from weakref import WeakValueDictionary

from numerica_protocol.errors import Refusal
from numerica_protocol.game_file import LARGEST_NUMBER, read_fields, shipped_files
from numerica_protocol.text import listed

DEFAULT_GAME = "numerica"
FIRST_GAMES = ("numerica", "calculation")
"""The games of the first release, whose clients can read no other name in a message, a record or their statistics."""
LETTERS = {1: "A", 11: "J", 12: "Q", 13: "K"}


@dataclass(frozen=True, eq=False, repr=False, slots=True, weakref_slot=True)
class RuleSet:
    """Rule sets compare by identity, which keeps boards quick to hash. `shared` makes equal ones identical."""

    game: str
    sequences: tuple[tuple[int, ...], ...]
    starters: int
    """How many counters each stack begins with."""
    must_stack: tuple[int, ...]
    """Numbers that may not go in a column."""
    letters: bool
    """Whether 1, 11, 12 and 13 show as A, J, Q and K."""
    title: str = ""
    summary: str = ""
    """One line, for choosing a game."""
    text: tuple[str, ...] = ()
    """The rules in players' words."""
    yardstick: str = ""
    """What the statistics say a good result is."""
    perfect: int = field(init=False)
    calls: int = field(init=False)
    stacks_alike: bool = field(init=False)
    wanted: tuple[tuple[int | None, ...], ...] = field(init=False)
    """By stack and height, the number that it takes next. None once it is complete."""

    def __post_init__(self) -> None:
        # Stored, since they are read at every move.
        object.__setattr__(self, "perfect", sum(map(len, self.sequences)))
        object.__setattr__(self, "calls", len(self.box))
        object.__setattr__(self, "stacks_alike", len(set(self.sequences)) == 1)
        object.__setattr__(self, "wanted", tuple((*sequence, None) for sequence in self.sequences))

    @property
    def box(self) -> list[int]:
        """The counters that are called in a round, smallest first."""
        return sorted(number for sequence in self.sequences for number in sequence[self.starters :])

    @property
    def numbers(self) -> list[int]:
        """The different numbers on the counters, smallest first."""
        return sorted({number for sequence in self.sequences for number in sequence})

    def copies(self, number: int) -> int:
        """How many counters have that number, starters included."""
        return sum(number in sequence for sequence in self.sequences)

    def is_most(self, counters: int) -> bool:
        """Whether that is more than half of a round's calls."""
        return 2 * counters > self.calls

    def label(self, number: int) -> str:
        return LETTERS.get(number, str(number)) if self.letters else str(number)

    def with_article(self, number: int) -> str:
        label = self.label(number)
        return f"an {label}" if label in ("A", "8", "11") else f"a {label}"

    def typed_as(self, letters: str = "AJQK", least: int | None = None) -> str:
        """What may be typed, for an error message: "1 to 7", or "1 to 13, A, J, Q or K"."""
        numbers = self.numbers
        usable = [letter for letter in letters if _SPELLINGS[letter] in numbers and (self.letters or numbers[-1] > 10)]
        *others, last = f"{numbers[0] if least is None else least} to {numbers[-1]}", *usable
        return f"{', '.join(others)} or {last}" if others else last

    def shared(self) -> "RuleSet":
        """The one instance of these rules in this process."""
        return _SHARED.setdefault(self._values(), self)

    def _values(self) -> tuple[Any, ...]:
        return tuple(getattr(self, each.name) for each in fields(self) if each.init)

    def __repr__(self) -> str:
        return self.game.upper()

    def __reduce__(self) -> tuple[Callable[..., "RuleSet"], tuple[Any, ...]]:
        # By value, so that a worker process needs no file for the game.
        return _unpickled, self._values()


_SHARED: WeakValueDictionary[tuple[Any, ...], RuleSet] = WeakValueDictionary()
_SPELLINGS = {str(number): number for number in range(1, LARGEST_NUMBER + 1)} | {"T": 10}
_SPELLINGS |= {letter: number for number, letter in LETTERS.items()}


def _unpickled(*values: Any) -> RuleSet:
    return _SHARED.get(values) or RuleSet(*values).shared()


def read_game(game: str, data: bytes) -> RuleSet:
    """Raises BadGame if the file is not a game."""
    return RuleSet(**read_fields(game, data)).shared()


RULE_SETS = {
    game: read_game(game, data)
    for game, data in sorted(shipped_files().items(), key=lambda file: (file[0] != DEFAULT_GAME, file[0]))
}
"""The default game first, and then by name."""


def rules_of(game: str) -> RuleSet:
    if game not in RULE_SETS:
        raise Refusal("bad_message", f'There is no game "{game[:30]}". The games are {listed(list(RULE_SETS))}.')
    return RULE_SETS[game]


def read_number(text: str) -> int | None:
    """The number that somebody typed in digits or as A, T, J, Q or K; None if no game could have it."""
    return _SPELLINGS.get(text.strip().upper().lstrip("0"))
