"""Token buckets, on which the rate limits are built."""

from collections.abc import Hashable


class TokenBucket:
    """Lets each key do `burst` things at once and `rate` a second after that. A burst of 0 is no limit."""

    __slots__ = ("_burst", "_full_at", "_rate")

    def __init__(self, burst: float, rate: float) -> None:
        self._burst, self._rate = burst, rate
        self._full_at: dict[Hashable, float] = {}

    def used(self, key: Hashable, now: float) -> float:
        return max(0.0, self._full_at.get(key, now) - now) * self._rate

    def is_spent(self, key: Hashable, now: float) -> bool:
        return bool(self._burst) and self.used(key, now) > self._burst - 0.999

    def spend(self, key: Hashable, now: float, cost: float = 1) -> None:
        if self._burst:
            self._full_at[key] = max(self._full_at.get(key, now), now) + cost / self._rate

    def take(self, key: Hashable, now: float) -> bool:
        if self.is_spent(key, now):
            return False
        self.spend(key, now)
        return True

    def give_back(self, key: Hashable) -> None:
        if key in self._full_at:
            self._full_at[key] -= 1 / self._rate

    def forget(self, key: Hashable) -> None:
        self._full_at.pop(key, None)

    def forget_full(self, now: float) -> None:
        self._full_at = {key: at for key, at in self._full_at.items() if at > now}
