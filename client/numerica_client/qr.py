"""An invite as a QR code made of text."""

from itertools import zip_longest
from urllib.parse import urlsplit

import segno

MARGIN = 2
_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def qr_lines(url: str) -> list[str]:
    """Rows of equal width, two modules high, margin included. Ink is the dark modules: show it black on white."""
    rows = list(segno.make_qr(_compact(url), error="L").matrix_iter(border=MARGIN))
    return [
        "".join(_BLOCKS[pair] for pair in zip_longest(upper, lower, fillvalue=0))
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=())
    ]


def _compact(url: str) -> str:
    # Capitals pack tighter, which keeps any IPv4 invite to 15 rows. Only the scheme and the host may change case.
    parts = urlsplit(url)
    rest = parts.path + parts.query + parts.fragment
    return url.upper() if url.isascii() and rest == rest.upper() else url
