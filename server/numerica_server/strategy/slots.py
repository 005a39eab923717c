"""Slots: the places on the stacks, numbered stack * PLACES + place.

Every game has the same slots. A shorter sequence takes the last of its stack's, and those below count as filled.
"""

from functools import cache
from itertools import combinations

from numerica_protocol.board import Board
from numerica_protocol.game_file import LARGEST_NUMBER, STACK_COUNT
from numerica_protocol.rules import RuleSet

PLACES = LARGEST_NUMBER
SLOTS = STACK_COUNT * PLACES


def slot_heights(board: Board) -> list[int]:
    """How many slots of each stack are filled."""
    return [PLACES - len(board.to_come(stack)) for stack in range(STACK_COUNT)]


@cache
def slot_numbers(rules: RuleSet) -> tuple[int, ...]:
    """0 for a slot that the game does not use."""
    return tuple(number for sequence in rules.sequences for number in (0,) * (PLACES - len(sequence)) + sequence)


@cache
def number_slots(rules: RuleSet) -> dict[int, tuple[int, ...]]:
    numbers = slot_numbers(rules)
    return {number: tuple(slot for slot in range(SLOTS) if numbers[slot] == number) for number in rules.numbers}


@cache
def trade_pairs(rules: RuleSet) -> tuple[tuple[int, int], ...]:
    """Every two slots that take the same number, so that their counters could change places."""
    return tuple(pair for slots in number_slots(rules).values() for pair in combinations(slots, 2))


@cache
def equal_tails(rules: RuleSet) -> tuple[tuple[range, range], ...]:
    """The last slots of two stacks, wherever two or more of them take the same numbers."""
    numbers = slot_numbers(rules)
    tails = [
        (range(first + place, first + PLACES), range(second + place, second + PLACES))
        for first, second in combinations(range(0, SLOTS, PLACES), 2)
        for place in range(PLACES - 1)
    ]
    return tuple(
        (ours, theirs)
        for ours, theirs in tails
        if all(numbers[a] == numbers[b] for a, b in zip(ours, theirs, strict=True))
    )
