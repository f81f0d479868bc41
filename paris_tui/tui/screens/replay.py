"""The screen that plays a saved session back."""

import asyncio
from collections.abc import Callable

from paris_tui.errors import ParisError
from paris_tui.tui import keys
from paris_tui.tui.lines import Span
from paris_tui.tui.reel import Reel
from paris_tui.tui.screens.board import Board
from paris_tui.tui.sitting import Plan
from paris_tui.tui.threads import in_background
from paris_tui.tui.widgets.timeline import Timeline

SPEEDS = (0.5, 1, 2, 4, 8, 16, 64, 256, 1024)  # events a second
MOST_FRAMES = 16  # a second; at a higher speed, a frame passes over several events


class ReplayScreen(Board):
    KEYS = keys.REPLAY
    BINDINGS = keys.bindings(KEYS)

    def __init__(self, reel: Reel) -> None:
        scene = reel.scene()
        super().__init__(scene, [Timeline(scene, reel)])
        self.reel, self._speed, self._playing = reel, SPEEDS.index(1), False
        self._read = asyncio.Event()

    def on_mount(self) -> None:
        self._timer = self.set_interval(1, self._advance, pause=True)
        self._draw(playing=True)
        self.call_after_refresh(self.run_worker, self._read_the_rest)

    async def _read_the_rest(self) -> None:
        try:
            if not self.reel.whole:
                self.reel.hold(await in_background(self.reel.session.events))
                self._draw(self._playing)
        except ParisError as error:
            self._draw(playing=False)
            self.say(str(error))
        self._read.set()

    def _draw(self, playing: bool) -> None:
        was, self._playing = self._playing, playing and not self.reel.at_end
        speed = SPEEDS[self._speed]
        if self._playing != was:
            self._timer.stop()
            period = 1 / min(speed, MOST_FRAMES)
            self._timer = self.set_interval(period, self._advance, pause=not self._playing)
        state = "▶" if self._playing else "end" if self.reel.at_end else "paused"
        self.heading.show_status(Span(f"{state} {speed:g}×", "accent", "toggle_playing"))
        self.show(self.reel.scene())

    def _advance(self) -> None:
        if self.is_active and self._playing:
            self.reel.seek(self.reel.place + max(int(SPEEDS[self._speed] / MOST_FRAMES), 1))
            self._draw(playing=True)

    async def _pause_at(self, place: Callable[[Reel], int]) -> None:
        await self._read.wait()
        self.reel.seek(place(self.reel))
        self._draw(playing=False)

    def action_toggle_playing(self) -> None:
        if self.reel.at_end:
            self.reel.seek(0)
        self._draw(not self._playing)

    def action_speed(self, by: int) -> None:
        self._speed = min(max(self._speed + by, 0), len(SPEEDS) - 1)
        playing, self._playing = self._playing, False  # so that the timer is made anew
        self._draw(playing)

    async def action_step(self, by: int) -> None:
        await self._pause_at(lambda reel: reel.place + by)

    async def action_leap(self, tenths: int) -> None:
        await self._pause_at(lambda reel: reel.place + tenths * max(len(reel.rows) // 10, 1))

    async def action_seek(self, share: float) -> None:
        await self._pause_at(lambda reel: round(share * (len(reel.rows) - 1)))

    async def action_to_turn(self, direction: int) -> None:
        await self._pause_at(lambda reel: reel.next_turn(direction))

    async def action_go_to(self) -> None:
        await self._pause_at(lambda reel: reel.place)
        await self.app.ask("Go to step", self._go_to, free=f"0 to {self.reel.events.size - 1:,}")

    def _go_to(self, typed: str) -> None:
        digits = typed.replace(",", "")
        if digits.isdecimal() and len(digits) < 19:
            self.reel.seek(int(self.reel.rows.searchsorted(int(digits))))
            self._draw(playing=False)
        else:
            self.say(f"A step is a whole number, not {typed!r}.")

    async def action_change_user(self) -> None:
        await self._read.wait()
        users = {str(user): self.reel.title_of(user) for user in self.reel.users()}
        await self.app.ask("Follow", self._follow, {"": "Everyone, in order", **users})

    def _follow(self, choice: str) -> None:
        self.reel.follow(int(choice) if choice else None)
        self._draw(self._playing)

    def action_branch(self) -> None:
        self._draw(playing=False)
        session, step = self.reel.session, self.reel.step
        self.app.load(lambda progress: Plan.resuming(session, {}, step).open(progress))
