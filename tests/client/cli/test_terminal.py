import getpass
import io
import sys
from types import SimpleNamespace

import pytest

from numerica_client.cli import terminal
from numerica_client.cli.identity import Identity
from numerica_server.data_folder import data_folder


class Terminal(io.TextIOWrapper):
    def __init__(self, encoding="utf-8"):
        super().__init__(io.BytesIO(), encoding=encoding)

    def isatty(self):
        return True


def attach(monkeypatch, **streams):
    monkeypatch.setenv("TERM", "xterm-256color")
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, streams.get(name, Terminal()))


@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
def test_the_full_screen_needs_every_stream_on_a_terminal(monkeypatch, stream):
    attach(monkeypatch)
    assert terminal.can_draw()
    for other in (io.StringIO(), None):
        attach(monkeypatch, **{stream: other})
        assert not terminal.can_draw()


def test_the_full_screen_needs_a_terminal_that_can_show_it(monkeypatch):
    attach(monkeypatch, stderr=Terminal("latin-1"))
    assert not terminal.can_draw()
    attach(monkeypatch)
    monkeypatch.setenv("TERM", "dumb")
    assert not terminal.can_draw()


@pytest.mark.parametrize(("encoding", "shown"), [("ascii", "Zoe - ?? ...?\n"), ("latin-1", "Zoë - ?? ...?\n")])
def test_text_that_the_encoding_lacks_is_shown_as_nearly_as_it_can_be(monkeypatch, encoding, shown):
    attach(monkeypatch, stdout=Terminal(encoding))
    terminal.tolerate_any_text()
    terminal.say("Zoë – 小明\x1b …🎲")
    assert sys.stdout.buffer.getvalue().decode(encoding).replace("\r", "") == shown


@pytest.mark.parametrize(("typed", "answer"), [("\n", True), ("Y\n", True), (" no \n", False), ("what\nn\n", False)])
def test_a_question_is_asked_until_it_is_answered(monkeypatch, typed, answer):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    assert terminal.confirm("Go on?") is answer


def test_the_end_of_input_is_no_answer(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    with pytest.raises(KeyboardInterrupt):
        terminal.confirm("Go on?")


@pytest.mark.parametrize(
    ("login", "full_name", "name"),
    [("alove", "Ada Lovelace,,,", "Ada"), ("bo", "", "Bo"), ("root", "root", "Player"), ("c" * 50, "", "C" + "c" * 19)],
)
def test_the_default_name_comes_from_the_account(monkeypatch, login, full_name, name):
    pwd = pytest.importorskip("pwd")
    monkeypatch.setattr(getpass, "getuser", lambda: login)
    monkeypatch.setattr(pwd, "getpwnam", lambda _: SimpleNamespace(pw_gecos=full_name))
    assert Identity(data_folder(), None).name_as("player") == name


def test_an_account_with_no_name_still_plays(monkeypatch):
    def nameless():
        raise KeyError("uid not found")

    monkeypatch.setattr(getpass, "getuser", nameless)
    assert Identity(data_folder(), None).name_as("caller") == "Caller"


def test_a_given_name_loses_only_what_cannot_be_shown():
    assert Identity(data_folder(), " [/b]  Zoë\udcff\x07 ").name_as("player") == "[/b] Zoë"
