"""What happened. The screen draws events, files store them, and summaries come from them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from paris_tui.engine.arrays import Bools, Floats, Ints
from paris_tui.text import plain

KINDS = ("start", "rate", "skip", "dial", "switch")
START, RATE, SKIP, DIAL, SWITCH = range(len(KINDS))
ACTORS = ("person", "simulated")
PERSON, SIMULATED = range(len(ACTORS))


class Names(Protocol):
    """The text behind the numbers that events use for users and items."""

    @property
    def users(self) -> Sequence[str]: ...
    @property
    def items(self) -> Sequence[str]: ...
    @property
    def titles(self) -> Sequence[str]: ...


@dataclass(frozen=True, slots=True)
class Shown:
    """One item of a list. Ratings are on the world's own scale."""

    item: str
    title: str
    camp: int
    predicted: float
    phi: float
    truth: float | None


@dataclass(frozen=True, slots=True)
class Event:
    """One row of `Events`, in plain Python values."""

    step: int
    time: datetime
    event: str
    actor: str
    user: str
    camp: int
    recommender: str
    discovery: float
    shown: tuple[Shown, ...]
    item: str | None
    rating: float | None
    ovhr_u: float | None
    ovhr_tk: float | None
    mse_train: float | None
    mse_test: float | None
    opposite_share: float | None
    opposite_baseline: float | None
    opinion: float | None
    pool: int
    note: str | None


class Events(NamedTuple):
    """The columns of a session file, which docs/sessions.md describes.

    A missing number is NaN. A missing item, and a place past the end of a list, is −1.
    """

    step: Ints
    run: Ints
    time: Ints  # microseconds since 1970, UTC
    event: Ints  # a place in KINDS
    actor: Ints  # a place in ACTORS
    user: Ints
    camp: Ints
    recommender: NDArray[Any]
    discovery: Floats
    shown: Ints
    shown_camp: Ints
    shown_predicted: Floats
    shown_phi: Floats
    shown_truth: Floats
    item: Ints
    rating: Floats
    ovhr_u: Floats
    ovhr_tk: Floats
    mse_train: Floats
    mse_test: Floats
    opposite_share: Floats
    opposite_baseline: Floats
    batch: Ints
    opinion: Floats
    pool: Ints
    note: NDArray[Any]

    @property
    def size(self) -> int:
        return len(self.step)

    def take(self, rows: Any) -> "Events":
        return Events(*(column[rows] for column in self))

    @classmethod
    def join(cls, parts: Sequence["Events"]) -> "Events":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def answered(self) -> Bools:
        """The rows whose list was rated from or skipped, and so counts as shown."""
        answered: Bools = (self.event == RATE) | (self.event == SKIP)
        return answered

    def picked(self) -> Bools:
        """The place in each list that was rated, if any."""
        picked: Bools = (self.shown == self.item[:, None]) & (self.shown >= 0)
        return picked

    def opposite(self) -> Bools:
        return self.shown_camp * self.camp[:, None] < 0

    def at(self, row: int, labels: Names) -> Event:
        item = self.item.item(row)
        lists = self.shown, self.shown_camp, self.shown_predicted, self.shown_phi, self.shown_truth
        return Event(
            step=self.step.item(row),
            time=datetime.fromtimestamp(0, UTC) + timedelta(microseconds=self.time.item(row)),
            event=KINDS[self.event[row]],
            actor=ACTORS[self.actor[row]],
            user=labels.users[self.user.item(row)],
            camp=self.camp.item(row),
            recommender=self.recommender[row],
            discovery=self.discovery.item(row),
            shown=tuple(
                Shown(
                    labels.items[each],
                    plain(labels.titles[each]),
                    camp,
                    predicted,
                    phi,
                    number(truth),
                )
                for each, camp, predicted, phi, truth in zip(
                    *(column[row].tolist() for column in lists), strict=True
                )
                if each >= 0
            ),
            item=labels.items[item] if item >= 0 else None,
            pool=self.pool.item(row),
            note=self.note[row],
            **{name: number(getattr(self, name).item(row)) for name in _OPTIONAL},
        )


_OPTIONAL = (
    *("rating", "ovhr_u", "ovhr_tk", "mse_train", "mse_test"),
    *("opposite_share", "opposite_baseline", "opinion"),
)


def number(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None
