"""Runs the board in the terminal."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from paris_tui.signals import on_stop_signals
from paris_tui.tui.base_app import BaseApp
from paris_tui.tui.board.screen import BoardScreen, RoomControls
from paris_tui.tui.launch import mute_lost_terminal


class BoardApp(BaseApp):
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, controls: RoomControls) -> None:
        super().__init__()
        self._controls = controls

    async def on_mount(self) -> None:
        await self.push_screen(BoardScreen(self._controls, await self._controls.state()))


def show_board(controls: RoomControls, signals: Sequence[int]) -> int:
    """Until the host closes the room or a signal comes, if none has yet. Returns its status."""
    app = BoardApp(controls)

    def leave() -> None:
        mute_lost_terminal()
        with suppress(RuntimeError):  # no loop: the board is over already
            asyncio.get_running_loop().call_soon_threadsafe(app.call_later, app.exit)

    with on_stop_signals(leave):
        if not signals:
            app.run()
    return app.return_code or 0
