"""A run's summary, for people."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from paris_tui.camps import BLUE, CAMPS, RED
from paris_tui.cli.output import console
from paris_tui.cli.printing.tables import print_table
from paris_tui.engine.measures.summary import FEW_USERS
from paris_tui.engine.recommenders import uses_discovery
from paris_tui.engine.world import World
from paris_tui.settings import Settings
from paris_tui.shell import command_line
from paris_tui.text import counted, plain

_BY_CAMP = (  # heading, key and form
    ("Users", "users", ","),
    ("Opposite shown", "ovhr_tk", ".1%"),
    ("At random", "opposite_share", ".1%"),
    ("Distinct opposite", "opposite_reach", ".1f"),
    ("Shown none", "unreached", ".0%"),
    ("Picks' rating", "consumed_rating", ".2f"),
)


def print_summary(summary: Mapping[str, Any], world: World) -> None:
    from rich.table import Table

    out = console()
    out.print(
        plain(
            f"{summary['world']}{', filled' * summary['filled']} · {summary['recommender']} · "
            f"λ {summary['discovery']:g} · scenario {summary['scenario']} · seed {summary['seed']} "
            f"· {counted(summary['users'], 'user')}, {counted(summary['steps'], 'rating')}"
        ),
        style="bold",
    )
    table = Table(box=None, show_header=False)
    table.add_column()
    table.add_column(justify="right", style="bold")
    table.add_column(style="dim")
    for row in (*_exposure(summary), *_quality(summary), *_population(summary)):
        table.add_row(*row)
    out.print(table)
    if len(camps := _camps(summary, world)) > 1:
        out.print()
        print_table(
            ["Camp", *(heading for heading, _, _ in _BY_CAMP)],
            [
                [f"{CAMPS[camp].glyph} {name}", *(_figure(own, *each[1:]) for each in _BY_CAMP)]
                for camp, name, own in camps
            ],
            labels=1,
        )
    if summary["session"]:
        replay = command_line("paris", "replay", summary["session"])
        out.print(plain(f"Replay it: {replay}"), soft_wrap=True)


def _figure(figures: Mapping[str, Any], key: str, form: str = ".2f") -> str:
    return "n/a" if figures[key] is None else format(figures[key], form)


def _spread(summary: Mapping[str, Any], key: str, form: str = ".2f") -> str:
    return "" if summary[f"{key}_std"] is None else f"± {summary[f'{key}_std']:{form}}"


def _camps(summary: Mapping[str, Any], world: World) -> list[tuple[int, str, Mapping[str, Any]]]:
    """Each camp that has users in the run, with its name and its own figures."""
    if not (world.camps and summary["by_camp"]):
        return []
    names, own = world.camps.names, {c: summary["by_camp"][CAMPS[c].name] for c in (RED, BLUE)}
    return [(c, plain(names.get(c, CAMPS[c].name)), own[c]) for c in own if own[c]["users"]]


def _exposure(summary: Mapping[str, Any]) -> Iterator[tuple[str, str, str]]:
    figure, spread = partial(_figure, summary), partial(_spread, summary)
    chance = f"  (at random: {figure('opposite_share', '.1%')})" * (summary["ovhr_tk"] is not None)
    yield (
        "Opposite view shown (OVHR_tk)",
        figure("ovhr_tk", ".1%"),
        spread("ovhr_tk", ".1%") + chance,
    )
    if summary["ovhr_tk_target"] and uses_discovery(summary["recommender"]):
        yield "  by a perfect quota of λ", figure("ovhr_tk_target", ".1%"), "of what was left"
    yield "Opposite view picked (OVHR_u)", figure("ovhr_u", ".1%"), spread("ovhr_u", ".1%")
    if summary["opposite_reach"] is not None:
        none = f"{figure('unreached', '.0%')} of users were shown none"
        yield "Distinct opposite items shown", figure("opposite_reach", ".1f"), none
    if summary["opposite_rating"] is not None:
        baseline = f"against {figure('opposite_baseline')} for all opposite items"
        if summary["opposite_baseline"] is None:
            baseline = "with no baseline, since opinions moved"
        yield "Rating of the opposite shown", figure("opposite_rating"), baseline
    if summary["common_ground"]:
        yield "Common ground shown", figure("common_ground", ".1%"), "items that both camps like"
    if summary["fallback_share"]:
        yield "Lists not as the dial asked", figure("fallback_share", ".1%"), ""


def _quality(summary: Mapping[str, Any]) -> Iterator[tuple[str, str, str]]:
    figure, spread = partial(_figure, summary), partial(_spread, summary)
    yield "Train MSE", figure("mse_train"), spread("mse_train")
    yield "Test MSE", figure("mse_test"), spread("mse_test")
    yield "Ranking (nDCG)", figure("ndcg", ".3f"), "1 is the best list on offer"
    yield "Rating of what was picked", figure("consumed_rating"), ""
    if summary["abandoned"]:
        yield "Lists abandoned", figure("abandoned", ".1%"), ""


def _population(summary: Mapping[str, Any]) -> Iterator[tuple[str, str, str]]:
    figure = partial(_figure, summary)
    yield "Catalogue shown", figure("coverage", ".1%"), f"Gini of exposure {figure('gini')}"
    if summary["overlap_within"] is not None:
        across = f"across camps {figure('overlap_across', '.1%')}"
        yield "Picks shared within a camp", figure("overlap_within", ".1%"), across
    if summary["camp_distance"] != summary["camp_distance_start"]:
        start = f"from {figure('camp_distance_start')}"
        yield "Distance between camps", figure("camp_distance"), start


def remarks(summary: Mapping[str, Any], settings: Settings, world: World) -> Iterator[str]:
    """What a reader must know before trusting the figures."""
    if not summary["complete"]:
        yield "Incomplete: the run was interrupted, and these figures cover only the steps done."
    if fill := summary["fill"]:
        yield (
            f"This world is filled: a model gave the ratings that people did not. Its held-out "
            f"MSE is {fill['error']:.2f}; that of the items' means is {fill['baseline_error']:.2f}."
        )
    if world.no_camps:
        yield f"OVHR is not applicable. {world.no_camps}"
    if summary["discovery"] and not uses_discovery(summary["recommender"]):
        yield f"{summary['recommender']} has no dial, so λ changed nothing."
    if early := summary["stopped_early"]:
        yield f"{counted(early, 'user')} stopped early, with too little left to rate."
    if idle := summary["never_started"]:
        ways = "lower --top-k or --known"
        if world.has_gaps:
            ways = f"add --fill, {ways}, or keep only users with enough by --min-ratings"
        advice = f" That is most of them: {ways}." * (idle > summary["users"])
        needed = f"a step needs {2 * settings.top_k} hidden ratings"
        yield f"{counted(idle, 'user')} never started: {needed}.{advice}"
    yield from _few_users(summary, world)
    for note, lists in summary["notes"].items():
        yield f"In {counted(lists, 'list')}: {note}"


def _few_users(summary: Mapping[str, Any], world: World) -> Iterator[str]:
    """The means that rest on few users, and on fewer than the heading says."""
    counts = [(f"Each figure for {name}", own["users"]) for _, name, own in _camps(summary, world)]
    for what, count in [*counts, ("The rating of the opposite shown", summary["opposite_users"])]:
        if 0 < count < min(FEW_USERS, summary["users"]):
            yield f"{what} rests on only {counted(count, 'user')}."
