from numerica_client.tui.guard import Guard


class Timeline:
    def __init__(self):
        self.now = 0.0
        self.guard = Guard(lambda: self.now)

    def show(self, call, at):
        self.now = at
        self.guard.shown(call)

    def press(self, key, call, at):
        self.now = at
        return self.guard.allows(key, call)


def test_a_call_must_have_been_on_the_screen_for_a_glance():
    time = Timeline()
    time.show(1, at=10)
    assert not time.press("c1", 2, at=11), "call 2 has arrived, but is not drawn yet"
    time.show(2, at=12)
    assert not time.press("c2", 2, at=12.1)
    assert time.press("c3", 2, at=12.3)


def test_drawing_the_same_call_again_does_not_restart_the_glance():
    time = Timeline()
    time.show(1, at=10)
    time.show(1, at=11)
    assert time.press("c1", 1, at=11.01)


def test_a_held_key_places_once_and_works_again_after_it_is_let_go():
    time = Timeline()
    time.show(1, at=10)
    assert time.press("c1", 1, at=11)
    time.show(2, at=11.01)
    assert not any(time.press("c1", 2, at=11.66 + repeat / 12) for repeat in range(48))
    assert time.press("c1", 2, at=16)


def test_a_quick_player_who_changes_keys_is_not_held_up():
    time = Timeline()
    for call in range(1, 9):
        time.show(call, at=call * 0.31)
        assert time.press(f"c{call % 2 + 1}", call, at=call * 0.31 + 0.3)
