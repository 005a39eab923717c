"""The system's limit on open files, of which each player needs one."""

import sys
from contextlib import suppress

SPARE = 64
"""For the store, the workers' pipes, the web files and the like."""
_WORTH_TRYING = (1_048_576, 65_536, 10_240)
"""macOS reports no hard limit, and then refuses anything above one of its own."""


def room_for_sockets() -> int:
    """Raises this process's limit as far as it may. Returns how many sockets that leaves room for."""
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return sys.maxsize
    for wanted in _WORTH_TRYING if hard == resource.RLIM_INFINITY else (hard,):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            return max(0, max(soft, wanted) - SPARE)
    return max(0, soft - SPARE)
