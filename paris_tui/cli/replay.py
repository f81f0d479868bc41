from pathlib import Path
from typing import Annotated

import typer

from paris_tui.cli.options import Json
from paris_tui.cli.output import print_json, say
from paris_tui.cli.play import take_leave
from paris_tui.errors import ParisError

EXAMPLE = "Example: paris replay sessions/mine.parquet --json"


def replay(
    file: Annotated[
        Path | None,
        typer.Argument(help="A session, or a room's folder. Default: choose among the saved ones."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Play a session back, or print its summary. It needs only the file."""
    if as_json and file is None:
        raise ParisError("--json summarises one session; name its file.")

    from paris_tui.tui.launch import launch, need_terminal, starting_up

    with starting_up():
        from paris_tui.recording.finding import only_file, unclosed_rooms
        from paris_tui.recording.reader import Session

    session = Session(only_file(file)) if file else None
    for sentence in unclosed_rooms([session.path] if session else []):
        say(sentence)
    if session and as_json:
        print_json(session.summary())
        return
    need_terminal("without one, use `paris replay FILE --json`")

    from paris_tui.views.playback import Playback

    take_leave(launch(Playback(session) if session else "sessions"))
