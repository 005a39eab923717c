"""Seats' names: each must show, and none may look like another in its room."""

import unicodedata
from collections import Counter
from dataclasses import dataclass, field

from disarm import skeleton_key

from numerica_protocol.errors import Refusal
from numerica_protocol.text import name_key, tidy
from numerica_server.limits import Limits, over_limit


@dataclass(slots=True)
class TakenNames:
    _looks: Counter[str] = field(default_factory=Counter)
    """Counted, since a stored room may hold look-alikes that newer Unicode data has found out."""

    def add(self, name: str) -> None:
        self._looks.update(_looks(name))

    def remove(self, name: str) -> None:
        for look in _looks(name):
            self._looks[look] -= 1
            if not self._looks[look]:
                del self._looks[look]

    def __contains__(self, name: str) -> bool:
        return any(look in self._looks for look in _looks(name))


def checked_name(typed: str, limits: Limits) -> str:
    name = tidy(typed)
    if len(name) > limits.max_name:
        raise over_limit(limits, "max_name", f" Yours has {len(name):,}.")
    if not _skeleton(name):
        raise Refusal("bad_message", "A name needs at least one letter or sign that shows.")
    return name


def free_name(typed: str, taken: TakenNames, limits: Limits, last_numbers: dict[str, int]) -> str:
    """The name, with a number after it if it looks like a taken one. Counting goes on from `last_numbers`."""
    name = wanted = checked_name(typed, limits)
    key = _skeleton(name.casefold())
    while name in taken:
        last_numbers[key] = last_numbers.get(key, 1) + 1
        name = f"{wanted} {last_numbers[key]}"
    return name


def _looks(name: str) -> set[str]:
    """How it reads in any case, and how it looks as typed, where a capital I passes for l but a capital L does not."""
    return {"reads " + _skeleton(name.casefold()), "looks " + _skeleton(name.replace("L", "L_"), digits="tr39")}


def _skeleton(name: str, digits: str = "numeric") -> str:
    """By Unicode's list of confusable characters, less what does not show and any accent with no letter under it."""
    skeleton = name_key(skeleton_key(name, digit_policy=digits))
    start = next((at for at, char in enumerate(skeleton) if unicodedata.category(char)[0] not in "MC"), len(skeleton))
    return skeleton[start:]
