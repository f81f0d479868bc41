"""The `paris` command."""

import os
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from paris_tui import __version__
from paris_tui.cli import (
    autoplay,
    compare,
    export,
    host,
    inspect,
    paper,
    play,
    replay,
    report,
    sweep,
    worlds,
)
from paris_tui.cli.failures import failures_as_sentences
from paris_tui.cli.output import spell_out_symbols


class Commands(TyperGroup):
    """A flag takes no value, so the help names none. Typer would write <bool>."""

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        command = super().get_command(ctx, cmd_name)
        return command and _with_bare_flags(command, ctx)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        TyperGroup.format_help(_with_bare_flags(self, ctx), ctx, formatter)


def _with_bare_flags(command: Any, ctx: Any) -> Any:
    for parameter in command.get_params(ctx):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return command


app = typer.Typer(
    name="paris",
    cls=Commands,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(epilog=play.EXAMPLE)(play.play)
app.command(epilog=replay.EXAMPLE)(replay.replay)
app.command(epilog=host.EXAMPLE)(host.host)
app.command(epilog=autoplay.EXAMPLE)(autoplay.autoplay)
app.command(epilog=inspect.EXAMPLE)(inspect.inspect)
app.command(epilog=worlds.EXAMPLE)(worlds.worlds)
app.command(epilog=paper.EXAMPLE)(paper.paper)
app.command(epilog=sweep.EXAMPLE)(sweep.sweep)
app.command(epilog=compare.EXAMPLE)(compare.compare)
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

    Alone, paris opens a menu. With options and no command, it is `paris play`.
    """


def main() -> None:
    arguments = sys.argv[1:]
    if arguments and arguments[0].startswith("-") and arguments[0] not in ROOT_OPTIONS:
        arguments.insert(0, "play")
    spell_out_symbols()
    with failures_as_sentences():
        if arguments or "_PARIS_COMPLETE" in os.environ:  # the shell completes with no arguments
            app(arguments, prog_name="paris")
        else:
            play.menu()
