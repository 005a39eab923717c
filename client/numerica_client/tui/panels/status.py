"""The status line: what to do now, and the latest news."""

from textual.content import Content

from numerica_client.tui.drawing.ink import HEADING, TROUBLE, line
from numerica_client.tui.visit import Visit


def status_lines(visit: Visit, guidance: Content) -> list[Content]:
    lines = [guidance.stylize_before("bold $primary")]
    lines += [line((f" ! {text} ", f"{HEADING} reverse")) for text in visit.alerts.texts]
    link = visit.connection.link.status
    if link.state != "up":
        lines.append(line((f" ! {link.message} ", f"{TROUBLE} reverse")))
    if remark := visit.remark:
        lines.append(line((f"! {remark.text}", TROUBLE) if remark.trouble else remark.text))
    return lines
