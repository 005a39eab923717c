import copy
import pickle

import pytest
from pydantic import ValidationError

from numerica_protocol.board import Board
from numerica_protocol.deals import set_fault
from numerica_protocol.errors import Refusal
from numerica_protocol.files.record_file import read_record
from numerica_protocol.files.verify import verify
from numerica_protocol.game_file import BadGame
from numerica_protocol.rules import RULE_SETS, read_game, rules_of
from numerica_protocol.wire.parts import RulesView
from tests.support.games import CALCULATION, JUNIOR, NUMERICA, ZIGZAG, ZIGZAG_FILE
from tests.support.records import RECORD_V2_JUNIOR


@pytest.mark.parametrize(
    ("rules", "perfect", "calls", "copies", "typed"),
    [
        (NUMERICA, 52, 52, [4] * 13, "1 to 13, A, J, Q or K"),
        (CALCULATION, 52, 48, [4] * 13, "1 to 13, A, J, Q or K"),
        (JUNIOR, 28, 28, [4] * 7, "1 to 7"),
        (ZIGZAG, 23, 19, [4, 3, 4, 4, 4, 4], "1 to 6"),
    ],
    ids=repr,
)
def test_the_figures_follow_from_the_sequences(rules, perfect, calls, copies, typed):
    assert (rules.perfect, rules.calls, Board.empty(rules).calls_left) == (perfect, calls, calls)
    assert list(map(rules.copies, rules.numbers)) == copies
    assert rules.typed_as() == typed


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=repr)
def test_a_shipped_games_text_has_its_perfect_score(rules):
    assert f"{rules.perfect} is perfect" in " ".join(rules.text)


def test_an_unknown_game_is_refused_with_those_that_there_are():
    with pytest.raises(Refusal, match=r'no game "chess". The games are numerica, calculation.* junior'):
        rules_of("chess")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("starters = 1", "starters = ", "is not TOML"),
        ("starters = 1", "", '"starters" is missing'),
        ("starters = 1", "starters = true", '"starters" should be a whole number'),
        ("starters = 1", "starters = 5", "less than the length of sequence 4"),
        ("starters = 1", "starters = -1", "must be 0 or more"),
        ("starters = 1", "starter = 1", '"starter" is not a field'),
        ('"Zigzag"', '"Zig\\nzag"', '"title" should be one line'),
        (", [5, 3, 1, 6, 4]", "", "This one has 3"),
        ("[5, 3, 1, 6, 4]", "[5, 14]", "Sequence 4 has a number outside 1 to 13"),
        ("[5, 3, 1, 6, 4]", "[5, 3, 5]", "Sequence 4 has the same number twice"),
        ("[5, 3, 1, 6, 4]", '["K"]', "a list of lists of whole numbers"),
        ("must_stack = []", "must_stack = [2]", '"must_stack" has 2'),
        ("must_stack = []", "must_stack = [9]", '"must_stack" has 9'),
    ],
)
def test_a_bad_file_is_refused_by_name_with_its_fault(old, new, fault):
    with pytest.raises(BadGame, match=rf"^games/zigzag\.toml.*{fault}"):
        read_game("zigzag", ZIGZAG_FILE.replace(old, new).encode())


def test_a_name_must_suit_a_file():
    with pytest.raises(BadGame, match="A game's name is"):
        read_game("My Game", ZIGZAG_FILE.encode())


@pytest.mark.parametrize("rules", [NUMERICA, ZIGZAG], ids=repr)
def test_a_board_stays_equal_when_it_is_copied(rules):
    board = Board.empty(rules)
    assert pickle.loads(pickle.dumps(board)) == copy.deepcopy(board) == board


def received(rules, **changes):
    return RulesView.model_validate(RulesView.of(rules).model_dump() | changes).rule_set


def test_a_game_that_is_not_installed_is_built_from_the_wire():
    rules = received(ZIGZAG)
    assert (rules.title, rules.text, rules.sequences) == (ZIGZAG.title, ZIGZAG.text, ZIGZAG.sequences)
    assert received(ZIGZAG) is rules


def test_a_view_without_words_gets_those_of_the_installed_game():
    assert received(CALCULATION, title="", text=()) is CALCULATION


def test_the_servers_rules_hold_where_the_installed_game_differs():
    assert received(JUNIOR, must_stack=()).must_stack == ()


def test_rules_that_cannot_be_played_are_not_taken_from_the_wire():
    with pytest.raises(ValidationError, match="This one has 1"):
        received(ZIGZAG, sequences=[[1, 2]])


def test_a_wrong_order_is_told_what_the_box_holds():
    assert set_fault(JUNIOR, [*JUNIOR.box[1:], 9]) == (
        "That order has one 9 and three 1s, and 28 counters in all. Junior calls 28: four of each number."
    )
    assert set_fault(ZIGZAG, []).endswith("calls 19: three 1s, two 2s, four 3s, four 4s, three 5s and three 6s.")


def test_a_kept_record_of_junior_is_sound():
    record = read_record(RECORD_V2_JUNIOR.read_bytes())
    verify(record)
    assert record.rule_set is JUNIOR
