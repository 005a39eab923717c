import json
import logging
import re
import socket
import threading
from pathlib import Path
from unittest.mock import Mock

import pytest
from typer.main import get_command
from websockets.sync.server import serve

from numerica_client.cli import main
from numerica_client.cli.app import app
from numerica_client.cli.commands import solo
from numerica_client.cli.exits import Exit
from numerica_client.connection import dial
from numerica_protocol.wire.settings import Settings

MANUAL = (Path(__file__).parents[3] / "docs" / "commands.md").read_text(encoding="utf-8")


@pytest.fixture
def numerica(capsys, monkeypatch, tmp_path):
    """Runs the command here, and gives its exit code, output and errors."""

    def run(*arguments):
        with pytest.raises(SystemExit) as end:
            main([*map(str, arguments)])
        return end.value.code, *capsys.readouterr()

    monkeypatch.setenv("NUMERICA_HOME", str(tmp_path))
    monkeypatch.setattr(logging, "raiseExceptions", True)
    yield run
    logging.captureWarnings(False)


@pytest.fixture
def fails(numerica):
    def check(*arguments, status, saying):
        code, output, errors = numerica(*arguments)
        assert (code, output) == (status, "")
        (line,) = errors.splitlines()
        assert re.search(saying, line)

    return check


@pytest.fixture
def silent_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_the_bare_command_says_how_to_begin(numerica):
    code, output, _ = numerica()
    assert code == 0
    assert all(f"numerica {command}" in output for command in ("solo", "host", "join"))


def test_a_bare_group_of_commands_lists_them(numerica):
    code, output, _ = numerica("store")
    assert code == 0
    assert re.search(r"^ +copy +\w", output.partition("Commands:")[2], re.MULTILINE)


def test_the_version(numerica):
    assert re.fullmatch(r"numerica \d+\.\d+\S*\n", numerica("--version")[1])


@pytest.mark.parametrize("name", get_command(app).commands)
def test_every_command_has_help_and_is_in_the_manual(numerica, name):
    code, output, _ = numerica(name, "--help")
    assert code == 0
    assert f"Usage: numerica {name}" in output
    assert f"`{name}`" in MANUAL


@pytest.mark.parametrize("name", ["host", "join", "call", "watch", "solo"])
def test_every_flag_is_in_the_manual(name):
    options = [option for option in get_command(app).commands[name].params if option.name not in Settings.model_fields]
    flags = [flag for option in options for flag in option.opts + option.secondary_opts]
    assert [flag for flag in flags if flag.startswith("--") and not re.search(f"`{flag}[ `]", MANUAL)] == []


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        (["join", "KWTBR"], "lacks the server's address"),
        (["watch", "127.0.0.1/", "KWT", "B0"], '"KWTB0" is not a room code'),
        (["join"], r"^Missing argument .*\. See `numerica join --help`\.$"),
        (["hots"], "^No such command .*'host'"),
        (["solo", "--colour"], r"^No such option.*--colour.* See `numerica solo --help`\.$"),
        (["solo", "--game", "chess"], "--game takes numerica, calculation"),
        (["solo", "--deal"], "'--deal' requires an argument"),
        (["solo", "\x1b[2J"], r"^[^\x1b]*extra argument[^\x1b]*$"),
        (["host", "--rounds", "0"], "--rounds takes"),
        (["solo", "--bots", 13], "--bots takes 0 to 12"),
        (["host", "--bots", 99], "--bots takes 0 to 12"),
        (["solo", "--name", "A" * 41], "--name takes at most 40 characters"),
        (["solo", "--name", ""], "--name takes at least one character"),
        (["join", "127.0.0.1:1/KWTBR", "--name", " \u200d\x1b"], "--name takes at least one character"),
        (["stats", "--name", ""], "--name takes at least one character"),
        (["host", "--public-url", "ftp://127.0.0.1"], "is not an address"),
        (["host", "--server", "127.0.0.1:1", "--web"], "--web .* does not go with --server"),
        (["host", "--server", "127.0.0.1:1", "--port", "0"], "--port .* does not go with --server"),
        (["host", "--server", ""], "is not an address"),
        (["solo", "--deal-file", "no\x1bne.txt"], r"Cannot read none\.txt"),
    ],
)
def test_wrong_input(fails, arguments, saying):
    fails(*arguments, status=Exit.USAGE, saying=saying)


@pytest.mark.parametrize("command", ["host", "solo"])
def test_nothing_to_go_on_with(fails, command):
    fails(command, "--resume", status=Exit.FAILED, saying="no unfinished game")


def test_a_taken_port(fails, silent_port, tmp_path):
    fails("host", "--port", silent_port, status=Exit.CANNOT_LISTEN, saying=f"{silent_port} is taken.*--port")
    assert list(tmp_path.glob("seats/*")) == []


def test_a_server_that_is_not_there(fails):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        fails("join", address, "kwtbr", status=Exit.UNREACHABLE, saying="No server is running")
        fails("host", "--server", address, status=Exit.UNREACHABLE, saying="No server is running")


def test_a_join_that_times_out(fails, silent_port, monkeypatch):
    monkeypatch.setattr(dial, "DIAL_SECONDS", 0.05)
    fails("join", f"127.0.0.1:{silent_port}/KWTBR", status=Exit.UNREACHABLE, saying="firewall.*guest Wi-Fi")


@pytest.mark.parametrize(
    ("answer", "status", "saying"),
    [
        ({"type": "welcome", "protocol": 2}, Exit.OTHER_PROTOCOL, "speaks protocol 2"),
        ({"type": "error", "code": "limit", "message": "That name is too long."}, Exit.REFUSED, "name is too long"),
    ],
)
def test_another_server_has_its_own_protocol_and_limits(fails, answer, status, saying):
    def reply(link):
        link.recv()
        link.send(json.dumps([answer]))

    with serve(reply, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        invite = f"127.0.0.1:{server.socket.getsockname()[1]}/KWTBR"
        fails("join", invite, "--name", "A" * 41, status=status, saying=saying)


def test_a_data_folder_that_cannot_be_made(fails, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMERICA_HOME", str(tmp_path / "file" / "home"))
    fails("solo", status=Exit.FAILED, saying="file.home")


@pytest.mark.parametrize("days", ["soon", "-1", "nan"])
def test_a_wrong_time_to_keep_rooms(fails, monkeypatch, days):
    monkeypatch.setenv("NUMERICA_KEEP_DAYS", days)
    fails("solo", status=Exit.USAGE, saying="NUMERICA_KEEP_DAYS")


@pytest.mark.parametrize(
    ("error", "status", "saying"),
    [
        (KeyboardInterrupt(), Exit.INTERRUPTED, "^Stopped"),
        (OSError(28, "No space left on device"), Exit.FAILED, "^No space left"),
        (OSError(13, "Permission denied", "seats"), Exit.FAILED, "^seats: Permission denied"),
    ],
)
def test_what_no_command_catches_is_still_one_line(fails, monkeypatch, error, status, saying):
    monkeypatch.setattr(solo, "read_settings", Mock(side_effect=error))
    fails("solo", status=status, saying=saying)
