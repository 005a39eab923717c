from typing import get_args, get_type_hints

import pytest

from numerica_client.cli.commands import host as play
from numerica_client.cli.exits import Exit, Failure
from numerica_client.cli.new_room import read_settings
from numerica_protocol.deals import numbered_deal
from numerica_protocol.rules import CALCULATION
from numerica_protocol.wire.settings import Calling, Partners, Settings
from numerica_protocol.wire.study import Level


def test_flags_become_settings_and_the_rest_keep_their_defaults():
    settings = read_settings("calculation", "EACH", None, clock=20.0, wait=None, deal=0, daily=False)
    assert settings.model_dump() == Settings(game="calculation", rounds="each", clock=20, deal=0).model_dump()


@pytest.mark.parametrize(
    ("rounds", "flags", "words"),
    [
        ("0", {}, "--rounds takes 1 to 100, or `each`"),
        ("some", {}, "--rounds takes"),
        pytest.param("9" * 5000, {}, "--rounds takes", id="huge"),
        ("1", {"clock": 0.5}, "--clock takes 1 to 600 seconds"),
        ("1", {"clock": float("nan")}, "--clock takes"),
        ("1", {"beat": 11.0}, "--beat takes 0 to 10 seconds"),
        ("1", {"wait": 0.0}, "--wait takes 1 to 3600 seconds"),
        ("1", {"deal": -1}, "--deal takes 0 to 999999999"),
        ("1", {"deal": 0, "daily": True}, "--deal and --daily each decide the order"),
        ("1", {"calling": "box", "daily": True}, "--daily and --calling box each decide the order"),
    ],
)
def test_a_wrong_flag_is_named_with_what_it_takes(rounds, flags, words):
    with pytest.raises(Failure, match=words) as failure:
        read_settings("numerica", rounds, None, **flags)
    assert failure.value.status == Exit.USAGE


def test_a_deal_file_is_read_by_the_rules_of_the_game(tmp_path):
    order, path = numbered_deal(CALCULATION, 3), tmp_path / "deal.txt"
    path.write_text(", ".join(map(CALCULATION.label, order)), encoding="utf-16")
    assert read_settings("calculation", "1", path).order == order
    with pytest.raises(Failure, match=r"deal\.txt: That order has three 1s"):
        read_settings("numerica", "1", path)
    with pytest.raises(Failure, match=r"Cannot read .*none\.txt: No such file"):
        read_settings("numerica", "1", tmp_path / "none.txt")


@pytest.mark.parametrize(("flag", "wire"), [("calling", Calling), ("partners", Partners), ("level", Level)])
def test_the_choices_spelled_out_for_a_quick_start_are_those_of_the_wire(flag, wire):
    assert get_args(get_type_hints(play.host)[flag]) == get_args(wire)
