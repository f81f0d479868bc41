"""A world's figures, for people."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from rich.table import Column, Table
from rich.text import Text

from paris_tui.camps import BLUE, CAMPS, RED
from paris_tui.cli.output import console, mark
from paris_tui.settings import Source
from paris_tui.shell import command_line
from paris_tui.text import BARS, counted, plain
from paris_tui.worlds.portrait import SAMPLE

FEW = 15  # ratings, with which a user can barely take a step at the default settings


def print_portrait(portrait: Mapping[str, Any], source: Source) -> None:
    out = console()
    sizes = ", ".join(counted(portrait[f"{noun}s"], noun) for noun in ("user", "item", "rating"))
    out.print(plain(f"{portrait['world']} · {sizes}"), style="bold")
    facts = Table(
        Column(style="dim", no_wrap=True), Column(overflow="fold"), box=None, show_header=False
    )
    for label, fact in _facts(portrait):
        facts.add_row(label, plain(fact))
    out.print(facts)
    for end in ("most", "least"):
        if items := portrait[f"{end}_polarized"]:
            out.print()
            out.print(_items(f"{end.title()} polarized", items, portrait["votes"]))
    out.print("\nUsers to play as", style="bold")
    for user in portrait["users_to_try"]:
        about = " · ".join(
            filter(None, (user["user"], user["name"], counted(user["ratings"], "rating")))
        )
        out.print(Text.assemble(" ", mark(user["camp"]), " ", plain(about)))
    if portrait["users_to_try"]:
        out.print(plain(_command(source, portrait["users_to_try"][0]["user"])), soft_wrap=True)


def _facts(portrait: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    understood = dict(portrait["understood"])
    origin = understood.pop("Camps", "")
    yield from understood.items()
    low, high = portrait["scale"]
    ends = f"votes: {low:g} against, {high:g} for" if portrait["votes"] else f"{low:g} to {high:g}"
    yield "Scale", f"{ends}; a like is {portrait['threshold']:g} or more"
    median = portrait["median_ratings"]
    advice = ", too few to play: see --min-ratings" if median < FEW and understood else ""
    yield "Ratings", f"the median user has {median:,.10g}{advice}"
    for n, note in enumerate(portrait["left_out"]):
        yield "" if n else "Left out", note
    if camps := portrait["camps"]:
        for label, (colour, glyph, *_) in (("Camps", CAMPS[RED]), ("", CAMPS[BLUE])):
            users, items = (counted(camps[f"{colour}_{noun}s"], noun) for noun in ("user", "item"))
            yield label, f"{glyph} {colour}: {users}, {items}"
        if origin:
            yield "", origin
    else:
        yield "Camps", f"none, so OVHR is not applicable. {portrait['no_camps']}"
    if portrait["sampled"]:
        yield "Sample", f"the lists below rest on the first {SAMPLE:,} users and items"


def _items(heading: str, items: list[dict[str, Any]], votes: bool) -> Table:
    table = Table(box=None, expand=True, pad_edge=False)
    table.add_column(heading, ratio=1, no_wrap=True)
    for label in ("Φ", "gap", "ratings"):
        table.add_column(label, justify="right")
    table.add_column("no, yes" if votes else "low to high")
    for item in items:
        counts = item["histogram"]
        bars = (BARS[math.ceil(8 * count / max(counts))] for count in counts)
        table.add_row(
            Text.assemble(" ", mark(item["camp"]), " ", plain(item["title"])),
            f"{item['phi']:.2f}",
            f"{item['gap']:.1f}",
            f"{item['ratings']:,}",
            "".join(bar * max(1, (7 if votes else 11) // len(counts)) for bar in bars),
        )
    return table


def _command(source: Source, user: str) -> str:
    """With the options that this reading needed."""
    words = ["paris"]
    for name, option in source.options().items():
        if (value := getattr(source, name)) != option.default:
            words += [option.flag, str(value)]
    return "Try: " + command_line(*words, "--user", user)
