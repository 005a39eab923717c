"""The status line: what to do now, and the latest news."""

from textual.content import Content

from numerica_client.tui.drawing.text import HEADING, TROUBLE, line
from numerica_client.tui.room.session import Session


def status_lines(session: Session, guidance: Content) -> list[Content]:
    lines = [guidance.stylize_before("bold $primary")]
    lines += [line((f" ! {text} ", f"{HEADING} reverse")) for text in session.alerts.texts]
    link = session.connection.link.status
    if link.state != "up":
        lines.append(line((f" ! {link.message} ", f"{TROUBLE} reverse")))
    if remark := session.remark:
        lines.append(line((f"! {remark.text}", TROUBLE) if remark.trouble else remark.text))
    return lines
