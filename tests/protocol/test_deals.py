import pytest

from numerica_protocol.codes import ALPHABET, is_code, read_code
from numerica_protocol.deals import commitment, daily_deal, numbered_deal, set_fault
from tests.support.games import CALCULATION, NUMERICA

# People share deal numbers. If one of these fails, mend the code and never the order.
PINNED = [
    (
        numbered_deal(NUMERICA, 1),
        "10 8 11 3 13 12 5 4 4 6 11 12 6 8 6 2 3 4 1 1 3 12 8 7 9 7 "
        "9 6 11 2 9 12 10 2 9 13 11 8 2 10 1 5 5 7 13 7 13 1 3 4 5 10",
    ),
    (
        numbered_deal(NUMERICA, 999_999_999),
        "5 5 4 9 9 4 2 11 12 12 3 7 2 9 3 8 11 8 7 6 12 11 6 10 6 13 "
        "5 10 1 9 4 7 2 8 1 11 13 3 5 7 13 13 8 12 1 3 10 4 6 1 10 2",
    ),
    (
        numbered_deal(CALCULATION, 1),
        "10 6 4 13 9 4 8 11 12 6 3 13 3 9 11 1 9 1 10 5 11 2 7 11 13 1 "
        "2 3 6 12 8 7 4 2 7 8 8 13 5 12 7 10 12 5 9 10 5 6",
    ),
    (
        daily_deal(NUMERICA, "2030-01-31"),
        "12 12 12 6 7 4 10 9 10 12 4 2 7 1 2 6 9 13 3 7 10 6 2 11 8 5 "
        "9 11 1 4 1 5 8 13 5 5 3 4 11 13 9 3 13 3 7 1 11 8 8 2 10 6",
    ),
]


@pytest.mark.parametrize(("order", "pinned"), PINNED)
def test_deals_never_change(order, pinned):
    assert " ".join(map(str, order)) == pinned


def test_a_commitment_is_the_hash_of_the_salt_and_the_order():
    # printf 'salt:7,12,1' | sha256sum
    assert commitment("salt", [7, 12, 1]) == "10760fe3a4593ab63b67b2aa90a02fbf47a0c5ed143a780023f4432aa5607ee5"


def test_a_wrong_set_says_what_is_off():
    order = NUMERICA.box
    assert set_fault(NUMERICA, order) is None
    order[order.index(9)] = 7
    assert "five 7s and three 9s" in set_fault(NUMERICA, order)
    assert "less the four that start the stacks" in set_fault(CALCULATION, NUMERICA.box)


def test_room_codes_are_read_in_any_case_and_have_no_look_alikes():
    assert is_code(read_code(" kwt br "))
    assert not set(ALPHABET) & set("0O1IL5UVAEY")
