from numerica_client.tui.drawing.text import fit, short_name


def test_a_name_that_is_cut_keeps_the_number_that_tells_it_apart():
    assert short_name("Alexandra Papadopoulou 2", 12) == "Alexandra… 2"
    assert short_name("Ada 2", 12) == "Ada 2"


def test_wide_characters_are_fitted_by_their_cells():
    assert {fit(name, 7).cell_length for name in ("家族家族家族", "👩‍👩‍👧", "[/b]", "Zoe\u0308 and more")} == {7}
