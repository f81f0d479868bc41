"""Keeps addresses out of a world, and so out of every session, export and screen."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from paris_tui.engine.arrays import Floats
from paris_tui.worlds.layouts.parsed import ParsedRatings
from paris_tui.worlds.messages import ADDRESS, IP_ADDRESS, masked
from paris_tui.worlds.tables.table import CodedColumn, coded
from paris_tui.worlds.vocabulary import is_private, key


def hide_addresses(parsed: ParsedRatings) -> None:
    """Ids that are addresses, or names in a form, are numbered. In text, an address is masked."""
    table, column = parsed.table, parsed.roles.get("user")
    in_form = key(table.heading(0)) == "timestamp" and not table.has("username")
    private = column is not None and is_private(table.heading(column), in_form)
    private &= not table.source.user_column
    if private or _holds(parsed.users, f"{ADDRESS}|{IP_ADDRESS}"):
        parsed.users, numbers = _numbered(parsed.users, parsed.items, parsed.ratings)
        what = "the users' names or telephones" if private else "the users' addresses"
        parsed.user_camps, parsed.groups = (
            _renamed(each, numbers) for each in (parsed.user_camps, parsed.groups)
        )
        parsed.table.left_out.append(f"{what}, for numbers (--keep-ids keeps them)")
    if _holds(parsed.items, ADDRESS):
        parsed.items, numbers = _numbered(parsed.items, parsed.users, parsed.ratings)
        worded = {id: id for id in numbers if " " in id}
        parsed.titles = _renamed(worded | parsed.titles, numbers)
        parsed.item_camps = _renamed(parsed.item_camps, numbers)
        parsed.table.left_out.append(
            "addresses among the items, for numbers (--keep-ids keeps them)"
        )
    found = 0
    labels = parsed.user_names, parsed.user_camps, parsed.item_camps, parsed.groups
    for texts in (parsed.titles, *labels):
        changed = {
            id: new for id, old in texts.items() if "@" in old and (new := masked(old)) != old
        }
        texts.update(changed)
        found += len(changed)
    if found:
        parsed.table.left_out.append(
            f"addresses in titles and labels (--keep-ids keeps them): {found:,}"
        )


def _holds(ids: CodedColumn, pattern: str) -> bool:
    texts = ids.texts.filter(pc.invert(pc.ascii_is_alnum(ids.texts)))  # far quicker than a pattern
    return bool(pc.any(pc.match_substring_regex(texts, pattern)).as_py())


def _numbered(
    ids: CodedColumn, others: CodedColumn, ratings: Floats
) -> tuple[CodedColumn, dict[str, str]]:
    """The new ids, and the new one for each old one.

    The numbers follow from the ratings alone. A hash of an address can be reversed, and the order
    of the alphabet or of the rows can be matched against a class list.
    """
    people = coded(pc.utf8_lower(ids.texts))  # Ada@ and ada@ are one person
    codes, size = people.codes[ids.codes], len(people.texts)
    place = np.zeros(len(others.texts), np.uint64)
    used = np.flatnonzero(np.bincount(others.codes))
    place[used] = pc.rank(others.texts.take(used)).to_numpy()
    weights = np.random.default_rng(0).integers(0, 2**40, len(used) + 1, np.uint64)
    steps = np.unique(ratings, return_inverse=True)[1].astype(np.uint64) + np.uint64(1)
    marks = np.zeros(size, np.uint64)
    np.add.at(marks, codes, weights[place[others.codes]] * steps)
    order = np.lexsort(
        (pc.rank(people.texts).to_numpy(), marks, np.bincount(codes, minlength=size) == 0)
    )
    numbers = pa.array(order.argsort() + 1).cast(pa.large_string())
    new = numbers.take(people.codes).to_pylist()
    return CodedColumn(numbers, codes), dict(zip(ids.texts.to_pylist(), new, strict=True))


def _renamed(texts: dict[str, str], numbers: dict[str, str]) -> dict[str, str]:
    return {numbers[id]: text for id, text in texts.items() if id in numbers}
