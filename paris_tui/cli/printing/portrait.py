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
LONGEST_TITLE = 200  # characters of a defining statement: Polis allows 140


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
    for camp in (RED, BLUE) if portrait["camps"] else ():
        out.print()
        out.print(_defining(portrait, camp))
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
    short = median < FEW <= portrait["items"] and not portrait["fill"]
    advice = ", too few to play: see --fill or --min-ratings" if short else ""
    yield "Ratings", f"the median user has {median:,.10g}{advice}"
    for n, note in enumerate(portrait["left_out"]):
        yield "" if n else "Left out", note
    if fill := portrait["fill"]:
        yield (
            "Filled",
            (
                f"a model supplies the ratings that were never given; its held-out MSE is "
                f"{fill['error']:.3g}, against {fill['baseline_error']:.3g} for the items' means"
            ),
        )
    if portrait["camps"]:
        yield from _camp_facts(portrait, origin)
    else:
        yield "Camps", f"none, so OVHR is not applicable. {portrait['no_camps']}"
    yield from _group_facts(portrait)
    for n, step in enumerate(portrait["advice"]):
        yield "" if n else "Try next", step
    if portrait["sampled"]:
        yield "Sample", f"strength and the lists below rest on the first {SAMPLE:,} users and items"


def _camp_facts(portrait: Mapping[str, Any], origin: str) -> Iterator[tuple[str, str]]:
    camps = portrait["camps"]
    for label, camp in (("Camps", RED), ("", BLUE)):
        colour = CAMPS[camp].name
        users, items = (counted(camps[f"{colour}_{noun}s"], noun) for noun in ("user", "item"))
        yield label, f"{CAMPS[camp].glyph} {_called(camps, camp)}: {users}, {items}"
    users, items = (
        portrait[kind] - camps[f"red_{kind}"] - camps[f"blue_{kind}"] for kind in ("users", "items")
    )
    if users or items:
        common = f", of which both camps like {camps['common_items']:,}" if items else ""
        sizes = f"{counted(users, 'user')}, {counted(items, 'item')}"
        yield "", f"{CAMPS[0].glyph} neither: {sizes}{common}"
    if origin:
        yield "", origin
    verdict = "weak: " if camps["weak"] else ""
    gain = f"{abs(camps['strength']):.0%} {'less' if camps['strength'] >= 0 else 'more'}"
    yield "Strength", f"{verdict}{gain} error on held-out ratings than the items' means"


def _group_facts(portrait: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Camps that the file gave are its groups, so there is little to compare."""
    camps, groups, count = portrait["camps"], portrait["groups"], portrait["group_count"]
    given = camps and camps["given"]
    if count > (2 if given else 0):
        sizes = ", ".join(f"{label[:30]!r} {size:,}" for label, size in groups.items())
        more = ", …" * (count > len(groups))
        beyond = "; two camps cannot show more than two" * (count > 2)
        yield "Groups", f"the file has {count:,} groups: {sizes}{more}{beyond}"
    if camps and count and not given:
        index = "adjusted Rand index: 1 is the same, 0 is chance"
        yield "Agreement", f"{camps['agreement']:.2f} with those groups ({index})"


def _called(camps: Mapping[str, Any], camp: int) -> str:
    colour = CAMPS[camp].name
    return colour if camps["names"][colour] == colour else f"{camps['names'][colour]} ({colour})"


def _defining(portrait: Mapping[str, Any], camp: int) -> Table:
    """With each camp's mean rating, or for votes its share in favour."""
    camps, (low, high) = portrait["camps"], portrait["scale"]

    def liking(mean: float | None) -> str:
        if mean is None:
            return ""
        return f"{(mean - low) / (high - low):.0%}" if portrait["votes"] else f"{mean:.1f}"

    table = Table(box=None, expand=True, pad_edge=False)
    table.add_column(plain(f"What {_called(camps, camp)} stands for"), ratio=1, overflow="fold")
    colours = CAMPS[RED].name, CAMPS[BLUE].name
    for each in (RED, BLUE):
        heading = Text.assemble(mark(each), " yes" if portrait["votes"] else " mean")
        table.add_column(heading, justify="right", no_wrap=True)
    for item in camps["defining"][CAMPS[camp].name]:
        title = plain(item["title"])
        title = title if len(title) <= LONGEST_TITLE else title[: LONGEST_TITLE - 1] + "…"
        means = (liking(item[f"{colour}_mean"]) for colour in colours)
        table.add_row(Text.assemble(" ", mark(camp), " ", title), *means)
    return table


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
    words = ["paris", *source.arguments_for(vars(source))]
    return "Try: " + command_line(*words, "--user", user)
