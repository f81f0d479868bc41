"""A run's summary, for people."""

from collections.abc import Iterator, Mapping
from typing import Any

from paris_tui.cli.output import console
from paris_tui.settings import Settings
from paris_tui.shell import command_line
from paris_tui.text import counted, plain


def print_summary(summary: Mapping[str, Any]) -> None:
    from rich.table import Table

    out = console()
    out.print(
        plain(
            f"{summary['world']} · {summary['recommender']} · λ {summary['discovery']:g} · "
            f"scenario {summary['scenario']} · seed {summary['seed']} · "
            f"{counted(summary['users'], 'user')}, {counted(summary['steps'], 'rating')}"
        ),
        style="bold",
    )
    table = Table(box=None, show_header=False)
    table.add_column()
    table.add_column(justify="right", style="bold")
    table.add_column(style="dim")
    for row in _rows(summary):
        table.add_row(*row)
    out.print(table)
    if summary["session"]:
        replay = command_line("paris", "replay", summary["session"])
        out.print(plain(f"Replay it: {replay}"), soft_wrap=True)


def _rows(summary: Mapping[str, Any]) -> Iterator[tuple[str, str, str]]:
    def figure(key: str, form: str = ".2f") -> str:
        return "n/a" if summary[key] is None else format(summary[key], form)

    def spread(key: str, form: str = ".2f") -> str:
        return "" if summary[f"{key}_std"] is None else f"± {figure(f'{key}_std', form)}"

    chance = (
        ""
        if summary["opposite_share"] is None
        else f"  (at random: {figure('opposite_share', '.1%')})"
    )
    yield (
        "Opposite view shown (OVHR_tk)",
        figure("ovhr_tk", ".1%"),
        spread("ovhr_tk", ".1%") + chance,
    )
    yield "Opposite view picked (OVHR_u)", figure("ovhr_u", ".1%"), spread("ovhr_u", ".1%")
    if summary["opposite_rating"] is not None:
        baseline = f"against {figure('opposite_baseline')} for all opposite items"
        if summary["opposite_baseline"] is None:
            baseline = "with no baseline, since opinions moved"
        yield "Rating of the opposite shown", figure("opposite_rating"), baseline
    yield "Train MSE", figure("mse_train"), spread("mse_train")
    yield "Test MSE", figure("mse_test"), spread("mse_test")
    yield "Rating of what was picked", figure("consumed_rating"), ""
    if summary["abandoned"]:
        yield "Lists abandoned", figure("abandoned", ".1%"), ""
    yield "Catalogue shown", figure("coverage", ".1%"), f"Gini of exposure {figure('gini')}"
    if summary["overlap_within"] is not None:
        across = f"across camps {figure('overlap_across', '.1%')}"
        yield "Picks shared within a camp", figure("overlap_within", ".1%"), across
    if summary["camp_distance"] != summary["camp_distance_start"]:
        yield (
            "Distance between camps",
            figure("camp_distance"),
            f"from {figure('camp_distance_start')}",
        )


def remarks(summary: Mapping[str, Any], settings: Settings, no_camps: str) -> Iterator[str]:
    """What a reader must know before trusting the figures."""
    from paris_tui.engine.recommenders import uses_discovery

    if not summary["complete"]:
        yield "Incomplete: the run was interrupted, and these figures cover only the steps done."
    if no_camps:
        yield f"OVHR is not applicable. {no_camps}"
    if summary["discovery"] and not uses_discovery(summary["recommender"]):
        yield f"{summary['recommender']} has no dial, so λ changed nothing."
    if early := summary["stopped_early"]:
        yield f"{counted(early, 'user')} stopped early, with too little left to rate."
    if idle := summary["never_started"]:
        advice = (
            " That is most of them: lower --top-k or --known, or keep only users with enough "
            "by --min-ratings."
        ) * (idle > summary["users"])
        needed = f"a step needs {2 * settings.top_k} hidden ratings"
        yield f"{counted(idle, 'user')} never started: {needed}.{advice}"
    for note, lists in summary["notes"].items():
        yield f"In {counted(lists, 'list')}: {note}"
