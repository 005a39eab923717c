"""The `numerica` command.

Modules that define commands import the work itself inside those commands, so that `--help` and `join` start quickly.
"""

from numerica_client.cli.app import main

__all__ = ["main"]
