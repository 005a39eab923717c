import json
import shutil

import pytest

from numerica_client.practice.book import PuzzleBook
from numerica_client.practice.practice import Practice
from numerica_client.saved.puzzles import MOST_PUZZLES, PuzzlesFile
from numerica_protocol.errors import NumericaError
from tests.support.boards import board, moves
from tests.support.games import NUMERICA
from tests.support.puzzles import KEPT_FILE, REVIEW, answer, costly


@pytest.fixture
def file(tmp_path):
    file = PuzzlesFile(tmp_path, "device")
    file.path.parent.mkdir()
    return file


def solved_in(file):
    return [kept.solved for kept in file.read().puzzles]


def test_version_1_opens_with_those_to_solve_first(file):
    shutil.copy(KEPT_FILE, file.path)
    found = [(kept.rules.game, kept.board.hand, kept.solved) for kept in PuzzleBook([file]).all()]
    assert found == [("numerica", None, False), ("calculation", 6, False), ("numerica", 9, True)]


def test_a_second_review_adds_nothing_and_what_is_solved_stays_so(file, tmp_path):
    book = PuzzleBook([file])
    Practice(book, book.keep(NUMERICA, REVIEW)).play(*moves("hand-c4"))
    other_key = PuzzlesFile(tmp_path, "other")
    assert [kept.solved for kept in PuzzleBook([other_key, file]).keep(NUMERICA, REVIEW)] == [True, False]
    assert (solved_in(file), other_key.path.exists()) == ([True, False], False)


def test_a_wrong_try_or_a_look_at_the_answer_solves_nothing(file):
    book = PuzzleBook([file])
    practice = Practice(book, book.keep(NUMERICA, REVIEW))
    practice.play(*moves("hand-c2"))
    assert practice.verdict() == ["There is a better move.", "Column 2 would shut in a 6."]
    with pytest.raises(NumericaError, match="That try is over"):
        practice.play(*moves("hand-c3"))
    practice.show_answer()
    assert solved_in(file) == [False, False]


def test_above_the_limit_solved_ones_go_first_and_then_the_oldest(file):
    def review_of(numbers):
        answers = answer("hand-c3", "Good.", good=True), answer("hand-c1", "Bad.", played=True)
        boards = [board(f"{2 + n // 12} | {2 + n % 12} | |", hand=13) for n in numbers]
        return REVIEW.model_copy(update={"costliest": [costly(3, start, "?", *answers) for start in boards]})

    book = PuzzleBook([file])
    old = book.keep(NUMERICA, review_of(range(MOST_PUZZLES)))
    book.mark_solved(old[5])
    new = book.keep(NUMERICA, review_of([MOST_PUZZLES, MOST_PUZZLES + 1]))
    assert file.read().puzzles == [*new, *old[:5], *old[6:-1]]


def with_illegal_answer(data):
    data["puzzles"][0]["puzzle"]["answers"][1]["moves"] = [["c4", "s1"]]


def with_five_fives(data):
    data["puzzles"][0]["puzzle"]["board"]["columns"][3] = [5] * 4


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (dict.clear, "damaged"),
        (with_illegal_answer, "breaks the rules"),
        (with_five_fives, "not a board"),
        (lambda data: data.update(version=2), "has version 2"),
    ],
)
def test_a_damaged_or_newer_file_is_left_and_practice_goes_on(file, spoil, said):
    data = json.loads(KEPT_FILE.read_text())
    spoil(data)
    file.path.write_text(text := json.dumps(data))
    book = PuzzleBook([file])
    with pytest.raises(NumericaError, match=said):
        Practice.of_all(book)
    Practice(book, book.keep(NUMERICA, REVIEW)).play(*moves("hand-c3"))
    assert [kept.solved for kept in book.all()] == [False, True]
    assert file.path.read_text() == text
