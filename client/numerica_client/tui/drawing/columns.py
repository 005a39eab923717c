"""One column, in the roomiest form that fits its height."""

from math import ceil

from textual.content import Content

from numerica_client.tui.drawing.counters import BRASS, BURIED, IVORY, Face, chip, disc, empty_place
from numerica_client.tui.drawing.scene import Scene
from numerica_client.tui.drawing.text import BLANK, GOOD, HEADING, OUTLINE, QUIET, fit, line
from numerica_protocol.board import COLUMNS

LIFT_KEYS = "qwer"
HEAD_ROWS = 2
PLACED_FOR_ME = "*"
_OVERLAPPING_FROM = 19
"""Rows. With fewer, most columns would outgrow the overlapping form within a few calls."""


def column(scene: Scene, index: int, width: int, height: int) -> list[Content]:
    return [_lift_tag(scene, index), _head(scene, index), *_counters(scene, index, width, height - HEAD_ROWS)]


def _lift_tag(scene: Scene, index: int) -> Content:
    if scene.pointed and scene.pointed.source == COLUMNS[index]:
        return line((f"◆ lift {LIFT_KEYS[index]}" if scene.live else "◆ lifted", GOOD))
    return line((f"▲ lift {LIFT_KEYS[index]}", HEADING)) if _can_lift(scene, index) else BLANK


def _head(scene: Scene, index: int) -> Content:
    if scene.points_at(COLUMNS[index]):
        return line((f"─◆ {index + 1} ◆─", GOOD))
    return line(("── ", OUTLINE), (str(index + 1), HEADING if scene.live else QUIET), (" ──", OUTLINE))


def _can_lift(scene: Scene, index: int) -> bool:
    return scene.live and bool(scene.board.stackings(COLUMNS[index]))


def _counters(scene: Scene, index: int, width: int, height: int) -> list[Content]:
    labels = [
        scene.board.rules.label(number) + PLACED_FOR_ME * ((index, depth) in scene.placed_for_me)
        for depth, number in enumerate(scene.board.columns[index])
    ]
    if not labels:
        return empty_place()
    faces = [BURIED[depth % 2] for depth in range(len(labels) - 1)] + [BRASS if _can_lift(scene, index) else IVORY]
    counters = list(zip(labels, faces, strict=True))
    longest = max(map(len, scene.board.columns))
    if height >= _OVERLAPPING_FROM and 2 * longest < height:
        discs = [disc(*counter, behind) for counter, behind in zip(counters, [None, *faces], strict=False)]
        return [row for buried in discs[:-1] for row in buried[:2]] + discs[-1]
    if len(counters) + 2 <= height:
        return [chip(label, face, 7) for label, face in counters[:-1]] + disc(*counters[-1], *faces[-2:-1])
    if len(counters) <= height:
        return [chip(label, face, 7) for label, face in counters]
    return _lanes(counters, width, max(1, height))


def _lanes(counters: list[tuple[str, Face]], width: int, height: int) -> list[Content]:
    """Read down, then across. If even that is not enough, the deepest counters are only counted."""
    lanes = min(ceil(len(counters) / height), max(1, width // 3))
    lane = min(5, width // lanes)
    *buried, (last, last_face) = counters
    cells = [line((f"{label:>{max(2, lane - 2)}}".ljust(lane - 1), face.style)) for label, face in buried]
    cells.append(line((f"{last:>{max(2, lane - 2)}}◄"[:lane], last_face.style)))
    if len(cells) > lanes * height and height > 1:
        hidden = len(cells) - lanes * (height - 1)
        return [line((f"+{hidden} more", QUIET)), *_lanes(counters[hidden:], width, height - 1)]
    rows = [line(*(fit(cell, lane) for cell in cells[row::height])) for row in range(height)]
    return [fit(row, lanes * lane) for row in rows]
