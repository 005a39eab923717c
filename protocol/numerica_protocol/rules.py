"""The two games, as data."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Game = Literal["numerica", "calculation"]

NUMBERS = range(1, 14)
COPIES = 4
PERFECT = len(NUMBERS) * COPIES
LETTERS = {1: "A", 11: "J", 12: "Q", 13: "K"}


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class RuleSet:
    game: Game
    sequences: tuple[tuple[int, ...], ...]
    starters: int
    """How many counters each stack begins with."""
    must_stack: tuple[int, ...]
    """Numbers that may not go in a column."""
    letters: bool
    """Whether 1, 11, 12 and 13 show as A, J, Q and K."""

    @property
    def title(self) -> str:
        return self.game.capitalize()

    @property
    def calls(self) -> int:
        return PERFECT - self.starters * len(self.sequences)

    @property
    def box(self) -> list[int]:
        """The counters that are called in a round, smallest first."""
        return sorted(number for sequence in self.sequences for number in sequence[self.starters :])

    @property
    def stacks_alike(self) -> bool:
        return len(set(self.sequences)) == 1

    def is_most(self, counters: int) -> bool:
        """Whether that is more than half of a round's calls."""
        return 2 * counters > self.calls

    def label(self, number: int) -> str:
        return LETTERS.get(number, str(number)) if self.letters else str(number)

    def with_article(self, number: int) -> str:
        label = self.label(number)
        return f"an {label}" if label in ("A", "8", "11") else f"a {label}"

    def __repr__(self) -> str:
        return self.game.upper()

    def __reduce__(self) -> tuple[Callable[[Game], "RuleSet"], tuple[Game]]:
        # Rule sets compare by identity, which must outlast a copy or a trip to a worker process.
        return rules_of, (self.game,)


def _by_steps(*steps: int) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple((step * place - 1) % 13 + 1 for place in NUMBERS) for step in steps)


NUMERICA = RuleSet("numerica", _by_steps(1, 1, 1, 1), starters=0, must_stack=(1,), letters=False)
CALCULATION = RuleSet("calculation", _by_steps(1, 2, 3, 4), starters=1, must_stack=(), letters=True)
RULE_SETS = {rules.game: rules for rules in (NUMERICA, CALCULATION)}

_SPELLINGS = {str(number): number for number in NUMBERS} | {letter: number for number, letter in LETTERS.items()}
_SPELLINGS["T"] = 10


def rules_of(game: Game) -> RuleSet:
    return RULE_SETS[game]


def read_number(text: str) -> int | None:
    """The number that somebody typed as 1 to 13 or as A, T, J, Q or K; None if it is neither."""
    return _SPELLINGS.get(text.strip().upper().lstrip("0"))
