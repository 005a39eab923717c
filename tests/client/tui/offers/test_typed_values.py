import pytest

from numerica_client.tui.offers.typed_values import read_tops
from numerica_protocol.errors import NumericaError
from tests.support.games import JUNIOR, NUMERICA


@pytest.mark.parametrize(
    ("rules", "text", "fault"),
    [
        (NUMERICA, "1 2 3", "four numbers are needed"),
        (NUMERICA, "1 2 3 14", "no counter 14. Type 1 to 13, A, T, J, Q or K."),
        (JUNIOR, "1 2 3 8", "no counter 8. Type 1 to 7."),
    ],
)
def test_wrong_top_numbers_are_refused_by_name(rules, text, fault):
    with pytest.raises(NumericaError, match=fault):
        read_tops(rules, text)
