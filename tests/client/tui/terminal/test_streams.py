import os
import threading

from textual import events

from numerica_client.tui.terminal.reader import Reader
from numerica_client.tui.terminal.writer import MOST_WAITING, Writer
from tests.support.commands import PATIENCE


def test_an_old_style_click_is_a_click_even_when_it_comes_in_two_pieces():
    reader = Reader()
    heard = reader.feed(b"\x1b[M\x20") + reader.feed(b"\x90\x34\x1b[M\x23\x90\x34")
    assert [(type(event), event.x, event.y, event.button) for event in heard] == [
        (events.MouseDown, 111, 19, 1),
        (events.MouseUp, 111, 19, 1),
    ]


def test_a_terminal_that_stops_reading_holds_nothing_up_and_is_redrawn_afterwards():
    screen, output = os.pipe()
    redrawn = threading.Event()
    writer = Writer(output, redrawn.set)
    for _ in range(2 * MOST_WAITING):
        writer.write("x" * 1000)
    os.close(screen)
    assert redrawn.wait(PATIENCE)
    writer.close()
    os.close(output)
