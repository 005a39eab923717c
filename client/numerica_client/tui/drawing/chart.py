"""A chance, call by call, as bars."""

from textual.content import Content

from numerica_client.tui.drawing.text import OUTLINE, QUIET, TROUBLE, line

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AXIS = 6


def chart(chances: list[float], marked: set[int], width: int, height: int, crossed: int | None = None) -> list[Content]:
    """`marked` are calls to point at, counted from 1, and `crossed` is one to mark with a cross."""
    step = max(1, (width - _AXIS) // max(1, len(chances)))
    scale = {0: "100%", height // 2: "50%"}
    lines = []
    for row in range(height):
        bars = [
            (_bar(chance * height - (height - 1 - row)) * step, "$error" if call in marked else "$bone")
            for call, chance in enumerate(chances, 1)
        ]
        lines.append(line((f"{scale.get(row, ''):>4} ", QUIET), ("│", OUTLINE), *bars))
    calls = range(1, len(chances) + 1)
    marks = dict.fromkeys(marked, "▲") | ({crossed: "×"} if crossed else {})
    foot = [(marks[call].ljust(step, "─"), TROUBLE) if call in marks else ("─" * step, OUTLINE) for call in calls]
    ticks = " " * (9 * step) + "".join(f"{call:<{10 * step}}" for call in calls[9::10])
    return [*lines, line(("  0% ", QUIET), ("└", OUTLINE), *foot), line((f"call  1{ticks[1:]}".rstrip(), QUIET))]


def _bar(filled: float) -> str:
    return _EIGHTHS[round(8 * min(1.0, max(0.0, filled)))]
