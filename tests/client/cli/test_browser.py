import sys
import threading
import webbrowser
from queue import SimpleQueue

from numerica_client.cli.own_room.browser import open_in_browser


def test_a_browser_is_opened_only_on_a_desktop_and_never_waited_for(monkeypatch):
    opened, closed = SimpleQueue(), threading.Event()
    monkeypatch.setattr(webbrowser, "open", lambda link: (opened.put(link), closed.wait()))
    monkeypatch.setattr(sys, "platform", "linux")
    for variable in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(variable, raising=False)
    open_in_browser("with no desktop")
    monkeypatch.setenv("DISPLAY", ":0")
    open_in_browser("on a desktop")
    assert opened.get(timeout=120) == "on a desktop"
    closed.set()
    assert opened.empty()
