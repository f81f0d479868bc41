"""Which columns of a matrix are items, where --item-columns does not say."""

import statistics
from collections import Counter

import numpy as np

from paris_tui.engine.arrays import Floats, Ints
from paris_tui.errors import ParisError
from paris_tui.settings import Source
from paris_tui.worlds.answers import NEUTRAL, YES_NO
from paris_tui.worlds.layouts.columns import as_option
from paris_tui.worlds.layouts.scales import are_codes, likely_codes
from paris_tui.worlds.layouts.values import GIVEN, KINDS, NUMBER, TEXT, Values
from paris_tui.worlds.messages import unclear
from paris_tui.worlds.tables.table import Table
from paris_tui.worlds.vocabulary import key, seldom_rated

TOPS = (1, 5, 7, 10, 20, 100)  # where scales end
MOST_STEPS = 13  # of a scale in words: 0..10, a blank and a "don't know"


@np.errstate(over="ignore")  # a cell can hold 1e308
def choose_items(
    table: Table, rows: Ints, columns: Ints, values: Values, source: Source
) -> list[int]:
    """From the cells that are not blank, column after column."""
    items, kind = _commonest_kind(table, columns, values, source)
    if kind == TEXT or len(items) < 2:
        return items
    if np.bincount(columns)[items].sum() < len(columns) or (values.kinds == TEXT).any():
        read = np.isin(columns, items) & (values.kinds != TEXT)
        rows, columns, values = rows[read], columns[read], values.at(read)
    numbers, sizes = values.numbers, np.bincount(columns)
    own = {n: each for n, each in enumerate(np.split(numbers, sizes.cumsum())) if len(each)}
    # A fact about a person is there for most of them, which a rare item's ratings are not.
    filled = np.bincount(rows)
    dense = [n for n in own if 2 * len(own[n]) > np.count_nonzero(filled)]
    others: set[int] = set()
    if kind == NUMBER and dense:
        top = _top(own, source)
        beyond = {n for n in dense if _beyond(own[n], top, bool(source.scale))}
        others |= beyond if 2 * len(beyond) < len(own) else set()
        uneven = np.bincount(columns[2 * numbers != np.rint(2 * numbers)], minlength=len(sizes))
        averages = {n for n in dense if 4 * uneven[n] > len(own[n])}
        if 2 * len(averages) < len(own) and uneven[[*averages]].sum() == uneven.sum():
            others |= averages
        # As Jester's first column does, one may say how many ratings its row has.
        matches = np.bincount(columns[numbers == (filled - 1)[rows]], minlength=len(sizes))
        others |= {n for n in dense if matches[n] == sizes[n] > 4 and np.ptp(own[n])}
    doubted = [n for n in dense if seldom_rated(table.questions.get(n) or table.heading(n))]
    if doubted and len(rest := numbers[~np.isin(columns, [*others, *doubted])]):
        others |= {n for n in doubted if _unlike(own[n], rest)}
    others |= {n for n in dense if key(table.heading(n)) == "consent" and not np.ptp(own[n])}
    items = [n for n in items if n not in others]
    if kind == NUMBER and not source.scale:
        _check_scales(table, items, {n: own[n] for n in dense if n not in others}, source)
    return items


def _commonest_kind(
    table: Table, columns: Ints, values: Values, source: Source
) -> tuple[list[int], int]:
    """The columns with the commonest kind of answer, and that kind."""
    size = len(table.columns) * len(KINDS)
    cells = np.bincount(columns * len(KINDS) + values.kinds, minlength=size).reshape(-1, len(KINDS))
    if source.answers and cells[:, GIVEN].any():
        return np.flatnonzero(4 * cells[:, GIVEN] > cells.sum(1)).tolist(), GIVEN
    groups = _by_kind(table, cells)
    # A column where all are neutral fits any scale in words.
    undecided = groups.pop(KINDS.index(NEUTRAL), []) if len(groups) > 1 else []
    best = max(groups, key=lambda kind: len(groups[kind]), default=TEXT)
    items = groups.pop(best, [])
    for kind, rival in groups.items():
        # Beside a scale, numbers and yes or no are mostly about the person. Other scales are not.
        minor = kind in (NUMBER, KINDS.index(YES_NO)) and KINDS[best] != YES_NO
        minor |= kind == TEXT and 2 * len(rival) < len(items)
        if len(rival) == len(items) or (len(rival) > 1 and not minor):
            kinds = f"{KINDS[best]} and {KINDS[kind]}"
            raise _two_scales(table, items, rival, kinds, source, mixable=min(best, kind) > TEXT)
    return sorted(items + undecided * (best != NUMBER)), best


def _by_kind(table: Table, cells: Ints) -> dict[int, list[int]]:
    """A column's kind is that of most of its cells. Prose is of no kind."""
    neutral, totals = KINDS.index(NEUTRAL), cells.sum(1)
    known = cells * ~np.isin(np.arange(len(KINDS)), (TEXT, neutral))
    kinds = np.where(known.any(1), known.argmax(1), neutral)
    kinds[2 * cells[:, TEXT] > totals] = TEXT
    # Words that are not known are a scale all the same, if several columns use the same few.
    texts = {n: table[n].texts for n in np.flatnonzero(kinds == TEXT).tolist()}
    words = {n: {*t.to_pylist()} - {""} for n, t in texts.items() if len(t) <= MOST_STEPS}
    uses = Counter(word for each in words.values() for word in each)
    scaled = {n for n, each in words.items() if 2 * sum(uses[w] > 1 for w in each) > len(each) > 1}
    groups: dict[int, list[int]] = {}
    for column in np.flatnonzero(totals).tolist():
        if column not in texts or column in scaled:
            groups.setdefault(int(kinds[column]), []).append(column)
    return groups


def _top(own: dict[int, Floats], source: Source) -> float:
    """The end of the scale that holds most of the columns."""
    if ends := source.scale_ends():
        return max(map(abs, ends))
    usual = statistics.median_low(np.abs(numbers).max() for numbers in own.values())
    return min((top for top in TOPS if top >= usual), default=np.inf)


def _beyond(numbers: Floats, top: float, given: bool) -> bool:
    """As ages are beside 1..5: too far for a favourite item, and not through codes such as 99."""
    sizes = np.abs(numbers)
    if sizes.max() <= top:
        return False
    if sizes.min() <= top and are_codes(np.unique(sizes[sizes > top])):
        return False
    far = np.median(sizes) > max(10, 2 * top) or sizes.min() > max(10, top + 1)
    return bool(np.mean(sizes > top) > 0.25 if given else far)


def _unlike(numbers: Floats, rest: Floats) -> bool:
    """Party or Year is an item only if its values span much what the other ratings do."""
    spanned = np.mean((numbers.min() <= rest) & (rest <= numbers.max()))
    top = min((top for top in TOPS[1:] if top >= np.abs(rest).max()), default=np.inf)
    narrow = len(numbers) > 4 and spanned ** len(numbers) < 0.01
    return bool(narrow or np.abs(numbers).max() > top)


def _check_scales(table: Table, items: list[int], own: dict[int, Floats], source: Source) -> None:
    """Ask, where some columns stop at the end of a shorter scale than the others use."""
    peaks = {n: np.abs(numbers).max() for n, numbers in own.items() if len(numbers) > 4}
    for top in TOPS[:4]:
        short, longer = [n for n in peaks if peaks[n] <= top], [n for n in peaks if peaks[n] > top]
        if not (short and longer):
            continue
        low, high = (np.concatenate([own[n] for n in each]) for each in (short, longer))
        # A short scale's top is well used. A few columns must show that twice as clearly as most.
        few, doubt = (longer, 1) if len(short) > len(longer) else (short, 2)
        crowded = top > 1 and np.sum(low == top) - len(short) >= doubt * max(4, len(low) / 10)
        sliders = top == 10 and np.quantile(high, 0.75) > 20 and (low % 1 == 0).all()
        flags = top == 1 and low.min() == 0 < high.min()
        coded = len(likely_codes(*np.unique(np.append(low, high), return_counts=True)))
        if flags or ((crowded or sliders) and not coded):
            most, what = sorted({*items} - {*few}), f"up to {low.max():g} and up to {high.max():g}"
            raise _two_scales(table, most, few, what, source, mixable=True)


def _two_scales(
    table: Table, most: list[int], few: list[int], what: str, source: Source, mixable: bool
) -> ParisError:
    choices = {"the items are the rest": most, "only these are": few}
    choices |= {"all are, on one scale": sorted(most + few)} if mixable else {}
    readings = {reading: {"item_columns": as_option(table, n)} for reading, n in choices.items()}
    problem = f"{table.name} has answers of two kinds, {what}; the odd columns are"
    return unclear(source, f"{problem} {table.headings(few)}", readings)
