"""The `paris` command."""

import sys
from typing import Annotated

import typer

from paris_tui import __version__
from paris_tui.cli import autoplay, export, inspect, paper, play, replay, report, sweep, worlds
from paris_tui.cli.failures import failures_as_sentences
from paris_tui.cli.host import EXAMPLE, host
from paris_tui.cli.output import spell_out_symbols

app = typer.Typer(
    name="paris",
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(epilog=play.EXAMPLE)(play.play)
app.command(epilog=replay.EXAMPLE)(replay.replay)
app.command(epilog=EXAMPLE)(host)
app.command(epilog=autoplay.EXAMPLE)(autoplay.autoplay)
app.command(epilog=inspect.EXAMPLE)(inspect.inspect)
app.command(epilog=worlds.EXAMPLE)(worlds.worlds)
app.command(epilog=paper.EXAMPLE)(paper.paper)
app.command(epilog=sweep.EXAMPLE)(sweep.sweep)
app.command(epilog=export.EXAMPLE)(export.export)
app.command(epilog=report.EXAMPLE)(report.report)

ROOT_OPTIONS = ("-h", "--help", "--version", "--install-completion", "--show-completion")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"paris-tui {__version__}")
        raise typer.Exit


@app.callback(epilog="Example: paris --world brexit")
def root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Feel a filter bubble form, break it with a dial, and measure it.

    With no command, paris plays, and takes the options of `paris play`.
    """


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ROOT_OPTIONS):
        arguments.insert(0, "play")
    spell_out_symbols()
    with failures_as_sentences():
        app(arguments, prog_name="paris")
