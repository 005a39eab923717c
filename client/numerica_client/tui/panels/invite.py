"""How others get in."""

from textual.content import Content
from textual.geometry import Size

from numerica_client.qr import qr_lines
from numerica_client.tui.drawing.ink import QUIET, STRONG, centred, heading, line
from numerica_client.tui.visit import Visit
from numerica_client.tui.widgets.panel import Lines

# Reversed, so that the code is still dark on light where there is no colour and the terminal is dark.
PAPER = "reverse #ffffff on #000000"
_LABEL = len("In a terminal  ")


def invite(visit: Visit, size: Size) -> Lines:
    if not (address := visit.room_info.invite):
        return
    yield heading("Invite", size.width)
    yield line(("In a browser   ", QUIET), (address, STRONG))
    yield line(("In a terminal  ", QUIET), (f"numerica join {address}", STRONG))
    if others := visit.room_info.other_invites:
        for place, row in enumerate(line("  ".join(others)).wrap(max(20, size.width - _LABEL))):
            yield line((f"{'' if place else 'Or else at':<{_LABEL}}{row.plain}", QUIET))


def qr_code(visit: Visit, size: Size) -> list[Content]:
    """Whole or not at all, since a part of one cannot be read."""
    rows = qr_lines(visit.room_info.invite) if visit.room_info.invite else []
    if not rows or len(rows) > size.height or len(rows[0]) > size.width:
        return []
    return [centred(piece, size.width) for piece in (*((row, PAPER) for row in rows), ("Scan to join", QUIET))]
