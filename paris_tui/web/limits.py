"""What a room refuses, and when. docs/classroom.md states these."""

import time

MOST_SEATS = 2000
MOST_BYTES = 64 << 10  # in a request's body: a full page of questions is under a tenth of it
BODY_SECONDS = 20
SEAT_RATE, SEAT_BURST = 20, 300  # requests a second, and at once
GUESS_RATE, GUESS_BURST, GUESS_WAIT = 2, 20, 10  # wrong codes; the longest wait, in seconds


class Refusal(Exception):
    """A request that is not served. The sentence is for the person who sent it."""

    def __init__(self, status: int, sentence: str) -> None:
        super().__init__(sentence)
        self.status = status


class Allowance:
    """A token bucket, kept as the time at which it will be full again."""

    def __init__(self, rate: float, burst: int) -> None:
        self._interval, self._slack, self._full_at = 1 / rate, (burst - 1) / rate, 0.0

    def wait(self) -> float:
        """Seconds until there is a token."""
        return max(0.0, self._full_at - self._slack - time.monotonic())

    def spend(self) -> None:
        self._full_at = max(self._full_at, time.monotonic()) + self._interval
