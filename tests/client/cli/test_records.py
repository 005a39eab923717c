import os
import shutil

import pytest

from numerica_client.cli import main
from numerica_client.cli.commands import replay
from numerica_client.saved.stats import STATS_FILE
from tests.support.records import RECORD_V1, STATS_V1, kept_record


@pytest.fixture
def numerica(capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMERICA_HOME", str(tmp_path))

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return ended.value.code, (out + err).splitlines()

    return run


def test_verify_says_what_it_checked_and_what_it_could_not(numerica):
    code, (sound, box, entered) = numerica("verify", RECORD_V1)
    assert code == 0
    assert sound.endswith("7 scores and 2 commitments checked, in 3 rounds.")
    assert box == "Drawn from a real box, with no commitment to check: 1 round."
    assert entered == "Entered by the host, with no moves to check: 2 scores."


@pytest.mark.parametrize("command", ["verify", "replay"])
def test_a_wrong_or_missing_record_is_one_line(numerica, tmp_path, command):
    path = tmp_path / "match.json"
    assert numerica(command, path) == (2, [f"Cannot read {path}: No such file or directory."])
    path.write_bytes(RECORD_V1.read_bytes().replace(b'"total":58', b'"total":60'))
    assert numerica(command, path) == (1, [f"{path}: Zoë has a total of 60, but the rounds add up to 58."])


def test_progress_is_shown_only_at_a_terminal(numerica, monkeypatch):
    monkeypatch.setattr("numerica_client.cli.records.QUICK_BYTES", 0)
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    piped = numerica("verify", RECORD_V1)[1]
    assert len(piped) == 3
    monkeypatch.setattr("numerica_client.cli.records.is_terminal", lambda stream: True)
    code, shown = numerica("verify", RECORD_V1)
    assert (code, shown[:3]) == (0, piped)
    assert any("Checking" in line and "100%" in line for line in shown[3:])


def test_a_record_may_come_through_a_pipe(numerica):
    reading, writing = os.pipe()
    os.write(writing, RECORD_V1.read_bytes())
    os.close(writing)
    code, lines = numerica("verify", f"/dev/fd/{reading}")
    os.close(reading)
    assert (code, lines[0].endswith("in 3 rounds.")) == (0, True)


def test_replay_prints_into_a_pipe_and_draws_on_a_terminal(numerica, monkeypatch):
    code, lines = numerica("replay", RECORD_V1)
    assert (code, lines[6]) == (0, "Call 1 of 52: 3. 3 to column 1.")
    shown = []

    async def run_replay(record):
        shown.append(record)

    monkeypatch.setattr(replay, "can_draw", lambda: True)
    monkeypatch.setattr("numerica_client.tui.run_replay", run_replay)
    assert numerica("replay", RECORD_V1) == (0, [])
    assert shown == [kept_record()]


def test_stats_keeps_helped_rounds_apart(numerica, tmp_path):
    assert numerica("stats") == (0, ["No rounds yet. `numerica solo` plays one."])
    shutil.copy(STATS_V1, tmp_path / STATS_FILE)
    assert numerica("stats")[1] == [
        "Numerica: 7 rounds",
        "  Own play: 3 rounds, mean 33.0, best 52, 52 in 1 (33%)",
        "  The leaflet expects a fair player to make 52 in one round of three (33%).",
        "  On deals that could be known: 1 round, mean 52.0, best 52, 52 in 1 (100%)",
        "  With hints: 1 round, mean 52.0, best 52, 52 in 1 (100%)",
        "  Assisted by undoing a call: 1 round, mean 52.0, best 52, 52 in 1 (100%)",
        "  Mostly placed for me: 1 round, mean 11.0, best 11, 52 in 0 (0%)",
        "Calculation: 1 round",
        "  Own play: no rounds yet",
        "  Enthusiasts claim 52 in two rounds of three (67%).",
        "  On deals that could be known: 1 round, mean 40.0, best 40, 52 in 0 (0%)",
        "Played as Ada and Zoë. --name picks one.",
    ]
    assert numerica("stats", "--name", "zoë")[1][1] == "  Own play: 1 round, mean 17.0, best 17, 52 in 0 (0%)"
    assert numerica("stats", "--name", "Cy") == (1, ['No round was played as "Cy" here, only as Ada and Zoë.'])
