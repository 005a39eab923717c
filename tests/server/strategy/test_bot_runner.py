"""A bot's file, run in this process. tests/client/cli/test_bots.py runs it in workers."""

import random
import sys

import pytest

from numerica_protocol.errors import NumericaError
from numerica_server.strategy.bot_file import BotFile
from numerica_server.strategy.bot_runner import play_deals
from numerica_server.strategy.comparison import compare
from numerica_server.strategy.simulation import Results
from tests.support.games import NUMERICA

FIRST_LEGAL = "def play(board):\n    return board.legal_moves()[:1]\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    state = random.getstate()

    def run(source, deals=range(1, 2)):
        (path := tmp_path / "my bot.py").write_bytes(source.encode() if isinstance(source, str) else source)
        return play_deals(BotFile.read(str(path)), NUMERICA, 3, deals)

    yield run
    random.setstate(state)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("return 1 / 0", "It raised ZeroDivisionError: division by zero"),
        ("return board.play(('c4', 's4'))", "Column 4 is empty"),
        ("raise KeyboardInterrupt", "It raised KeyboardInterrupt"),
        ("return Move('hand', 'c1')", "is not defined. Begin the file with: from numerica_client import Move"),
        ("raise EOFError('EOF when reading a line')", "A bot has no keyboard"),
        ("raise SystemExit", "It called exit()"),
        ("return", "It returned None, and should return a list of moves"),
        ("return 'c1'", "It returned 'c1', and should"),
        ("return board", "It returned a board"),
        ("return [('hand', 'c0')]", "It returned ('hand', 'c0') as a move"),
        ("return [1, 2]", "It returned 1 as a move"),
        ("return []", "It returned no move"),
        ("return board.legal_moves()[-1:] * 2", "'), after Move('hand', '"),
        ("return [('c4', 'c1')]", "illegal move Move('c4', 'c1'). Column 4 is empty."),
    ],
)
def test_a_fault_has_its_deal_board_line_and_last_words(run, answer, said):
    source = f"""def play(board):
        if board.calls_left == 49:
            print("about to", end="")
            {answer}
        return board.legal_moves()[0]"""
    (where, what, printed) = run(source, range(7, 9)).fault
    assert said in what
    assert (where.deal, where.call, where.line, printed) == (7, 3, 4, ("about to",))
    assert where.board.hand


@pytest.mark.parametrize(
    ("source", "line", "said"),
    [
        ("", None, "no function called play"),
        ("\ndef play(board)\n", 2, "Python cannot read it: expected ':'."),
        ("\n\nimport no_such_module", 3, "ModuleNotFoundError"),
        ("def play(): pass", None, "cannot be called as play(board)"),
        ("def play(board):\n    yield 'hand', 's9'\n    pass", 2, "as a move"),
        ("def play(board):\n    return play(board)", 2, "RecursionError"),
        (b"name = 'Zo\xeb'", 1, "Save the file as UTF-8."),
    ],
)
def test_a_file_that_cannot_play_says_why(run, source, line, said):
    fault = run(source).fault
    assert said in fault.what
    assert fault.where.line == line


def test_a_file_is_read_however_an_editor_saved_it_or_else_is_refused_by_name(run):
    assert (
        run(("# Zoë\n" + FIRST_LEGAL).replace("\n", "\r\n").encode("utf-8-sig")).scores == run(FIRST_LEGAL).scores != []
    )
    with pytest.raises(NumericaError, match="Save it as plain text, in UTF-8"):
        run(FIRST_LEGAL.encode("utf-16"))


def test_a_bot_that_makes_one_move_at_a_time_is_asked_until_it_has_placed(run):
    at_once = """def play(board):
    while board.hand:
        yield (move := board.legal_moves()[0])
        board = board.play(move)"""
    one_by_one = run(FIRST_LEGAL, range(1, 6))
    assert (one_by_one.fault, one_by_one.scores) == (None, run(at_once, range(1, 6)).scores)


def test_a_deal_is_played_alike_whatever_was_played_before(run):
    source = """import random
calls = 0
def play(board):
    global calls
    calls += 1
    assert calls <= 104
    return random.choice(board.legal_moves())"""
    assert run(source, range(1, 9)).scores[4:] == run(source, range(5, 9)).scores != []


def test_what_it_prints_is_counted_and_the_first_lines_are_kept_with_their_place(run):
    printout = run(
        "def play(board):\n    print(board.calls_left)\n    return board.legal_moves()[-(board.hand > 1)]"
    ).printout
    assert printout.count == 52
    assert [(where.call, where.line, text) for where, text in printout.lines] == [
        (1, 2, "51"),
        (2, 2, "50"),
        (3, 2, "49"),
    ]


def results(*scores):
    made = Results(52)
    made.add(list(scores), 0)
    return made


def test_the_difference_is_taken_deal_by_deal():
    gap = compare(results(12, 23, 52, 40), results(10, 20, 48, 41))
    assert (gap.mean, gap.share, gap.better, gap.equal, gap.worse) == (2, 0.25, 3, 0, 1)
    assert gap.mean_interval == pytest.approx((-1.437, 5.437), abs=0.001)
    assert compare(results(52), results(50)).mean_interval is None


def test_the_intervals_hold_the_true_difference_19_times_in_20():
    chance, means, shares = random.Random(1), 0, 0
    for _ in range(400):
        luck = [chance.random() for _ in range(40)]
        first = results(*(52 if each < 0.5 else 42 for each in luck))
        second = results(*(52 if each < 0.6 and chance.random() < 0.5 else 42 for each in luck))
        gap = compare(first, second)
        means += gap.mean_interval[0] <= 2 <= gap.mean_interval[1]
        shares += gap.share_interval[0] <= 0.2 <= gap.share_interval[1]
    assert 368 <= means <= 392
    assert 368 <= shares <= 392
