"""How measures and options read in tables and figures."""

from collections.abc import Iterable, Mapping
from typing import Any

from paris_tui.camps import CAMPS
from paris_tui.engine.world import World
from paris_tui.experiments.measures import SHARES, TITLES
from paris_tui.experiments.sweep import column_of
from paris_tui.experiments.values import OPTIONS, spelled
from paris_tui.text import plain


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
