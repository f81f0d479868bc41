"""The options that commands share, and those made from the declared settings."""

import inspect
import sys
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import typer

from paris_tui.errors import ParisError
from paris_tui.settings.option import Option, Options
from paris_tui.settings.run import OWN_CODE, names_own_code
from paris_tui.settings.source import LIST_OPTIONS

Command: TypeAlias = Callable[..., None]

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Force = Annotated[bool, typer.Option("--force", help="Overwrite what is already there.")]
SessionOut = Annotated[
    Path | None,
    typer.Option("--out", help="The session file. Default: a new one in ./sessions."),
]
Seeds = Annotated[int, typer.Option(metavar="N", help="Seeds to run, counting up from --seed.")]
Jobs = Annotated[int | None, typer.Option(metavar="N", help="Runs at once. Default: one a core.")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
]
Metric = Annotated[str, typer.Option(metavar="KEY", help="The summary's key to compare.")]
Plot = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Draw the curves: .png, .pdf or .svg.")
]


def check_suffix(out: Path | None, wanted: str) -> None:
    """A file named as another format would not open as that."""
    others = {".parquet", ".csv", ".tsv", ".xlsx", ".xls", ".ods", ".json", ".png", ".pdf", ".svg"}
    if out and out.suffix.lower() in others - {wanted}:
        kind = "CSV" if wanted == ".csv" else "Parquet"
        raise ParisError(f"--out is a {kind} file, so name it {out.with_suffix(wanted)}.")


def find_own_modules(*names: str | None) -> None:
    """Where an option names somebody's own class, its module may be in this folder."""
    if any(map(names_own_code, names)):
        sys.path.append(str(Path.cwd()))


def with_options(
    declared: type[Options],
    *,
    without: Collection[str] = (),
    lists: Collection[str] = (),
    defaults: Mapping[str, object] | None = None,
) -> Callable[[Command], Command]:
    """Give a command these options. Its `given` argument receives the ones that were typed.

    An option named in `lists` takes values separated by commas, and arrives as that text.
    `defaults` are for the help, where the command has others than the declared ones.
    """
    options = [
        replace(each, default=(defaults or {}).get(name, each.default))
        for name, each in declared.options().items()
        if name not in without
    ]

    def decorate(command: Command) -> Command:
        def run(**arguments: Any) -> None:
            typed = {each.name: arguments.pop(each.name) for each in options}
            given = {name: value for name, value in typed.items() if value is not None}
            given |= {name: ",".join(given[name]) for name in LIST_OPTIONS if name in given}
            find_own_modules(*map(given.get, OWN_CODE))
            command(given=given, **arguments)

        own = [p for p in inspect.signature(command).parameters.values() if p.name != "given"]
        parameters = own + [_parameter(each, each.name in lists) for each in options]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {p.name: p.annotation for p in parameters}
        run.__name__, run.__doc__ = command.__name__, command.__doc__
        return run

    return decorate


def _parameter(option: Option, listed: bool) -> inspect.Parameter:
    metavar = "|".join(option.choices) or {int: "N", float: "X", str: "TEXT"}.get(option.kind, "")
    default = (
        "" if option.default is None or option.kind is bool else f" Default: {option.default}."
    )
    info = typer.Option(
        option.flag,
        help=option.help + default,
        metavar=metavar + ",…" * listed,
        rich_help_panel=option.panel,
    )
    kind = (list[str] if option.name in LIST_OPTIONS else str if listed else option.kind) | None
    return inspect.Parameter(
        option.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind, info]
    )
