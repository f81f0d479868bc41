"""How measures and options read in tables and figures."""

from collections.abc import Iterable, Mapping
from typing import Any

from paris_tui.experiments.grid import OPTIONS, spelled
from paris_tui.experiments.plan import column_of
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
}
SHARES = (
    *("ovhr_u", "ovhr_tk", "opposite_share", "abandoned", "coverage"),
    *("overlap_within", "overlap_across"),
)


def heading(option: str) -> str:
    return {"discovery": "λ", "phi": "Φ"}.get(option) or OPTIONS[option].flag.removeprefix("--")


def setting(row: Mapping[str, Any], option: str) -> str:
    """An option's value in a row; nothing where it does not apply."""
    value = row[column_of(option)]
    unused = value is None and OPTIONS[option].default is not None
    return "" if unused else plain(spelled(option, value))


def described(row: Mapping[str, Any], options: Iterable[str]) -> str:
    """'bridge, gap 4, λ 0.5'."""
    return ", ".join(
        value if option in ("world", "recommender") else f"{heading(option)} {value}"
        for option in options
        if (value := setting(row, option))
    )


def figure(metric: str, value: float | None, sign: str = "") -> str:
    return (
        "n/a"
        if value is None
        else format(value, f"{sign}.1%" if metric in SHARES else f"{sign}.2f")
    )


def spread(metric: str, value: float | None, half: float | None, sign: str = "") -> str:
    """'53.7% ± 4.1', '8.41 ± 0.20'."""
    margin = "" if half is None else f" ± {figure(metric, half).removesuffix('%')}"
    return figure(metric, value, sign) + margin


def p_value(p: float | None) -> str:
    return "" if p is None else "<0.001" if p < 0.001 else f"{p:.3f}"
