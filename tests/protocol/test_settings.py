from pathlib import Path

import pytest

from numerica_protocol.inputs import read_value, setting_inputs, shown, spelled
from numerica_protocol.presets import PRESETS, preset_values
from numerica_protocol.settings_docs import settings_page
from numerica_protocol.wire.settings import Settings


def test_the_manual_is_current():
    assert (Path(__file__).parents[2] / "docs/settings.md").read_text("utf-8") == settings_page(), "run `make schema`"


def test_no_default_has_changed_since_stored_rooms_leave_defaults_out():
    released = {"game": "numerica", "rounds": 1, "calling": "auto", "clock": None, "beat": 0.7, "wait": 60}
    released |= {"partners": "off", "chat": True, "hints": False, "deal": None, "daily": False, "order": None}
    released |= {"count_absent": False, "keep_host": False}
    assert Settings().model_dump().items() >= released.items()


@pytest.mark.parametrize("asked", setting_inputs(), ids=lambda asked: asked.name)
def test_every_value_that_is_offered_can_be_typed_and_is_valid(asked):
    bounds = [asked.range.least, asked.range.most] if asked.range else []
    for value in [choice.value for choice in asked.choices] + bounds:
        assert read_value(asked, spelled(value)) == read_value(asked, shown(asked, value)) == value
        assert getattr(Settings(**{asked.name: value}), asked.name) == value


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_leaves_nothing_of_the_one_before(name):
    for before in PRESETS:
        assert Settings(**preset_values(before) | preset_values(name)) == Settings(**PRESETS[name].changes)
