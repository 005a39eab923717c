import pytest
import segno

from numerica_client.qr import MARGIN, qr_lines


def modules(lines):
    return [[int(cell in inks) for cell in line] for line in lines for inks in ("▀█", "▄█")]


@pytest.mark.parametrize(
    ("url", "encoded"),
    [
        ("http://192.168.1.20:5213/KWTBR", "HTTP://192.168.1.20:5213/KWTBR"),
        ("https://example.org/games/KWTBR", "https://example.org/games/KWTBR"),
        ("http://straße.example/KWTBR", "http://straße.example/KWTBR"),
    ],
)
def test_ink_is_the_dark_modules_and_a_path_keeps_its_case(url, encoded):
    *drawn, spare = modules(qr_lines(url))
    assert drawn == [list(row) for row in segno.make_qr(encoded, error="L").matrix_iter(border=MARGIN)]
    assert not any(spare)


def test_the_longest_ipv4_invite_fits_a_small_terminal():
    lines = qr_lines("http://192.168.100.200:65535/KWTBR")
    assert len(lines) == 15
    assert {len(line) for line in lines} == {29}
