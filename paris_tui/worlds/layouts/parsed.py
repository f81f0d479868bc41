"""What every layout hands on."""

from dataclasses import dataclass, field

import numpy as np

from paris_tui.engine.arrays import Bools, Floats, Ints
from paris_tui.engine.scale import HIGH, LOW, Scale
from paris_tui.worlds.tables.table import CodedColumn, Table

VOTES = Scale(LOW, HIGH, votes=True)


@dataclass
class ParsedRatings:
    """One entry for each rating as it was written: in the file's order, repeats and all."""

    table: Table
    rows: Ints  # each entry's row in the table
    users: CodedColumn
    items: CodedColumn
    ratings: Floats  # on `scale`; NaN is a pass, which takes back an earlier rating
    scale: Scale
    understood: dict[str, str]  # how the table was read, for `paris inspect`
    time: int | None = None  # the table's column of times
    # Each of these goes from an id to some text.
    titles: dict[str, str] = field(default_factory=dict)
    user_names: dict[str, str] = field(default_factory=dict)
    user_camps: dict[str, str] = field(default_factory=dict)
    item_camps: dict[str, str] = field(default_factory=dict)
    groups: dict[str, str] = field(default_factory=dict)  # the source's own, to compare camps with
    reds: set[str] = field(default_factory=set)  # users whose camp, once found, is the red one
    credit: str = ""
    unmatched: list[str] = field(default_factory=list)  # of --missing and --answers

    @property
    def name(self) -> str:
        return self.table.name

    @property
    def left_out(self) -> list[str]:
        return self.table.left_out

    def drop(self, unwanted: Bools, why: str) -> None:
        """Leave entries out, and say so. `why` has a {} for their count."""
        if count := np.count_nonzero(unwanted):
            self.table.left_out.append(why.replace("{}", f"{count:,}", 1))
            kept = ~unwanted
            self.rows, self.ratings = self.rows[kept], self.ratings[kept]
            self.users, self.items = self.users.at(kept), self.items.at(kept)
