import re

import pytest
from textual.geometry import Size

from numerica_client.tui.drawing.big_counter import big_counter
from numerica_client.tui.drawing.board import BoardPicture, Spot
from numerica_client.tui.drawing.chart import chart
from numerica_client.tui.drawing.columns import HEAD_ROWS, column
from numerica_client.tui.drawing.scene import Scene
from numerica_protocol.board import Move
from tests.support.boards import LEAFLET_EXAMPLE, board
from tests.support.games import CALCULATION, NUMERICA

SMALLEST = Size(42, 19)
"""What an 80x24 terminal frames for the board."""


def text(scene, size=SMALLEST):
    return [row.plain for row in BoardPicture(scene, size).lines()]


@pytest.mark.parametrize("height", [14, 15, 30])
def test_a_column_of_any_length_reads_in_order_and_counts_what_it_cannot_show(height):
    for length in range(1, 49):
        numbers = [place % 12 + 2 for place in range(length)]
        scene = Scene(board(" ".join(map(str, numbers)) + "|||"))
        rows = column(scene, 0, 10, height)
        assert len(rows) <= height
        assert max(row.cell_length for row in rows) <= 10
        found = [re.findall(r"\+?\d+", row.plain) for row in rows[HEAD_ROWS:]]
        read = [row[lane] for lane in range(3) for row in found if len(row) > lane]
        hidden = int(read.pop(0)) if read[0].startswith("+") else 0
        assert list(map(int, read)) == numbers[hidden:]
        assert not hidden or length > 36


def test_calculation_shows_each_whole_sequence_with_the_wanted_number_in_brackets():
    shown = [" ".join(row.split()) for row in text(Scene(board(stacks="1 3 1 1", rules=CALCULATION)))]
    assert "2 2 4 6 [8] 10 Q A 3 5 7 9 J K" in shown
    assert "4 4 [8] Q 3 7 J 2 6 10 A 5 9 K" in shown


def test_open_moves_and_hints_have_signs_as_well_as_colours():
    scene = Scene(LEAFLET_EXAMPLE.holding(2), live=True, pointed=Move("hand", "c2"), placed_for_me=frozenset({(0, 4)}))
    shown = "\n".join(text(scene))
    assert [shown.count(sign) for sign in ("►Stack 1", "▲ lift r", "▲", "◆ 2 ◆", "6*")] == [1] * 5


@pytest.mark.parametrize("size", [SMALLEST, Size(77, 36)])
@pytest.mark.parametrize(("rules", "stack_sign"), [(NUMERICA, "wants 3"), (CALCULATION, "[6]")])
def test_a_click_lands_on_what_is_drawn_there(rules, stack_sign, size):
    position = board("| | 9 | 2", stacks="1 2 1 1" if rules is CALCULATION else "1 2 0 0", rules=rules)
    picture = BoardPicture(Scene(position, live=True), size)
    rows = [row.plain for row in picture.lines()]

    def under(sign):
        y = next(y for y, row in enumerate(rows) if sign in row)
        return picture.spot_at(rows[y].index(sign), y)

    assert under(stack_sign) == Spot("stack", 1)
    assert under("▲") == Spot("lift", 3)
    assert under("── 3") == Spot("column", 2)


def test_every_number_has_its_own_big_counter_and_a_placed_one_differs_in_shape():
    labels = {rules.label(number) for rules in (NUMERICA, CALCULATION) for number in rules.numbers}
    shapes = {tuple(row.plain for row in big_counter(label, 1, solid)) for label in labels for solid in (True, False)}
    assert len(shapes) == 2 * len(labels)


def test_the_chart_has_a_bar_for_each_call_and_marks_the_costly_ones():
    rows = [row.plain[6:] for row in chart([1.0, 0.75, 0.25, 0.0], {3}, width=10, height=2)]
    assert rows[:3] == ["█▄  ", "██▄ ", "──▲─"]
