"""A world: who there is, what there is to rate, and what each would really say."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from paris_tui.engine.arrays import Bools, Floats, Ints
from paris_tui.engine.scale import Scale
from paris_tui.engine.truth import Truth
from paris_tui.settings import Source


@dataclass(frozen=True, eq=False)
class Camps:
    """The true sides, as int8: RED, BLUE, or 0 for neither."""

    users: Ints
    items: Ints
    lean: Floats  # of each item: half of (red's mean rating − blue's), on 1..10; 0 if unknown
    names: Mapping[int, str] = field(default_factory=dict)  # by camp, if they have any
    # By camp: all its own items, the most defining first. The first three say what it stands for.
    defining: Mapping[int, Sequence[int]] = field(default_factory=dict)
    common: Bools | None = None  # the items that both camps like on average
    given: bool = False  # by the file, and not found in its ratings

    def named(self, names: Mapping[int, str]) -> "Camps":
        """With these names, if any. One that the camps already have never changes sides."""
        had = {name.casefold(): camp for camp, name in self.names.items()}
        if any(had.get(name.casefold()) == -camp for camp, name in names.items()):
            names = {-camp: name for camp, name in names.items()}
        return replace(self, names=names or self.names)


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class World:
    """Users and items are numbered from 0; `users` and `items` hold the source's own ids.

    All text is as the source gave it: pass it through `text.plain` before showing it.
    """

    name: str  # short, for a heading; never a path
    address: str  # the --world that loads it again, from any folder, with ~ for the home folder
    scale: Scale
    users: Sequence[str]
    items: Sequence[str]
    titles: Sequence[str]  # one an item: its id, where the source has no better
    truth: Truth
    camps: Camps | None
    fingerprint: str  # changes whenever an id, a rating, the scale or a camp does
    no_camps: str = ""  # why `camps` is None, as a sentence
    user_names: Sequence[str] | None = None
    groups: Sequence[str] | None = None  # each user's by the source, or "": to compare camps with
    credit: str = ""
    understood: dict[str, str] = field(default_factory=dict)  # how its file was read
    left_out: list[str] = field(default_factory=list)
    generated: bool = False
    # With --fill: the ratings that were really given, and the mean squared errors on held-out
    # ones, on `scale`, of the model (`error`) and of the items' means (`baseline_error`).
    unfilled: Truth | None = None
    fill: dict[str, float] | None = None
    source: Source | None = None  # set for Python users, whose runs must record it

    @property
    def recorded(self) -> Truth:
        """The ratings that can be known at the start: never those that --fill supplied."""
        return self.unfilled or self.truth

    @property
    def has_gaps(self) -> bool:
        """Whether --fill would have any ratings to supply."""
        return bool((self.truth.counts < len(self.items)).any())

    def camps_of(self, lists: Ints) -> Ints:
        """The camp of each item in lists that are padded with −1, which has none."""
        if self.camps is None:
            return np.zeros(lists.shape, np.int8)
        return self.camps.items[lists] * (lists >= 0)

    def common_of(self, lists: Ints) -> Floats:
        """1 for each item that both camps like, and 0 for another. NaN where there is no saying."""
        if self.camps is None or self.camps.common is None:
            return np.full(lists.shape, np.nan)
        return np.where(lists >= 0, self.camps.common[lists], np.nan)

    def doubts(self) -> list[str]:
        """Sentences on what its file's owner should check."""
        said = self.understood.items()
        return [f"{label}: {doubt}." for label, doubt in said if label.startswith("Check")]

    def reading_notes(self) -> list[str]:
        """Sentences on its file's scale, what its owner should check, and what was left out."""
        notes, scale = [], self.scale
        if not (self.generated or scale.votes):
            notes.append(f"{self.name} is read on a scale of {scale.low:g} to {scale.high:g}.")
        notes += self.doubts()
        if self.left_out:
            notes.append(f"Left out of {self.name} ({'; '.join(self.left_out)}).")
        return notes

    def __repr__(self) -> str:
        return f"<World {self.name!r}: {len(self.users):,} users, {len(self.items):,} items>"
