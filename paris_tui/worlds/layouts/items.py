"""What a matrix leaves out: statistics, and columns that are not items."""

import re
from bisect import bisect_left
from collections import Counter
from statistics import median_low

import numpy as np
import pyarrow as pa

from paris_tui.engine.arrays import Bools, Floats, Ints
from paris_tui.worlds.answers import NEUTRAL, YES_NO
from paris_tui.worlds.layouts.columns import as_option
from paris_tui.worlds.layouts.scales import are_codes, likely_codes
from paris_tui.worlds.layouts.titles import grid_titles
from paris_tui.worlds.layouts.values import GIVEN, KINDS, NUMBER, TEXT, Values, read_values
from paris_tui.worlds.tables.table import TOP, CodedColumn, Table, coded
from paris_tui.worlds.vocabulary import SUMMARY, seldom_rated

TOPS = (1, 5, 7, 10, 20, 100, np.inf)  # where scales end
_CODED = re.compile(r"(?i)[qv]\d")  # Q3_1, V12
MOST_STEPS = 13  # of a scale in words: 0..10, a blank and a "don't know"


@np.errstate(all="ignore")  # a cell can hold 1e308
def item_ratings(table: Table, rated: list[int], side: CodedColumn) -> Values:
    """Without blanks and statistics, and of items alone."""
    values, corner = read_values(table, rated), table[table.in_use()[0]]
    rows, columns, numbers = values.rows, values.columns, values.numbers
    totals = np.any([_statistics(n, rows, columns, numbers) for n in (side, corner)], axis=0)
    if not table.source.item_columns:
        derived = _statistics(coded(pa.array(table.header)), columns, rows, numbers)
        items = _choose_items(values.at(~totals[rows] & ~derived[columns]).rated())
        if not np.isin(columns, items).all():  # the rest must not turn the scale round
            values = read_values(table, items)
    table.left_out += [f"row {table.first_row + n}, a statistic" for n in totals.nonzero()[0][:TOP]]
    ratings = (values := values.at(~totals[values.rows])).rated()
    unrated = np.bincount(ratings.rows, minlength=len(table)) == 0
    table.leave_out(np.sum(unrated & ~totals & ~corner.blank()), "row", "with no rating")
    table.leave_out(len(values.rows) - len(ratings.rows), "cell", "marked as no rating")
    return ratings


def _statistics(names: CodedColumn, along: Ints, across: Ints, numbers: Floats) -> Bools:
    """Rows or columns named as a statistic, and others that hold just what a statistic would."""
    found, extremes = names.matching(SUMMARY), names.matching(r"(?i)^m(ax|in)\.?$")
    read, last = np.isfinite(numbers) & ~found[along], along.max(initial=0)
    # Under any name, the last may hold the sums or the means, which are seldom whole.
    own, rest = numbers[at := read & (along == last)], read & (along != last)
    if len(own) > 1 and ((own % 1).any() or own.max() > numbers.max(initial=0, where=rest)):
        sums, sizes = (np.bincount(across, np.where(rest, n, 0))[across[at]] for n in (numbers, 1))
        found[last] = min(sizes) > 2 and (abs(own - [sums, sums / sizes]) < 0.051).all(1).any()
    # Max and Min are people, unless they hold the others' extremes and have company.
    for line in np.flatnonzero(extremes)[:4]:
        signed = numbers if "x" in names.at(slice(line, line + 1)).tolist()[0].lower() else -numbers
        at, peaks = read & (along == line), np.full(across.max(initial=0) + 1, -np.inf)
        np.maximum.at(peaks, across[rest := read & ~at], signed[rest])
        telling = 3 <= at.sum() <= np.isin(across[rest], across[at]).sum() / 4
        extremes[line] = telling and np.array_equal(peaks[across[at]], signed[at])
    return found | extremes if found.any() or extremes.sum() > 1 else found


def _choose_items(values: Values) -> list[int]:
    table, (items, kind) = values.table, _commonest_kind(values)
    if kind == TEXT or len(items) < 2:
        return items
    values = values.at(np.isin(values.columns, items) & (values.kinds != TEXT))
    parts = np.split(values.numbers, np.bincount(values.columns).cumsum())
    own = {n: numbers for n, numbers in enumerate(parts) if len(numbers)}
    # A fact about a person is there for most of them, which a rare item's ratings are not.
    counts = (counts := np.bincount(values.rows))[counts > 0]
    dense = [n for n in own if 2 * len(own[n]) > len(counts)]
    others = _other_numbers(table, own, dense, counts) if kind == NUMBER and dense else set()
    # Party or Year is an item only if its values span much what the other ratings do.
    doubted = [n for n in dense if seldom_rated(table.question(n))]
    rest = values.numbers[~np.isin(values.columns, [*others, *doubted]) if doubted else slice(0)]
    for n in doubted if len(rest) else ():
        spanned = np.mean((own[n].min() <= rest) & (rest <= own[n].max()))
        narrow = len(own[n]) > 4 and spanned ** len(own[n]) < 0.01
        others |= {n} if narrow or own[n].max() > TOPS[bisect_left(TOPS, rest.max(), 1)] else set()
    items = [n for n in items if n not in others]
    if kind == NUMBER and not table.source.scale:
        _check_scales(table, items, {n: own[n] for n in dense if n not in others})
    return items


def _commonest_kind(values: Values) -> tuple[list[int], int]:
    """A column's kind is that of most of its cells. Prose is of no kind, and neutral fits any."""
    table, neutral = values.table, KINDS.index(NEUTRAL)
    cells = np.zeros((len(table.columns), len(KINDS)), int)
    np.add.at(cells.reshape(-1), values.columns * len(KINDS) + values.kinds, 1)
    if cells[:, GIVEN].any():
        return np.flatnonzero(4 * cells[:, GIVEN] > cells.sum(1)).tolist(), GIVEN
    known = cells * ~np.isin(np.arange(len(KINDS)), (TEXT, neutral))
    kinds = np.where(known.any(1), known.argmax(1), neutral)
    kinds[2 * cells[:, TEXT] > cells.sum(1)] = TEXT
    # Words that are not known are a scale all the same, if several columns use the same few.
    texts = {n: table[n].texts for n in np.flatnonzero(kinds == TEXT).tolist()}
    words = {n: {*t.to_pylist()} - {""} for n, t in texts.items() if len(t) <= MOST_STEPS}
    uses = Counter(word for each in words.values() for word in each)
    scaled = {n for n, each in words.items() if 2 * sum(uses[w] > 1 for w in each) > len(each) > 1}
    groups: dict[int, list[int]] = {}
    for column in sorted({*np.flatnonzero(cells.any(1)).tolist()} - {*texts} | scaled):
        groups.setdefault(int(kinds[column]), []).append(column)
    undecided = groups.pop(neutral, []) if len(groups) > 1 else []
    best = max(groups, key=lambda kind: len(groups[kind]), default=TEXT)
    items = groups.pop(best, [])
    for kind, rival in groups.items():
        # Beside a scale, numbers and yes or no are mostly about the person. Other scales are not.
        minor = kind in (NUMBER, KINDS.index(YES_NO)) and KINDS[best] != YES_NO
        minor |= kind == TEXT and 2 * len(rival) < len(items)
        if len(rival) == len(items) or (len(rival) > 1 and not minor):
            _ask(table, items, rival, f"{KINDS[best]} and {KINDS[kind]}", min(best, kind) > TEXT)
    return sorted(items + undecided * (best != NUMBER)), best


def _other_numbers(table: Table, own: dict[int, Floats], dense: list[int], row: Ints) -> set[int]:
    """Columns far past the scale, fractions among whole ratings, and a count of each `row`."""
    peaks, ends = {n: np.abs(own[n]).max() for n in own}, table.source.scale_ends()
    top = max(map(abs, ends)) if ends else TOPS[bisect_left(TOPS, median_low(peaks.values()))]
    beyond = {n for n in dense if peaks[n] > top and _beyond(np.abs(own[n]), top, bool(ends))}
    uneven = {n: np.mean(2 * own[n] != np.rint(2 * own[n])) for n in own}
    fractions = {n for n in dense if uneven[n] > 0.25}
    fractions = fractions if sum(map(bool, uneven.values())) == len(fractions) else set()
    counts = {n for n in dense if len(row) > 4 and np.ptp(row) and np.array_equal(own[n], row - 1)}
    return counts.union(*(each for each in (beyond, fractions) if 2 * len(each) < len(own)))


def _beyond(sizes: Floats, top: float, given: bool) -> bool:
    """As ages are beside 1..5: too far for a favourite item, and not through codes such as 99."""
    codes = sizes.min() <= top and are_codes(np.unique(sizes[sizes > top]))
    far = np.median(sizes) > max(10, 2 * top) or sizes.min() > max(10, top + 1)
    return not codes and bool(np.mean(sizes > top) > 0.25 if given else far)


def _check_scales(table: Table, items: list[int], own: dict[int, Floats]) -> None:
    """Ask, where some columns stand outside the others' series, or end at another top."""
    # Coded as a number, a fact about a person looks like any rating, but for its heading.
    series = {*grid_titles(table, items)} or {n for n in items if _CODED.match(table.heading(n))}
    if len(series) > max(2, len(items) / 2) and (outside := sorted(own.keys() - series)):
        _ask(table, items, outside, "a series of questions and others")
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
        codes = len(likely_codes(*np.unique(np.append(low, high), return_counts=True)))
        if flags or ((crowded or sliders) and not codes):
            _ask(table, items, few, f"ratings up to {low.max():g} and up to {high.max():g}")


def _ask(table: Table, items: list[int], odd: list[int], kinds: str, mix: bool = True) -> None:
    choices = {"the items are the rest": sorted({*items} - {*odd}), "only these are": odd}
    choices |= {"all are, on one scale": sorted({*items, *odd})} if mix else {}
    readings = {said: {"item_columns": as_option(table, n)} for said, n in choices.items()}
    raise table.error(f"mixes {kinds}; the odd columns are {table.headings(odd)}", readings)
