"""One player's board, and the moves that the rules allow on it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from operator import getitem
from typing import Literal, NamedTuple

from numerica_protocol.errors import Refusal
from numerica_protocol.rules import RuleSet

Column = Literal["c1", "c2", "c3", "c4"]
Stack = Literal["s1", "s2", "s3", "s4"]
Source = Literal["hand", Column]
Target = Literal[Column, Stack]

COLUMNS: tuple[Column, ...] = ("c1", "c2", "c3", "c4")
STACKS: tuple[Stack, ...] = ("s1", "s2", "s3", "s4")
COLUMN_INDEX: dict[str, int] = {name: index for index, name in enumerate(COLUMNS)}
STACK_INDEX: dict[str, int] = {name: index for index, name in enumerate(STACKS)}
SOURCES: tuple[Source, ...] = ("hand", *COLUMNS)
TARGETS: tuple[Target, ...] = (*STACKS, *COLUMNS)

_new = tuple.__new__
"""Twice as fast as a named tuple's constructor, which counts where a hall makes a board for every move."""


class Move(NamedTuple):
    source: Source
    target: Target

    @property
    def is_lift(self) -> bool:
        return self.source != "hand"


class Board(NamedTuple):
    """Immutable: a move returns a new board. Columns and stacks are indexed from 0."""

    rules: RuleSet
    columns: tuple[tuple[int, ...], ...]
    stacks: tuple[int, ...]
    """How many counters each stack holds."""
    hand: int | None = None

    @classmethod
    def empty(cls, rules: RuleSet) -> "Board":
        return cls(rules, ((),) * len(COLUMNS), (rules.starters,) * len(STACKS))

    @classmethod
    def with_tops(cls, rules: RuleSet, tops: Sequence[int]) -> "Board":
        """The stacks of a real board, known by their top numbers alone."""
        heights = []
        for stack, (sequence, top) in enumerate(zip(rules.sequences, tops, strict=True)):
            if top not in (0, *sequence)[rules.starters :]:
                raise _illegal(f"Stack {stack + 1} cannot have {top} on top in {rules.title}.")
            heights.append((0, *sequence).index(top))
        return cls.empty(rules)._replace(stacks=tuple(heights))

    @property
    def score(self) -> int:
        return sum(self.stacks)

    @property
    def calls_left(self) -> int:
        return self.rules.perfect - self.score - sum(map(len, self.columns)) - (self.hand is not None)

    @property
    def finished(self) -> bool:
        return self.hand is None and not self.calls_left and not self.lifts()

    def in_box(self) -> Counter[int]:
        """How many of each number are still to be called."""
        unstacked = Counter(number for stack in range(len(STACKS)) for number in self.to_come(stack))
        called = Counter(number for column in self.columns for number in column)
        return unstacked - called - Counter([self.hand] if self.hand else [])

    def to_come(self, stack: int) -> tuple[int, ...]:
        return self.rules.sequences[stack][self.stacks[stack] :]

    def wanted(self, stack: int) -> int | None:
        """The number that a stack takes next; None once it is complete."""
        return self.rules.wanted[stack][self.stacks[stack]]

    @property
    def tops(self) -> list[int]:
        """The top number of each stack, 0 for an empty one."""
        return [(0, *sequence)[height] for sequence, height in zip(self.rules.sequences, self.stacks, strict=True)]

    def number_at(self, source: Source) -> int | None:
        """The counter that a move from there would take."""
        if source == "hand":
            return self.hand
        column = self.columns[COLUMN_INDEX[source]]
        return column[-1] if column else None

    def stackings(self, source: Source) -> list[Move]:
        """The moves from there to a stack."""
        number = self.number_at(source)
        if number is None:
            return []
        return [Move(source, name) for name, wanted in zip(STACKS, self._wanted(), strict=True) if wanted == number]

    def choices(self, source: Source) -> list[Move]:
        """The moves from there to a stack that really differ: of equal stacks, only the first."""
        different: dict[tuple[int, ...], Move] = {}
        for move in self.stackings(source):
            different.setdefault(self.to_come(STACK_INDEX[move.target]), move)
        return list(different.values())

    def lifts(self) -> list[Move]:
        wanted, moves = self._wanted(), []
        for name, column in zip(COLUMNS, self.columns, strict=True):
            if column and column[-1] in wanted:
                moves += self.stackings(name)
        return moves

    def legal_moves(self) -> list[Move]:
        """Every legal move, those to a stack first."""
        moves = self.stackings("hand") + self.lifts()
        if self.hand is not None and self.hand not in self.rules.must_stack:
            moves += [Move("hand", column) for column in COLUMNS]
        return moves

    def holding(self, number: int | None) -> "Board":
        return _new(Board, (self.rules, self.columns, self.stacks, number))

    def play(self, move: Move) -> "Board":
        """The board after a move. Raises a Refusal that says what would be legal."""
        source, target = move
        rules, columns, stacks, hand = self
        number = hand if source == "hand" else self.number_at(source)
        if number is None:
            raise _illegal("You have no counter in hand." if source == "hand" else f"Column {source[1]} is empty.")
        stack = STACK_INDEX.get(target)
        if stack is None:
            if source != "hand":
                raise _illegal("A counter in a column can only be lifted to a stack.")
            if number in rules.must_stack:
                raise _illegal(f"A {rules.label(number)} must {'go on' if rules.starters else 'start'} a stack.")
            changed = list(columns)
            changed[COLUMN_INDEX[target]] += (number,)
            return _new(Board, (rules, tuple(changed), stacks, None))
        if self.wanted(stack) != number:
            raise _illegal(self._why_not(stack, source, number))
        heights = list(stacks)
        heights[stack] += 1
        if source == "hand":
            return _new(Board, (rules, columns, tuple(heights), None))
        changed, index = list(columns), COLUMN_INDEX[source]
        changed[index] = columns[index][:-1]
        return _new(Board, (rules, tuple(changed), tuple(heights), hand))

    def play_all(self, moves: Iterable[Move]) -> "Board":
        board = self
        for move in moves:
            board = board.play(move)
        return board

    def before(self, move: Move) -> "Board":
        """The board as it was before `move`, which must be the last one made on it."""
        columns, stacks = list(self.columns), list(self.stacks)
        if move.target in STACK_INDEX:
            stack = STACK_INDEX[move.target]
            stacks[stack] -= 1
            number = self.rules.sequences[stack][stacks[stack]]
        else:
            index = COLUMN_INDEX[move.target]
            number, columns[index] = columns[index][-1], columns[index][:-1]
        if move.is_lift:
            columns[COLUMN_INDEX[move.source]] += (number,)
        return Board(self.rules, tuple(columns), tuple(stacks), self.hand if move.is_lift else number)

    def check_finish(self) -> None:
        """Raises a Refusal unless the player may call this board finished."""
        if self.calls_left:
            raise _illegal("A board can be finished only after the last call.")
        if self.hand is not None:
            raise _illegal(f"Place your {self.rules.label(self.hand)} first.")

    def _wanted(self) -> list[int | None]:
        return list(map(getitem, self.rules.wanted, self.stacks))

    def _why_not(self, stack: int, source: Source, number: int) -> str:
        wanted = self.wanted(stack)
        reason = "is complete" if wanted is None else f"wants {self.rules.with_article(wanted)}"
        fits = " or ".join(move.target[1] for move in self.stackings(source))
        label = self.rules.label(number)
        advice = f"The {label} fits stack {fits}." if fits else f"No stack wants the {label} yet."
        return f"Stack {stack + 1} {reason}. {advice}"


def _illegal(message: str) -> Refusal:
    return Refusal("illegal_move", message)
