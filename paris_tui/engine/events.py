"""What happened. The screen draws events, files store them, and summaries come from them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from paris_tui.camps import BLUE, RED, is_opposite
from paris_tui.engine.arrays import Bools, Floats, Ints
from paris_tui.text import plain

KINDS = ("start", "rate", "skip", "dial", "switch", "pass")
START, RATE, SKIP, DIAL, SWITCH, PASS = range(len(KINDS))
ANSWERS = (RATE, SKIP, PASS)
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
    predicted: float  # NaN from a scorer that gives only scores
    phi: float
    truth: float | None


@dataclass(frozen=True, slots=True)
class Status:
    """A user's list and figures, in plain Python values."""

    user: str
    camp: int
    recommender: str
    discovery: float
    shown: tuple[Shown, ...]
    ovhr_u: float | None
    ovhr_tk: float | None
    mse_train: float | None
    mse_test: float | None
    opposite_share: float | None
    opposite_baseline: float | None
    opinion: float | None
    pool: int
    note: str | None

    @classmethod
    def of(cls, columns: Mapping[str, Any], row: int, names: Names, **more: Any) -> Self:
        """From a row of columns that are named as in `Events`."""
        lists = (columns[name][row].tolist() for name in _LISTS)
        values = {name: columns[name].item(row) for name in _PLAIN}
        values |= {name: number(columns[name].item(row)) for name in _OPTIONAL}
        return cls(
            user=names.users[columns["user"].item(row)],
            shown=tuple(
                Shown(names.items[n], plain(names.titles[n]), camp, predicted, phi, number(truth))
                for n, camp, predicted, phi, truth in zip(*lists, strict=True)
                if n >= 0
            ),
            **values,
            **more,
        )


_LISTS = ("shown", "shown_camp", "shown_predicted", "shown_phi", "shown_truth")
_PLAIN = ("camp", "recommender", "discovery", "pool", "note")
_OPTIONAL = (
    *("ovhr_u", "ovhr_tk", "mse_train", "mse_test"),
    *("opposite_share", "opposite_baseline", "opinion"),
)


@dataclass(frozen=True, slots=True)
class Event(Status):
    """One row of `Events`."""

    step: int
    time: datetime
    event: str
    actor: str
    item: str | None
    rating: float | None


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
    opposite_left: Floats
    ideal_dcg: Floats
    shown_common: Floats  # 1 or 0
    placing: Bools
    condition: NDArray[Any]

    @property
    def size(self) -> int:
        return len(self.step)

    def take(self, rows: Any) -> "Events":
        return Events(*(column[rows] for column in self))

    @classmethod
    def join(cls, parts: Sequence["Events"]) -> "Events":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def answered(self) -> Bools:
        """The rows whose list was rated from, passed on or skipped, and so counts as shown."""
        answered: Bools = (self.event == RATE) | (self.event == SKIP) | (self.event == PASS)
        return answered

    def picked(self) -> Bools:
        """The place in each list that was rated, if any."""
        rated = np.where(self.event == PASS, -1, self.item)[:, None]
        picked: Bools = (self.shown == rated) & (self.shown >= 0)
        return picked

    def used(self) -> Bools:
        """The places whose items left the pool: rated, passed on, or in a skipped list."""
        used: Bools = (self.shown == self.item[:, None]) | (self.event == SKIP)[:, None]
        return used & (self.shown >= 0)

    def opposite(self) -> Bools:
        opposite: Bools = is_opposite(self.shown_camp, self.camp[:, None])
        return opposite

    def ovhr_terms(self) -> tuple[Bools, Bools, Bools, Bools]:
        """The places that count above and below the line of OVHR_u, and then of OVHR_tk."""
        sided = (self.answered() & (self.camp != 0))[:, None]
        picked, shown, opposite = self.picked() & sided, (self.shown >= 0) & sided, self.opposite()
        return picked & opposite, picked, shown & opposite, shown

    def of_other_camp(self, red: Floats | int, blue: Floats | int) -> Floats:
        """For each row, whichever figure is its user's other camp's. NaN if they have no camp."""
        return np.where(self.camp == RED, blue, np.where(self.camp == BLUE, red, np.nan))

    def at(self, row: int, names: Names) -> Event:
        item = self.item.item(row)
        return Event.of(
            self._asdict(),
            row,
            names,
            step=self.step.item(row),
            time=datetime.fromtimestamp(0, UTC) + timedelta(microseconds=self.time.item(row)),
            event=KINDS[self.event[row]],
            actor=ACTORS[self.actor[row]],
            item=names.items[item] if item >= 0 else None,
            rating=number(self.rating.item(row)),
        )


def number(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None
