"""The counters that are still to be called."""

from collections import Counter
from math import ceil

from textual.content import Content

from numerica_client.tui.drawing.text import OUTLINE, STRONG, beside, heading, line
from numerica_protocol.rules import RuleSet


def box_lines(rules: RuleSet, left: Counter[int], width: int) -> list[Content]:
    cells = [
        line(
            (f"{rules.label(number):>2} ", STRONG if left[number] else OUTLINE),
            ("●" * left[number], "$bone"),
            ("·" * (rules.copies(number) - left[number]), OUTLINE),
        )
        for number in rules.numbers
    ]
    half = ceil(len(cells) / 2)
    return [heading(f"In the box: {left.total()}", width), *beside([cells[:half], cells[half:]], width // 2)]
