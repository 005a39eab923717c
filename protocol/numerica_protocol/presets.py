"""Ready choices that set several settings at once."""

from typing import Any, NamedTuple

from numerica_protocol.wire.settings import PublicSettings


class Preset(NamedTuple):
    label: str
    help: str
    changes: dict[str, Any]


PRESETS = {
    "leaflet": Preset(
        "The leaflet's game", "A leader draws, and each player leads a round.", {"calling": "leader", "rounds": "each"}
    ),
    "quick": Preset("Quick game", "One round, with ten seconds to place.", {"clock": 10, "beat": 0.3, "wait": 20}),
    "box": Preset("With a real box", "The leader draws real counters and says each number.", {"calling": "box"}),
    "classroom": Preset(
        "Classroom",
        "Half a minute to place, no chat, and nobody stands in for the teacher.",
        {"clock": 30, "wait": 20, "chat": False, "keep_host": True},
    ),
}


def preset_values(name: str) -> dict[str, Any]:
    """What any other preset sets goes back to its default, so that trying several in turn leaves nothing behind."""
    touched = {setting for preset in PRESETS.values() for setting in preset.changes}
    defaults = {setting: info.default for setting, info in PublicSettings.model_fields.items() if setting in touched}
    return defaults | PRESETS[name].changes
