"""The name under which tests/support/lines.py imports `Sitting`."""

from numerica_client.plain.sitting import Sitting as Session

__all__ = ["Session"]
