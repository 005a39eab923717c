"""Reading a record from its file, one round at a time. It checks the form alone; verify.py checks the play."""

import io
import json
from collections.abc import Callable, Iterator
from itertools import chain, pairwise
from typing import Any, BinaryIO

from pydantic import ValidationError

from numerica_protocol.files.json_stream import BadJson, Item, members
from numerica_protocol.files.record import RECORD_VERSION, Record, RecordedRound
from numerica_protocol.files.text_encoding import TextFile
from numerica_protocol.files.verify import BadRecord
from numerica_protocol.rules import RULE_SETS
from numerica_protocol.wire.commands import explain

LARGEST_RECORD = 2**28
_FORMAT = Record.model_fields["format"].default


class RecordFile:
    """It is read through once when it is opened, so a fault of form is always named before one of play."""

    def __init__(self, file: BinaryIO, on_progress: Callable[[float], None] = lambda share: None) -> None:
        """The file must be able to seek. `on_progress` hears how much of that first reading is done."""
        self._size = file.seek(0, io.SEEK_END)
        if self._size > LARGEST_RECORD:
            raise BadRecord(f"That file is too large to be a record: the limit is {LARGEST_RECORD // 2**20} MB.")
        self._file, self._text = file, TextFile(file)
        self.boards = 0
        self._replaced = 0
        """Rounds under an earlier `rounds`. As in any JSON, the last member of a name is the one that counts."""
        try:
            self.heading = self._read_heading(on_progress)
            """The record without its rounds."""
        except BadJson as fault:
            raise (_damaged(f"{fault}.") if self._names_the_format() else _foreign()) from None

    def rounds(self) -> Iterator[RecordedRound]:
        try:
            items = (value for name, value in members(self._text.pieces, "rounds") if name is Item)
            for index, item in enumerate(items, -self._replaced):
                if index >= 0:
                    yield _round(index, item)
        except BadJson:
            raise BadRecord("That file was changed while it was being read.") from None

    def whole(self) -> Record:
        return self.heading.model_copy(update={"rounds": list(self.rounds())})

    def _read_heading(self, on_progress: Callable[[float], None]) -> Record:
        fields: dict[str, Any] = {}
        rounds, first_fault = 0, None
        for name, value in members(self._text.pieces, "rounds"):
            if name == "rounds":
                self._replaced, self.boards, rounds, first_fault = self._replaced + rounds, 0, 0, None
            if name is Item:
                try:
                    self.boards += len(_round(rounds, value).boards)
                except BadRecord as fault:
                    first_fault = first_fault or fault
                rounds += 1
            elif isinstance(name, str) and name in Record.model_fields:
                fields[name] = value
            on_progress(self._file.tell() / self._size)
        _check_version(fields)
        try:
            heading = Record.model_validate_json(_json(fields), strict=True)
        except ValidationError as error:
            raise _damaged(explain(error)) from None
        if first_fault:
            raise first_fault
        _check_game(heading)
        return heading

    def _names_the_format(self) -> bool:
        return any(_FORMAT in before + after for before, after in pairwise(chain([""], self._text.pieces())))


def read_record(data: bytes) -> Record:
    return RecordFile(io.BytesIO(data)).whole()


def _round(index: int, item: object) -> RecordedRound:
    try:
        return RecordedRound.model_validate_json(_json(item), strict=True)
    except ValidationError as error:
        raise _damaged(f"rounds.{index}{'.' if error.errors()[0]['loc'] else ': '}{explain(error)}") from None


def _json(value: object) -> str:
    """Pydantic's strict rules, and its words for a fault, are other for JSON than for Python's values."""
    return json.dumps(value, default=float)


def _check_version(fields: dict[str, Any]) -> None:
    if fields.get("format") != _FORMAT:
        raise _foreign()
    version = fields.get("version")
    if type(version) is not int or version < 1:
        raise _damaged("Its version should be a whole number.")
    if version > RECORD_VERSION:
        raise BadRecord(
            f"That record has version {version}, and this Numerica reads up to {RECORD_VERSION}. Update it."
        )


def _check_game(record: Record) -> None:
    installed = RULE_SETS.get(record.game)
    if record.rules is None and installed is None:
        raise _damaged(f'game: "{record.game}" is unknown, and its rules are not given.')
    if record.rule_set.game != record.game or installed not in (None, record.rule_set):
        raise BadRecord(f'The rules in that record are not those of "{record.game}".')


def _damaged(cause: str) -> BadRecord:
    return BadRecord(f"That record is damaged. {cause}")


def _foreign() -> BadRecord:
    return BadRecord("That is not a Numerica record, which is the .json file saved from a match.")
