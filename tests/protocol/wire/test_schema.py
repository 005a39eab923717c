import json
import re
from pathlib import Path
from typing import get_args

from jsonschema import Draft202012Validator

from numerica_protocol.actions.table import ACTIONS
from numerica_protocol.errors import Code
from numerica_protocol.wire.commands import Command, read_command
from numerica_protocol.wire.messages import Ack, Message, read_frame, write_message
from numerica_protocol.wire.schema import wire_schema
from tests.support.room_driver import table_of

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = (DOCS / "protocol.md").read_text(encoding="utf-8")


def validator(frame):
    return Draft202012Validator({"$ref": f"#/$defs/{frame}", "$defs": wire_schema()["$defs"]})


def test_the_published_schema_is_current():
    assert json.loads((DOCS / "protocol.schema.json").read_text(encoding="utf-8")) == wire_schema(), "run `make schema`"


def test_what_a_room_sends_fits_the_schema():
    driver, ada = table_of(clock=1)
    driver.wait(1)
    driver.play_calls()
    ada.resume()
    latest = {message.type: json.loads(write_message(message)) for message in ada.heard}
    assert {"welcome", "round", "call", "ack", "board", "tally"} <= set(latest)
    validator("ServerFrame").validate(list(latest.values()))


def test_the_manuals_examples_fit_the_schema_and_are_read():
    examples = re.findall(r"^→ (.*)$", MANUAL, re.MULTILINE)
    assert examples
    for example in examples:
        validator("ClientFrame").validate(json.loads(example))
        read_command(example)
    assert not validator("ClientFrame").is_valid({"room": "KWTBR", "name": "Bo"})


def test_the_manual_names_every_message_action_and_error():
    types = [kind.model_fields["type"].default for kind in (*get_args(Command), *get_args(Message))]
    assert [
        name for name in (*types, *(action.name for action in ACTIONS), *get_args(Code)) if f"`{name}`" not in MANUAL
    ] == []


def test_a_client_ignores_types_and_fields_that_it_does_not_know():
    assert read_frame('[{"type":"fireworks"},{"type":"ack","id":5,"colour":"red"}]') == [Ack(id=5)]
