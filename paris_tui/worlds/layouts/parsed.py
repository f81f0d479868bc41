"""What every layout hands on."""

from dataclasses import dataclass, field

from paris_tui.engine.arrays import Bools, Floats, Ints
from paris_tui.engine.scale import Scale
from paris_tui.worlds.layouts.scales import Scaled
from paris_tui.worlds.layouts.values import Values
from paris_tui.worlds.tables.table import CodedColumn, Table
from paris_tui.worlds.vocabulary import CORE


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
    roles: dict[str, int] = field(default_factory=dict)  # the table's columns of users, times…
    # Each of these goes from an id to some text.
    titles: dict[str, str] = field(default_factory=dict)
    user_names: dict[str, str] = field(default_factory=dict)
    user_camps: dict[str, str] = field(default_factory=dict)
    item_camps: dict[str, str] = field(default_factory=dict)
    groups: dict[str, str] = field(default_factory=dict)  # the source's own, to compare camps with
    credit: str = ""

    def take_titles(self, titles: dict[str, str], file: str) -> bool:
        if fitting := bool(self.items.among(list(titles)).sum() >= len(self.rows) / 2):
            self.titles, self.understood["Titles"] = titles, f"from {file}"
        else:
            self.table.left_out.append(f"the titles in {file}, which are of other items")
        return fitting

    def drop(self, unwanted: Bools, why: str) -> None:
        if not (kept := ~unwanted).all():
            self.table.leave_out(unwanted.sum(), "vote", why)
            self.rows, self.ratings = self.rows[kept], self.ratings[kept]
            self.users, self.items = self.users.at(kept), self.items.at(kept)


def gather(
    values: Values, ids: dict[str, CodedColumn], rated: Scaled, layout: str, across: str = ""
) -> ParsedRatings:
    """`ids` has each row's user and item; for the role that runs `across`, each column's."""
    rows = values.rows if across or len(values.rows) < len(values.table) else slice(None)
    users, items = (ids[r].at(values.columns if r == across else rows) for r in CORE[:2])
    values.ask(users.blank() | items.blank(), "lacks its user or item; fill that in, or remove it")
    return ParsedRatings(values.table, values.rows, users, items, *rated, {"Layout": layout})
