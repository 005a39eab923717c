"""Scores and their pars, round by round."""

from textual.content import Content

from numerica_client.tui.drawing.text import HEADING, OUTLINE, QUIET, line, spread
from numerica_protocol.wire.api import ChartPoint

_AXIS, _WIDEST_STEP = 5, 5


def score_chart(points: list[ChartPoint], perfect: int, width: int, height: int) -> list[Content]:
    """The latest that fit, in `height` rows and two more for the axis."""
    points = points[-max(1, width - _AXIS) :]
    step = max(1, min(_WIDEST_STEP, (width - _AXIS) // len(points)))
    known = [figure for point in points for figure in (point.score, point.par) if figure is not None]
    lowest = max(0, min(*known, perfect - height + 1))

    def row_of(figure: int | None) -> int | None:
        return None if figure is None else round((perfect - figure) * (height - 1) / max(1, perfect - lowest))

    def cell(point: ChartPoint, row: int) -> Content:
        par = ("─" if row_of(point.par) == row else " ") * step
        if row_of(point.score) != row:
            return line((par, QUIET))
        return line((par[: step // 2], QUIET), ("●", HEADING), (par[step // 2 + 1 :], QUIET))

    scale = {row_of(figure): str(figure) for figure in ((perfect + lowest) // 2, lowest, perfect)}
    rows = [
        line((f"{scale.get(row, ''):>3} ", QUIET), ("│", OUTLINE), *(cell(point, row) for point in points))
        for row in range(height)
    ]
    first, last = (f"{point.ended.astimezone():%Y-%m-%d}" for point in (points[0], points[-1]))
    length = step * len(points)
    days = spread(first, last * (last != first), max(length, 2 * len(first) + 2))
    return [*rows, line(("    └" + "─" * length, OUTLINE)), line(" " * _AXIS, days).stylize(QUIET)]
