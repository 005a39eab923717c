"""Pieces that several messages share."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from numerica_protocol.board import Board
from numerica_protocol.rules import Game, RuleSet
from numerica_protocol.text import printable

PROTOCOL = 1
TABLE_SIZE = 50
"""A room with more seats than this is a hall, where lists are cut short and news is summed up."""

Role = Literal["player", "caller", "watcher"]
Number = Annotated[int, Field(ge=1, le=13)]
Serial = Annotated[int, Field(ge=0, lt=2**53)]
"""Seats, calls and ids. The bound keeps them exact in JavaScript."""
Text = Annotated[str, AfterValidator(printable)]
"""Cleaned at both ends, so that not even a rogue server can write to a terminal."""


class Model(BaseModel):
    model_config = ConfigDict(
        use_attribute_docstrings=True,
        validate_by_name=True,
        serialize_by_alias=True,
        allow_inf_nan=False,
        json_schema_serialization_defaults_required=True,
    )


class BoardView(Model):
    columns: Annotated[tuple[tuple[Number, ...], ...], Field(min_length=4, max_length=4)]
    """The last counter of a column is the one that can be lifted."""
    stacks: Annotated[tuple[Annotated[int, Field(ge=0, le=13)], ...], Field(min_length=4, max_length=4)]
    """How many counters each stack holds."""
    hand: Number | None

    @classmethod
    def of(cls, board: Board) -> "BoardView":
        return cls(columns=board.columns, stacks=board.stacks, hand=board.hand)

    def under(self, rules: RuleSet) -> Board:
        return Board(rules, self.columns, self.stacks, self.hand)


class RulesView(Model):
    """All that a client needs to check a move by itself."""

    game: Game
    sequences: tuple[tuple[Number, ...], ...]
    starters: int
    must_stack: tuple[Number, ...]
    letters: bool

    @classmethod
    def of(cls, rules: RuleSet) -> "RulesView":
        return cls.model_validate(rules, from_attributes=True)
