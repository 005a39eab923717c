import pytest

from numerica_client.tui.input.guard import Guard, Verdict


def test_a_call_must_have_been_on_the_screen_for_a_glance():
    guard = Guard(iter([10, 12]).__next__)
    guard.shown(1)
    guard.judge_key("1", at=11)
    assert not guard.was_seen(2), "call 2 has arrived, but is not drawn yet"
    guard.shown(2)
    guard.judge_key("2", at=12.1)
    assert not guard.was_seen(2)
    guard.shown(2)
    guard.judge_key("3", at=12.3)
    assert guard.was_seen(2), "drawing the same call again does not restart the glance"


@pytest.mark.parametrize(
    ("gap", "verdict"),
    [
        (0.12, Verdict.DOUBLED),
        (0.299, Verdict.DOUBLED),
        (0.3, Verdict.UNSURE),
        (0.66, Verdict.UNSURE),
        (0.7, Verdict.MEANT),
    ],
)
def test_the_same_key_again_is_judged_by_the_gap(gap, verdict):
    guard = Guard()
    assert guard.judge_key("1", at=10) is Verdict.MEANT
    assert guard.judge_key("1", at=10 + gap) is verdict


def test_a_key_that_opens_a_prompt_does_not_type_in_it_however_long_it_is_held():
    guard = Guard()
    guard.judge_key("t", at=10)
    assert guard.judge_key("t", at=10.5, repeats=True) is Verdict.UNSURE
    assert {guard.judge_key("t", at=10.5 + repeat / 30, repeats=True) for repeat in range(1, 90)} == {Verdict.DOUBLED}


def test_typing_and_changing_keys_are_never_held_up():
    guard = Guard()
    assert {guard.judge_key("1", at=press / 50, repeats=True) for press in range(9)} == {Verdict.MEANT}
    assert {guard.judge_key("qw"[press % 2], at=1 + press / 50) for press in range(9)} == {Verdict.MEANT}


def test_a_double_click_may_drift_but_a_click_elsewhere_is_meant():
    guard = Guard()
    clicks = [(9, 9, 10), (10, 8, 10.2), (30, 8, 10.3), (30, 8, 10.6)]
    assert [guard.is_double_click(*click) for click in clicks] == [False, True, False, False]
