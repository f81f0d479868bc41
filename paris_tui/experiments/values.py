"""Lists of an option's values, as they are typed."""

import os
from decimal import Decimal, DecimalException
from typing import Any

from paris_tui.errors import ParisError
from paris_tui.settings import Settings
from paris_tui.settings.option import Option
from paris_tui.settings.run import OWN_CODE
from paris_tui.shell import expanded

MOST_CELLS = 5_000
OPTIONS = Settings.options()
# The options that take a list. A column's name may hold a comma, so those take one value.
LISTS = (
    *("world", "recommender", "scenario", "order", "choice", "drift_model", "solver", "user"),
    *("items", "threshold", "min_ratings", "n_users", "n_items", "known", "learning_rate"),
    *("rank", "top_k", "steps", "phi", "common", "cold", "gap", "reinforce", "backfire", "drift"),
    "discovery",
)
COMPARED = ("world", "recommender", "discovery")  # those that take a list in a comparison
# A comparison's defaults.
COST, METRIC, STEPS, TURNS = 0.1, "opposite_reach", 10, "0.1:1:0.1"


def parse_list(name: str, text: str) -> list[Any]:
    """Values between commas. Among numbers, `0:1:0.25` is a range, up to and including its end."""
    from paris_tui.engine.recommenders.notation import split_outside_brackets  # and numpy with it

    option = OPTIONS[name]
    if name == "world" and os.path.exists(expanded(text)):  # noqa: PTH110
        return [text]  # one file, even if its name holds a comma
    values = []
    # A class's parameters hold commas too: mine:Als(factors=32,alpha=2).
    for word in (
        split_outside_brackets(text, ",") if name in OWN_CODE else map(str.strip, text.split(","))
    ):
        spread = _range(option, word) if ":" in word and option.kind is not str else [word]
        values += [parse_value(option, each) for each in spread]
        if len(values) > MOST_CELLS:
            raise ParisError(f"{option.flag} has over {MOST_CELLS:,} values; give fewer.")
    return values


def parse_value(option: Option, word: str) -> Any:
    if option.default is None and word == spelled(option.name, None):
        return None
    try:
        value = option.kind(word)
    except ValueError:
        value = word
    return option.checked(value)


def spelled(name: str, value: Any) -> str:
    """A value as it would be typed."""
    if value is None:
        return "classifier" if name == "phi" else "default"
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def _range(option: Option, word: str) -> list[str]:
    """In decimal, so that the fourth tenth is 0.3 and not 0.30000000000000004."""
    try:
        first, last, step = map(Decimal, word.split(":"))
        if step > 0 and last >= first:
            count = min(int((last - first) // step) + 1, MOST_CELLS + 1)
            return [str(first + n * step) for n in range(count)]
    except (ValueError, DecimalException, OverflowError):
        pass
    raise ParisError(
        f"A range for {option.flag} is FIRST:LAST:STEP and rises, as 0:1:0.1 does; not {word!r}."
    )
