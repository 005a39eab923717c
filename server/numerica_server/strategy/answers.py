"""Answers that are kept, so that asking again costs nothing."""

import pickle
from collections import OrderedDict
from typing import Any

ENTRY_BYTES = 200
"""About what a key and its place in the dictionary take."""


class Answers:
    """Those used least lately make way. They are kept pickled, which makes them small and their size known."""

    def __init__(self, most_bytes: int) -> None:
        self._free = most_bytes
        self._kept: OrderedDict[bytes, bytes] = OrderedDict()

    def __contains__(self, key: bytes) -> bool:
        return key in self._kept

    def __getitem__(self, key: bytes) -> Any:
        self._kept.move_to_end(key)
        return pickle.loads(self._kept[key])

    def __setitem__(self, key: bytes, answer: object) -> None:
        if key not in self._kept:
            self._kept[key] = pickle.dumps(answer)
            self._free -= len(self._kept[key]) + ENTRY_BYTES
        while self._free < 0:
            self._free += len(self._kept.popitem(last=False)[1]) + ENTRY_BYTES
