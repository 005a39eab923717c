"""Chat and the room's news, the latest at the foot."""

from textual.content import Content
from textual.geometry import Size

from numerica_client.tui.drawing.ink import QUIET, STRONG, heading, line
from numerica_client.tui.visit import Visit
from numerica_protocol.wire.messages import Notice, Said


def talk_line(item: Said | Notice) -> Content:
    return line((f"{item.name}: ", STRONG), item.text) if isinstance(item, Said) else line((item.text, QUIET))


def talk(visit: Visit, size: Size) -> list[Content]:
    room = size.height - 1
    if not visit.talk or room < 1:
        return []
    rows: list[Content] = []
    for item in reversed(visit.talk):
        wrapped = talk_line(item).wrap(max(2, size.width))
        if rows and len(rows) + len(wrapped) > room:
            break
        rows = wrapped + rows
    return [heading("Table talk", size.width), *rows[:room]]
