from rich.color import Color, ColorSystem

from numerica_client.tui.theme import SIXTEEN_COLOURS


def test_empty_places_show_in_sixteen_colours():
    colours = SIXTEEN_COLOURS.variables["chalk"], SIXTEEN_COLOURS.background
    assert [Color.parse(colour).downgrade(ColorSystem.STANDARD).number for colour in colours] == [2, 0]
