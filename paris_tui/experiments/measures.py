"""The measures that a sweep's rows hold, each with its title."""

from paris_tui.errors import ParisError
from paris_tui.experiments.grid import Grid
from paris_tui.experiments.runs import BY_CAMP, CAMP_NAMES
from paris_tui.experiments.sweep import SETTINGS
from paris_tui.experiments.values import OPTIONS
from paris_tui.recording.own_measures import Measures, check_measures

TITLES = {
    "ovhr_u": "OVHR_u",
    "ovhr_tk": "OVHR_tk",
    "mse_train": "Train MSE",
    "mse_test": "Test MSE",
    "opposite_share": "Opposite share of the pool",
    "opposite_rating": "Rating of opposite shown",
    "opposite_baseline": "Rating of all opposite",
    "opposite_gain": "Rating of opposite shown − baseline",
    "consumed_rating": "Rating of picks",
    "abandoned": "Lists abandoned",
    "coverage": "Catalogue shown",
    "gini": "Gini of exposure",
    "overlap_within": "Overlap within camps",
    "overlap_across": "Overlap across camps",
    "camp_distance": "Camps' distance",
    "opposite_reach": "Opposite reach",
    "unreached": "Users unreached",
    "ovhr_tk_target": "OVHR_tk target",
    "fallback_share": "Fell back",
    "common_ground": "Common ground",
    "ndcg": "nDCG",
    "users": "Users",
    "opposite_users": "Users reached",
}
TITLES |= {f"{name}_{camp}": f"{TITLES[name]} ({camp})" for name in BY_CAMP for camp in CAMP_NAMES}
SHARES = {
    *("ovhr_u", "ovhr_tk", "opposite_share", "abandoned", "coverage", "overlap_within"),
    *("overlap_across", "unreached", "ovhr_tk_target", "fallback_share", "common_ground"),
    "cost",
}
SHARES |= {f"{name}_{camp}" for name in SHARES for camp in CAMP_NAMES}
_ADDED = (  # the columns that sweeps and comparisons add, other than measures
    *("error", "fill_error", "fill_baseline_error", "camp_distances", "seeds", "cost"),
    *("highest_cost", "difference", "p_value", "p_holm"),
)


def measures_of(grid: Grid) -> list[str]:
    return [*TITLES, *grid.own.measures]


def check_own_measures(measures: Measures) -> None:
    """A measure with the name of another column would take its place, or lose its own."""
    check_measures(measures)
    for name in measures:
        if name in {*TITLES, *OPTIONS, *SETTINGS, *_ADDED} or name.endswith("_ci"):
            raise ParisError(f"The rows have a {name!r} already; give your measure another name.")


def check_metric(metric: str, grid: Grid) -> None:
    if metric not in (known := measures_of(grid)):
        raise ParisError(f"--metric must be one of {', '.join(known)}; not {metric!r}.")
