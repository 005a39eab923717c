"""Pieces that several messages share."""

from datetime import datetime
from functools import cache, cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, model_validator

from numerica_protocol.board import Board
from numerica_protocol.game_file import GAME_NAME, LARGEST_NUMBER, check_limits
from numerica_protocol.rules import RULE_SETS, RuleSet
from numerica_protocol.text import printable

PROTOCOL = 1
TABLE_SIZE = 50
"""A room with more seats than this is a hall, where lists are cut short and news is summed up."""

Role = Literal["player", "caller", "watcher"]
FileFormat = Literal["record", "csv"]
Separator = Literal[",", ";"]
TicketText = Annotated[str, Field(pattern=r"^[0-9a-f]{32}(\.[0-9]{1,12}){3}\.[0-9a-f]{32}$")]
"""For a few minutes, whoever has it may fetch the rows of a match that one seat may save."""
Game = Annotated[str, Field(pattern=GAME_NAME)]
"""The name of a game, which need not be installed here."""
Number = Annotated[int, Field(ge=1, le=LARGEST_NUMBER)]
ResultId = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
"""Of a match in the archive. It cannot be guessed, and whoever has it may read that result."""
Serial = Annotated[int, Field(ge=0, lt=2**53)]
"""Seats, calls and ids. The bound keeps them exact in JavaScript."""
Text = Annotated[str, AfterValidator(printable)]
"""Cleaned at both ends, so that not even a rogue server can write to a terminal."""
Time = Annotated[datetime, AwareDatetime]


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
    stacks: Annotated[tuple[Annotated[int, Field(ge=0, le=LARGEST_NUMBER)], ...], Field(min_length=4, max_length=4)]
    """How many counters each stack holds."""
    hand: Number | None

    @classmethod
    def of(cls, board: Board) -> "BoardView":
        return cls(columns=board.columns, stacks=board.stacks, hand=board.hand)

    def under(self, rules: RuleSet) -> Board:
        return Board(rules, self.columns, self.stacks, self.hand)


class RulesView(Model):
    """All that a client needs to show a game and check its moves, even one that it has never heard of."""

    game: Game
    sequences: tuple[tuple[Number, ...], ...]
    starters: int
    must_stack: tuple[Number, ...]
    letters: bool
    title: Text = ""
    """Left out by a server of the first release, as is `text`."""
    text: tuple[Text, ...] = ()
    """The rules in players' words, a few sentences an item."""

    @staticmethod
    @cache
    def of(rules: RuleSet) -> "RulesView":
        return RulesView.model_validate(rules, from_attributes=True)

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        check_limits(self.game, self.sequences, self.starters, self.must_stack)
        return self

    @cached_property
    def rule_set(self) -> RuleSet:
        """The installed game if it is played the same way, since that has its words even if this view has none."""
        play = self.sequences, self.starters, self.must_stack, self.letters
        known = RULE_SETS.get(self.game)
        if known and play == (known.sequences, known.starters, known.must_stack, known.letters):
            return known
        return RuleSet(self.game, *play, title=self.title or self.game.capitalize(), text=self.text).shared()
