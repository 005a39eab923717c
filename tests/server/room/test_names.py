import pytest

from numerica_protocol.errors import Refusal
from tests.support.room_driver import RoomDriver


@pytest.mark.parametrize(
    "name", ["\u034f", "\u0301", " \u0301\u0308", "\u3164", "\u2800", "\u17b4", "\U000e0100", "\u180b"]
)
def test_a_name_that_shows_nothing_is_refused(name):
    with pytest.raises(Refusal, match="that shows"):
        RoomDriver().join(name)


def second_name(first, second):
    driver = RoomDriver()
    driver.join(first)
    return driver.join(second).table.me.name


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Cara", "\u0421\u0430r\u0430"),
        ("Ann", "\u0391nn"),
        ("Bo", "Bo\u034f"),
        ("Bo", "BO"),
        ("BO", "B0"),
        ("Bill", "BiII"),
        ("Ali", "ALI"),
        ("Zoë", "Zoe\u0308"),
        ("Bo", "Ｂｏ"),
    ],
)
def test_a_name_that_looks_like_a_taken_one_gets_a_number(first, second):
    assert second_name(first, second) == f"{second} 2"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ian", "Lan"),
        ("Zoë", "Zoe"),
        ("李雷", "李蕾"),
        ("सीता", "सिता"),
        ("🎲", "🎉"),
        ("Маша", "Миша"),
        ("Ali", "All"),
    ],
)
def test_names_that_look_different_are_left_alone(first, second):
    assert second_name(first, second) == second
