"""These tests need Python for Windows. On Linux, `make test-windows` runs them under Wine."""

import sys

collect_ignore_glob = [] if sys.platform == "win32" else ["test_*.py"]
