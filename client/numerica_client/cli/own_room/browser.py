"""Opening a link in the user's browser."""

import os
import sys
import threading
import webbrowser


def open_in_browser(link: str) -> None:
    """Never waits, and never fails: the link has been printed too."""
    # With no desktop, Python would start a text browser on this very terminal, which cannot run the game.
    if sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"))):
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
