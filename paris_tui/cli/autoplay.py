import time
from contextlib import nullcontext
from typing import Annotated, Any

import typer

from paris_tui.cli.options import Force, Json, SessionOut, check_suffix, with_options
from paris_tui.cli.output import print_json, progress, say
from paris_tui.errors import ParisError
from paris_tui.settings import Settings
from paris_tui.signals import on_stop_signals

EXAMPLE = "Example: paris autoplay --lambda 1 --phi 0.9 --json"


@with_options(Settings)
def autoplay(
    given: dict[str, Any],
    out: SessionOut = None,
    force: Force = False,
    no_save: Annotated[bool, typer.Option("--no-save", help="Keep no session file.")] = False,
    as_json: Json = False,
) -> None:
    """Let simulated users play (Algorithm 1), and summarise what they saw."""
    settings = Settings(**given)
    check_suffix(out, ".parquet")
    if no_save and out:
        raise ParisError("--no-save and --out contradict each other; give one.")

    from paris_tui.cli.loading import load
    from paris_tui.cli.printing.summary import print_summary, remarks
    from paris_tui.engine.progress import watching
    from paris_tui.engine.run.autoplay import Autoplay
    from paris_tui.engine.run.components import Components
    from paris_tui.engine.run.simulation import Simulation
    from paris_tui.recording import headless
    from paris_tui.recording.destination import Destination

    components = Components.named_in(settings)
    destination = Destination(out, force) if out else None
    began = time.perf_counter()
    world = load(settings)
    with progress("Fitting") as advance, watching(advance):
        driver = Autoplay(Simulation(world, settings, components))
    ready = time.perf_counter()
    with (
        nullcontext() if no_save else destination or Destination.for_session(world.name) as saved,
        on_stop_signals(driver.stop) as caught,
        progress("Playing") as advance,
    ):
        summary = headless.run(driver, saved, lambda _: advance(driver.done, driver.total))
    fit = driver.simulation.fit_seconds
    summary["seconds"] = {
        "load": ready - began - fit,
        "fit": fit,
        "loop": time.perf_counter() - ready,
    }

    if as_json:
        print_json(summary)
    else:
        print_summary(summary, world)
    for remark in remarks(summary, settings, world):
        say(remark)
    if caught:
        raise typer.Exit(128 + caught[0])
