import os
import subprocess
from pathlib import Path

import pytest

from tests.support.nginx import program


@pytest.mark.parametrize(("system", "python", "folder"), [("Windows_NT", "py", "Scripts"), ("", "python3", "bin")])
def test_make_run_uses_the_python_that_the_system_has(system, python, folder):
    dry_run = [program("make"), "--dry-run", "--always-make", "run", f"OS={system}"]
    said = subprocess.check_output(dry_run, cwd=Path(__file__).parents[2], env={"PATH": os.environ["PATH"]}, text=True)
    assert f"\n{python} -m venv .venv\n" in said
    assert f".venv/{folder}/numerica host" in said
