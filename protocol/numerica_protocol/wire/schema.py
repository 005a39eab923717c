"""The JSON Schema of the wire. `make schema` writes it to docs/protocol.schema.json."""

import json
from typing import Any, get_args

from pydantic import TypeAdapter

from numerica_protocol.wire.commands import COMMAND, Command
from numerica_protocol.wire.messages import Message
from numerica_protocol.wire.parts import PROTOCOL


def wire_schema() -> dict[str, Any]:
    client = COMMAND.json_schema(ref_template="#/$defs/client.{model}")
    server = TypeAdapter(Message).json_schema(mode="serialization", ref_template="#/$defs/server.{model}")
    for command in get_args(Command):
        # The models fill `type` in for Python's convenience, but a frame must have it.
        client["$defs"][command.__name__].setdefault("required", []).insert(0, "type")
    parts = {f"client.{name}": part for name, part in client["$defs"].items()}
    parts |= {f"server.{name}": part for name, part in server["$defs"].items()}
    frames = {
        "ClientFrame": {"oneOf": client["oneOf"]},
        "ServerFrame": {"type": "array", "minItems": 1, "items": {"anyOf": server["anyOf"]}},
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Numerica wire protocol {PROTOCOL}",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in frames],
        "$defs": frames | parts,
    }


if __name__ == "__main__":
    print(json.dumps(wire_schema(), indent=1))
