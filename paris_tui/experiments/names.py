"""How measures and options read in tables and figures."""

from collections.abc import Iterable, Mapping
from typing import Any

from paris_tui.camps import CAMPS
from paris_tui.engine.world import World
from paris_tui.errors import ParisError
from paris_tui.experiments.grid import Grid
from paris_tui.experiments.runs import BY_CAMP, CAMP_NAMES
from paris_tui.experiments.sweep import SETTINGS, column_of
from paris_tui.experiments.values import OPTIONS, spelled
from paris_tui.recording.own_measures import Measures, check_measures
from paris_tui.text import plain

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


def title(measure: str) -> str:
    return TITLES.get(measure) or plain(measure)


def world_title(name: str, world: World) -> str:
    return plain(name) + " (filled)" * bool(world.fill)


def by_camp(world: World) -> str:
    """'by camp (red is Build, blue is Conserve)'."""
    names = world.camps.names if world.camps else {}
    key = ", ".join(f"{CAMPS[camp].name} is {plain(name)}" for camp, name in names.items())
    return "by camp" + f" ({key})" * bool(key)


def heading(option: str) -> str:
    return {"discovery": "λ", "phi": "Φ"}.get(option) or OPTIONS[option].flag.removeprefix("--")


def setting(row: Mapping[str, Any], option: str) -> str:
    """An option's value in a row; nothing where it does not apply."""
    value = row[column_of(option)]
    unused = value is None and OPTIONS[option].default is not None
    return "" if unused else plain(spelled(option, value))


def drifts(settings: Mapping[str, Any]) -> bool:
    return any(settings[name] for name in ("drift", "backfire", "reinforce", "drift_model"))


def described(row: Mapping[str, Any], options: Iterable[str]) -> str:
    """'bridge, gap 4, λ 0.5'."""
    return ", ".join(
        value if option in ("world", "recommender") else f"{heading(option)} {value}"
        for option in options
        if (value := setting(row, option))
    )


def figure(metric: str, value: float | None, sign: str = "") -> str:
    form = ".1%" if metric in SHARES else ".3f" if metric == "ndcg" else ".2f"
    return "n/a" if value is None else format(value, f"{sign}z{form}")


def spread(metric: str, value: float | None, half: float | None, sign: str = "") -> str:
    """'53.7% ± 4.1', '8.41 ± 0.20'."""
    margin = "" if half is None else f" ± {figure(metric, half).removesuffix('%')}"
    return figure(metric, value, sign) + margin


def interval(row: Mapping[str, Any], measure: str) -> str:
    return spread(measure, row[measure], _half(row[f"{measure}_ci"]))


def difference(row: Mapping[str, Any], metric: str) -> str:
    value = row["difference"]
    return "" if value is None else spread(metric, value, _half(row["difference_ci"]), "+")


def _half(ends: tuple[float, float] | None) -> float | None:
    return None if ends is None else (ends[1] - ends[0]) / 2


def p_value(p: float | None) -> str:
    return "" if p is None else "<0.001" if p < 0.001 else f"{p:.3f}"
