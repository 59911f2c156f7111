"""How often something may be done: at a steady rate, or in a burst after a quiet spell."""

import time
from collections import OrderedDict

BURST_PERIODS = 5
"""A burst is this many periods' worth: a rate of 200 a second lets 1,000 through at once."""

_MOST_KEYS = 10_000


class TokenBucket:
    __slots__ = ("_burst", "_counted_at", "_per_second", "_tokens")

    def __init__(self, count: int, *, seconds: int) -> None:
        self._per_second = count / seconds
        self._burst = BURST_PERIODS * count
        self._tokens = float(self._burst)
        self._counted_at = time.monotonic()

    def has_token(self) -> bool:
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        return self._tokens >= 1

    def take(self, *, on_credit: bool = False) -> bool:
        if self.has_token() or on_credit:
            self._tokens -= 1
            return True
        return False

    def borrow(self, count: int) -> float:
        """Take tokens whether or not they are there. Returns the seconds until the debt is paid."""
        self.has_token()
        self._tokens -= count
        return max(-self._tokens / self._per_second, 0)


class Buckets:
    """A bucket for each key. When there are too many, that of the key that has been quiet longest goes."""

    def __init__(self, count: int, *, seconds: int = 60) -> None:
        self._count = count
        self._seconds = seconds
        self._buckets: OrderedDict[str, TokenBucket] = OrderedDict()

    def has_token(self, key: str) -> bool:
        return key not in self._buckets or self._use(key).has_token()

    def take(self, key: str, *, on_credit: bool = False) -> bool:
        return self._use(key).take(on_credit=on_credit)

    def borrow(self, key: str, count: int) -> float:
        return self._use(key).borrow(count)

    def _use(self, key: str) -> TokenBucket:
        if key not in self._buckets:
            if len(self._buckets) >= _MOST_KEYS:
                self._buckets.popitem(last=False)
            self._buckets[key] = TokenBucket(self._count, seconds=self._seconds)
        self._buckets.move_to_end(key)
        return self._buckets[key]
