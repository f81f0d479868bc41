"""What a reader must know before trusting a sweep's figures."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from paris_tui.engine.measures.summary import FEW_USERS
from paris_tui.experiments.sweep import Row, Sweep
from paris_tui.experiments.values import OPTIONS
from paris_tui.experiments.wording import described
from paris_tui.text import counted

SIGNIFICANT = 0.05
MOST_LISTED = 10
# The counts of users that means rest on, and those means.
RESTING = {
    "users": "every mean rests",
    "opposite_users": "opposite_rating rests",
    "users_red": "red's means rest",
    "users_blue": "blue's means rest",
}


def cautions(sweep: Sweep, means: Sequence[Row]) -> Iterator[str]:
    """`means` are the rows that the reader is shown."""
    ignored = sweep.grid.ignored
    for option in dict.fromkeys(chain(*ignored.values())):
        names = ", ".join(name for name in ignored if option in ignored[name])
        yield f"{'λ' if option == 'discovery' else OPTIONS[option].flag} has no part in {names}."
    runs = [run for cell in sweep.by_cell() for run in cell]
    for name, world in sweep.named_worlds().items():
        if world.no_camps:
            yield f"OVHR is not applicable to {name}. {world.no_camps}"
        if world.fill:
            yield (
                f"{name} is filled: a model supplies the ratings that were never given. Its "
                f"held-out MSE is {world.fill['error']:.3g}, against "
                f"{world.fill['baseline_error']:.3g} for the items' means."
            )
        own_runs, own_means = ([r for r in rows if r["world"] == name] for rows in (runs, means))
        yield from _idle_users(name, own_runs, world.has_gaps)
        yield from _fallbacks(name, own_means, own_runs)
        if sweep.grid.cells[0].user is None:  # otherwise one user is what was asked for
            yield from _few_users(name, own_means)
    yield from _failures(sweep)


def too_few_seeds(seeds: int, tests: int) -> Iterator[str]:
    """With n seeds the smallest two-sided p is 2/2ⁿ, which Holm multiplies by the tests."""
    if tests and seeds < (needed := math.ceil(math.log2(2 * tests / SIGNIFICANT))):
        yield f"With fewer than {needed} seeds, no p can reach {SIGNIFICANT}."


def _idle_users(world: str, runs: Sequence[Row], has_gaps: bool) -> Iterator[str]:
    acted, early, never = (
        sum(run[count] for run in runs) for count in ("users", "stopped_early", "never_started")
    )
    if early or never:
        advice = f"Try {'--fill, or ' * has_gaps}a lower --steps, --top-k or --known."
        yield (
            f"In {world}, {never / (acted + never):.0%} of users never started and "
            f"{early / (acted + never):.0%} stopped early, with too little left to rate. {advice}"
        )


def _fallbacks(world: str, means: Sequence[Row], runs: Sequence[Row]) -> Iterator[str]:
    for recommender, rows in _by_recommender(means).items():
        shares = sorted(share for row in rows if (share := row["fallback_share"] or 0) >= 0.005)
        if shares:
            notes: Counter[str] = Counter()
            for run in _by_recommender(runs)[recommender]:
                notes.update(json.loads(run["notes"]))
            span = " to ".join(dict.fromkeys(f"{share:.0%}" for share in (shares[0], shares[-1])))
            where = f" in {len(shares)} of {len(rows)} cells" * (len(shares) < len(rows))
            why = "".join(f" Most often: {note}" for note, _ in notes.most_common(1))
            yield f"In {world}, {recommender} fell back on {span} of lists{where}.{why}"


def _few_users(world: str, means: Sequence[Row]) -> Iterator[str]:
    for count, resting in RESTING.items():
        few = [row for row in means if 0 < (row[count] or 0) < FEW_USERS]
        if few:
            fewest = counted(math.ceil(min(row[count] for row in few)), "user")
            whose = f" under {', '.join(_by_recommender(few))}" * (len(few) < len(means))
            yield f"In {world}, {resting} on as few as {fewest} a run{whose}."
            if count == "users":
                return


def _by_recommender(rows: Sequence[Row]) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row["recommender"]].append(row)
    return groups


def _failures(sweep: Sweep) -> Iterator[str]:
    seeds = defaultdict(list)
    for row in (failed := sweep.failed()):
        seeds[described(row, sweep.grid.varied), row["error"]].append(str(row["seed"]))
    for (cell, error), which in list(seeds.items())[:MOST_LISTED]:
        where = ", ".join(filter(None, [cell, f"seed {' '.join(which)}"]))
        yield f"Failed at {where}: {error}"
    if failed:
        yield (
            f"{counted(len(failed), 'run')} failed, and the means leave them out. With --out, the "
            "column `error` has every reason, and the same command tries those runs again."
        )
