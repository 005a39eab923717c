"""Where stored data lives."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    chosen = os.environ.get("NUMERICA_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("numerica", appauthor=False)
