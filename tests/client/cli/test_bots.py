"""`simulate --bot` and `join --bot`, with real workers."""

import asyncio
import json
import re
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from numerica_client import create_room
from numerica_client.cli import main
from numerica_client.wording import seat_marks
from numerica_protocol.wire import commands as c
from numerica_server.strategy import bot_file

ROOT = Path(__file__).parents[3]
TIDY = ROOT / "examples" / "tidy.py"
FIRST, BY_HAND = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "bots.md").read_text("utf-8"), re.DOTALL)


@pytest.fixture
def simulate(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["simulate", *map(str, arguments)])
        return ended.value.code, *capsys.readouterr()

    return run


def test_the_example_beats_the_manuals_first_bot(simulate, capsys):
    Path("first.py").write_text(FIRST)
    code, out, err = simulate("--bot", TIDY, "--against", "first.py", "--rounds", 20, "--json")
    found = json.loads(out)
    assert (code, err, found["bot"], found["against"]["bot"]) == (0, "", str(TIDY), "first.py")
    assert found["difference"]["mean"] == pytest.approx(found["mean"] - found["against"]["mean"])
    assert found["difference"]["mean_interval"][0] > 0
    exec(FIRST + BY_HAND.replace("from first import play", ""), {})
    assert capsys.readouterr().out == "[Move(source='hand', target='c1')]\n"


def test_a_file_that_plays_as_a_level_does_scores_the_same_and_its_prints_stay_text(simulate):
    Path("helper.py").write_text("from numerica_protocol.leaflet import leaflet_moves")
    Path("bot.py").write_text(
        "import helper\ndef play(b):\n    print('\\x1b[2Jhi')\n    return helper.leaflet_moves(b)"
    )
    code, out, err = simulate("--bot", "bot.py", "--against", "leaflet", "--rounds", 7)
    assert (code, out.splitlines()[-2]) == (0, "bot.py scored more on 0 deals, the same on 7 and less on 0.")
    assert err.startswith("bot.py printed at call 1 of deal 1:\n  Column 1: empty.")
    assert (err.count("  Line 3> [2Jhi\n"), "359 more lines" in err) == (5, True)


@pytest.mark.parametrize(
    ("mistake", "said", "line"),
    [
        ("import os; os._exit(0)", "It ended its process", None),
        pytest.param("while True: pass", "It took over", 3, marks=pytest.mark.slow),
        pytest.param("import time; time.sleep(3600)", "It took over", 3, marks=pytest.mark.slow),
        pytest.param("input()", "It raised EOFError", 3, marks=pytest.mark.slow),
    ],
)
def test_a_bot_that_never_answers_is_reported_with_its_deal_and_board(simulate, monkeypatch, mistake, said, line):
    if line:
        monkeypatch.setattr(bot_file, "CALL_SECONDS", 4)
    Path("bot.py").write_text(
        f"def play(b):\n    if b.calls_left == 50:\n        {mistake}\n    return b.legal_moves()[0]"
    )
    code, out, err = simulate("--bot", "bot.py", "--first-deal", 9, "--json")
    failure = json.loads(out)["failure"]
    assert (code, failure["deal"], failure["call"], failure["line"]) == (1, 9, 2, line)
    assert err.startswith(f"bot.py failed at call 2 of deal 9.\n{said}")
    assert f"In hand: {failure['board']['hand']}." in err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--bot", "absent.py"], "Cannot read absent.py: No such file"),
        (["--bot", TIDY, "--level", "club"], "use --against club"),
        (["--against", "exprt"], "leaflet, club or expert"),
    ],
)
def test_a_wrong_flag_is_named(simulate, arguments, said):
    code, _, err = simulate(*arguments)
    assert (code, said in err) == (2, True)


@asynccontextmanager
async def seated(host, path):
    command = "-m", "numerica_client.cli", "join", host.invite, "--bot", path
    bot = await asyncio.create_subprocess_exec(sys.executable, *command, stdout=-1, stderr=-1)
    try:
        await host.until(lambda table: table.seats.players == 2)
        yield bot
    finally:
        if bot.returncode is None:
            bot.kill()
            await bot.communicate()


async def play_round(host):
    """Returns the bot's row."""
    if host.table.phase == "over":
        await host.perform(host.table.offer("rematch"))
    if host.table.phase != "playing":
        await host.start()
    async for board in host.turns():
        host.play(board.legal_moves()[0])
    return next(row for row in host.table.tally.scores if row.kind == "bot")


@pytest.mark.slow
async def test_it_plays_rounds_and_a_rematch_outlasts_its_mistakes_and_leaves_on_ctrl_c(server_url, tmp_path):
    (path := tmp_path / "mine.py").write_text(
        "def play(b):\n    return b.legal_moves()[0] if b.calls_left > 9 else 1 / 0"
    )
    async with (
        asyncio.timeout(120),
        await create_room(server_url, "Ada", game="junior", rounds=2, beat=0) as host,
        seated(host, path) as bot,
    ):
        row = host.table.seats.seats[1]
        assert [seat_marks(host.table, each) for each in (row, row.model_copy(update={"name": "Bo"}))] == [[], ["bot"]]
        rows = [await play_round(host)]
        path.write_text(FIRST)
        rows += [await play_round(host), await play_round(host)]
        printed = [(await bot.stdout.readline()).decode() for _ in range(4)]
        bot.send_signal(signal.SIGINT)
        _, err = await bot.communicate()
        await host.until(lambda table: table.seats.players == 1)
    assert [(row.name, row.placed_for) for row in rows] == [("mine bot", 0)] * 3
    assert [int(re.search(r"scored (\d+)", line)[1]) for line in printed[1:]] == [row.score for row in rows]
    assert (err.count(b"ZeroDivisionError"), bot.returncode) == (1, 130)
    assert b"mine bot left the room." in err


@pytest.mark.slow
async def test_a_bot_that_hangs_holds_the_table_up_once_and_ends_with_the_room(server_url, tmp_path):
    (path := tmp_path / "mine.py").write_text("def play(b):\n    while True: pass")
    async with (
        asyncio.timeout(240),
        await create_room(server_url, "Ada", game="junior", beat=0) as host,
        seated(host, path) as bot,
    ):
        assert (await play_round(host)).placed_for == 0
        host.send(c.Leave())
        _, err = await bot.communicate()
    assert (bot.returncode, err.count(b"It took over 10 seconds.\n  Line 2:"), b"Reconnecting" in err) == (0, 1, False)
