from pathlib import Path
from typing import Annotated

import typer

from paris_tui.cli.options import Force, Json
from paris_tui.cli.output import print_json, say
from paris_tui.errors import ParisError
from paris_tui.text import counted

EXAMPLE = "Example: paris report handed-in --out class.html"


def report(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", help="A room's folder, sessions, or folders of them."),
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The page, an .html file.")],
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Make one page about a room, or about the sessions that a class handed in."""
    if out.suffix.lower() not in (".html", ".htm"):
        raise ParisError(f"--out is a web page, so name it {out.stem or 'report'}.html.")

    from paris_tui.recording.destination import Destination
    from paris_tui.recording.finding import unclosed_rooms
    from paris_tui.report.gathering import gather
    from paris_tui.report.page import page, people

    destination = Destination(out, force)
    gathered = gather(paths)
    text = page(gathered)
    sessions = {name: each for part in gathered.parts for name, each in part.sessions.items()}
    # The page is as private as the most private session in it.
    files = [each.path for each in sessions.values()]
    destination.keep_mode_of(min(files, key=lambda file: file.stat().st_mode & 0o077))
    with destination, destination.writing() as file:
        file.write(text.encode())

    size = sum(len(part.people) for part in gathered.parts)
    for sentence in gathered.left_out:
        say(f"Left out: {sentence}")
    for sentence in unclosed_rooms(files):
        say(sentence)
    if len(gathered.parts) > 1:
        say(f"These come from {len(gathered.parts)} worlds or rooms, so each has its own part.")
    if as_json:
        found = {"sessions": list(sessions), "people": size, "left_out": gathered.left_out}
        print_json({"out": str(destination.path), **found})
    else:
        say(
            f"Wrote a report on {people(size)}, from {counted(len(sessions), 'session')}, to {out}."
        )
