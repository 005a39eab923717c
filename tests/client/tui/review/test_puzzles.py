import shutil

from numerica_client.practice.book import PuzzleBook
from numerica_client.practice.practice import Practice
from numerica_client.saved.puzzles import PuzzlesFile
from numerica_client.tui.practice.app import PuzzlesApp
from numerica_protocol.wire.messages import Hint
from numerica_protocol.wire.parts import BoardView
from numerica_protocol.wire.study import Reason
from tests.support.boards import moves
from tests.support.games import NUMERICA
from tests.support.puzzles import KEPT_FILE
from tests.support.screens import FakeClock, User, carelessly, comes_to, order_from, play_round, sit


async def test_a_review_leads_to_its_puzzles_until_the_next_round(rooms, set_review):
    ada = await rooms.host(deal=1)
    await ada.start()
    await play_round(ada, carelessly)
    async with sit(ada) as me:
        await me.press("y")
        await me.sees(
            "Unlucky calls cost you 3 more.", "went out of reach", "─×", "Why In column 1 the 9 would shut in a 5"
        )
        await me.press("p", "2")
        await me.sees("There is a better move.", "Column 2 would shut in a 6.", "0 of 2 solved")
        await me.press("enter", "4")
        await me.sees("Right! It comes to the same", "The expert's move: 9 to column 3.", "1 of 2 solved")
        await me.press("escape", "p")
        await me.sees("Puzzle 2 of 2", "or wait for the next call")
        await ada.perform(ada.table.offer("rematch", "next_round"), None)
        await me.sees("Call 1 of 52")


async def test_a_hint_says_why_until_the_next_call(rooms):
    ada = await rooms.host(hints=True, order=order_from(NUMERICA, 2, 1, 9))
    await ada.start()
    await play_round(ada, lambda _: moves("hand-c1"), calls=1)
    await comes_to(ada, lambda table: len(table.calls) == 2)
    reason = Reason(kind="later", text="For [/b] reason.")
    ada.table.apply(Hint(board=BoardView.of(ada.table.board), moves=moves("hand-s1 c1-s1"), chance=0.9, reason=reason))
    async with sit(ada) as me:
        await me.sees("Hint: 1 to stack 1", "For [/b] reason.")
        await me.press("s")
        await me.sees("Call 3 of 52", "Hint: 2 from column 1")
        assert "reason" not in me.text


async def test_kept_puzzles_need_no_server(tmp_path):
    file = PuzzlesFile(tmp_path, "device")
    file.path.parent.mkdir()
    shutil.copy(KEPT_FILE, file.path)
    async with PuzzlesApp(Practice.of_all(PuzzleBook([file])), FakeClock()).run_test(size=(80, 24)) as pilot:
        me = User(pilot)
        await me.press("q")
        await me.sees("That is the move that cost you.", "Hold the lift from column 1")
        await me.press("h")
        await me.sees("The expert's move: wait for the next call.")
        await me.press("enter", "s")
        await me.sees("Calculation", "Which stack for the 6?")
        await me.press("3")
        await me.sees("Right! That is the expert's move.", "2 of 3 solved")
    assert [kept.solved for kept in file.read().puzzles] == [True, False, True]
