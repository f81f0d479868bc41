from pathlib import Path
from typing import Annotated

import typer

from paris_tui.cli.options import Force, Json, check_suffix
from paris_tui.cli.output import print_json, progress, say
from paris_tui.errors import ParisError
from paris_tui.text import counted

EXAMPLE = "Example: paris export ana.parquet ben.parquet --out class.csv"
SHEET_ROWS = 1_048_575  # that Excel holds under a header


def export(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Session files, or folders of them.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The CSV file: one row an event.")],
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write one session, or a whole class's, as CSV for a spreadsheet."""
    check_suffix(out, ".csv")

    from paris_tui.recording import export
    from paris_tui.recording.destination import Destination
    from paris_tui.recording.finding import unclosed_rooms

    destination = Destination(out, force)
    sessions = export.find_sessions(files)
    if destination.path.exists() and any(
        s.path.samefile(destination.path) for s in sessions.values()
    ):
        raise ParisError(f"--out {out} is one of the sessions; choose another name.")
    with destination, destination.writing() as file, progress("Exporting") as advance:
        rows = export.export(sessions, file, advance)

    if as_json:
        print_json({"out": str(destination.path), "sessions": list(sessions), "rows": rows})
    else:
        say(f"Wrote {counted(rows, 'event')} of {counted(len(sessions), 'session')} to {out}.")
    for name in (name for name, each in sessions.items() if not each.header.complete):
        say(f"{name} was interrupted, so it holds only the steps done.")
    for sentence in unclosed_rooms(each.path for each in sessions.values()):
        say(sentence)
    if rows > SHEET_ROWS:
        say(f"Excel opens only the first {SHEET_ROWS:,} rows; for the rest, use pandas or R.")
