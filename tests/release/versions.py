"""The two versions that these tests hold against each other."""

import sys
from pathlib import Path
from typing import NamedTuple


class Version(NamedTuple):
    python: str

    @property
    def program(self):
        return [self.python, "-m", "numerica_client.cli"]


CHECKOUT = Path(__file__).parents[2]
OURS = Version(sys.executable)
RELEASED = Version(str(CHECKOUT / ".venv-release" / "bin" / "python"))
