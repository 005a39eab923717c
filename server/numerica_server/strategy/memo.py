"""What a bot keeps from one call to the next: its plan, and which of the board's stacks is which in that plan."""

from typing import NamedTuple

from numerica_protocol.board import STACK_INDEX, STACKS, Board, Move
from numerica_server.strategy.plans import END, Draft, Plan
from numerica_server.strategy.slots import SLOTS

VERSION = b"\x01"


class Memo(NamedTuple):
    order: bytes
    """For each stack of the plan, the board's."""
    plan: Plan

    def __bytes__(self) -> bytes:
        return VERSION + self.order + self.plan.heights + self.plan.assignments

    @classmethod
    def read(cls, data: bytes | None) -> "Memo | None":
        if not data or not data.startswith(VERSION):
            return None
        order, plan = data[1:5], Plan(data[5:9], data[9:])
        slots = plan.assignments.replace(END, b"")
        sound = (
            sorted(order) == [0, 1, 2, 3]
            and plan.assignments.count(END) == 4
            and plan.assignments.endswith(END)
            and len(set(slots)) == len(slots)
            and all(slot < SLOTS and not plan.is_filled(slot) for slot in slots)
        )
        return cls(order, plan) if sound else None

    def fits(self, board: Board) -> bool:
        may_be_ordered = board.rules.stacks_alike or self.order == stack_order(board)
        return may_be_ordered and self.plan.board(board.rules) == in_order(board, self.order).holding(None)


def stack_order(board: Board) -> bytes:
    """Where the stacks are alike, the net expects the tallest first."""
    if not board.rules.stacks_alike:
        return bytes(range(4))
    return bytes(sorted(range(4), key=lambda stack: -board.stacks[stack]))


def in_order(board: Board, order: bytes) -> Board:
    return board._replace(stacks=tuple(board.stacks[stack] for stack in order))


def carry_out(draft: Draft, order: bytes) -> tuple[list[Move], Memo]:
    """The draft's moves on the real board, and the memo for the next call."""
    moves: list[Move] = []
    plan = draft.carried_out(moves)
    real = {name: STACKS[order[stack]] for name, stack in STACK_INDEX.items()}
    return [Move(source, real.get(target, target)) for source, target in moves], Memo(order, plan)
