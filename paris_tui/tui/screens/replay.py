"""The screen that plays a saved session back."""

import asyncio
from collections.abc import Callable

from paris_tui.errors import ParisError
from paris_tui.tui import keys
from paris_tui.tui.game import GameSetup
from paris_tui.tui.lines import Span
from paris_tui.tui.screens.base import load
from paris_tui.tui.screens.panels import PanelScreen
from paris_tui.tui.threads import in_background
from paris_tui.tui.widgets.timeline import Timeline
from paris_tui.views.playback import Playback

SPEEDS = (0.5, 1, 2, 4, 8, 16, 64, 256, 1024)  # events a second
MOST_FRAMES = 16  # a second; at a higher speed, a frame passes over several events


class ReplayScreen(PanelScreen):
    KEYS = keys.REPLAY
    BINDINGS = keys.bindings(KEYS)

    def __init__(self, playback: Playback) -> None:
        scene = playback.scene()
        super().__init__(scene, [Timeline(scene, playback)])
        self.playback, self._speed, self._playing = playback, SPEEDS.index(1), False
        self._read = asyncio.Event()

    def on_mount(self) -> None:
        self._timer = self.set_interval(1, self._advance, pause=True)
        self._draw(playing=True)
        self.call_after_refresh(self.run_worker, self._read_the_rest)

    async def _read_the_rest(self) -> None:
        try:
            if not self.playback.whole:
                self.playback.hold(await in_background(self.playback.session.events))
                self._draw(self._playing)
        except ParisError as error:
            self._draw(playing=False)
            self.say(str(error))
        self._read.set()

    def _draw(self, playing: bool, revealing: bool = False) -> None:
        was, self._playing = self._playing, playing and not self.playback.at_end
        speed = SPEEDS[self._speed]
        if self._playing != was:
            self._timer.stop()
            period = 1 / min(speed, MOST_FRAMES)
            self._timer = self.set_interval(period, self._advance, pause=not self._playing)
        state = "▶" if self._playing else "end" if self.playback.at_end else "paused"
        self.heading.show_status(Span(f"{state} {speed:g}×", "accent", "toggle_playing"))
        self.show(self.playback.scene(revealing))

    def _advance(self) -> None:
        if not (self.is_active and self._playing):
            return
        playback = self.playback
        for _ in range(max(int(SPEEDS[self._speed] / MOST_FRAMES), 1)):
            playback.seek(playback.place + 1)
            if playback.at_reveal():
                self._draw(playing=False, revealing=True)
                return
        self._draw(playing=True)

    def action_reveal(self) -> None:
        if self.scene.world.no_camps:
            self.say(f"There is nothing to reveal. {self.scene.world.no_camps}")
        else:
            self._draw(playing=False, revealing=not self.scene.reveal)

    def action_move(self, by: int) -> None:
        self.reveal.turn_page(by)

    def action_enter(self) -> None:
        if self.scene.reveal:
            self._draw(playing=True)

    async def action_back_out(self) -> None:
        if self.scene.reveal:
            self._draw(playing=False)
        else:
            await self.app.run_action("browse")

    async def _pause_at(self, place: Callable[[Playback], int]) -> None:
        await self._read.wait()
        self.playback.seek(place(self.playback))
        self._draw(playing=False)

    def action_toggle_playing(self) -> None:
        if self.playback.at_end:
            self.playback.seek(0)
        self._draw(not self._playing)

    def action_speed(self, by: int) -> None:
        self._speed = min(max(self._speed + by, 0), len(SPEEDS) - 1)
        playing, self._playing = self._playing, False  # so that the timer is made anew
        self._draw(playing)

    async def action_step(self, by: int) -> None:
        await self._pause_at(lambda playback: playback.place + by)

    async def action_leap(self, tenths: int) -> None:
        await self._pause_at(lambda at: at.place + tenths * max(len(at.rows) // 10, 1))

    async def action_seek(self, share: float) -> None:
        await self._pause_at(lambda playback: round(share * (len(playback.rows) - 1)))

    async def action_to_turn(self, direction: int) -> None:
        await self._pause_at(lambda playback: playback.next_turn(direction))

    async def action_go_to(self) -> None:
        await self._pause_at(lambda playback: playback.place)
        await self.ask("Go to step", self._go_to, free=f"0 to {self.playback.events.size - 1:,}")

    def _go_to(self, typed: str) -> None:
        digits = typed.replace(",", "")
        if digits.isdecimal() and len(digits) < 19:
            self.playback.seek(int(self.playback.rows.searchsorted(int(digits))))
            self._draw(playing=False)
        else:
            self.say(f"A step is a whole number, not {typed!r}.")

    async def action_change_user(self) -> None:
        await self._read.wait()
        users = {str(user): self.playback.title_of(user) for user in self.playback.users()}
        await self.ask("Follow", self._follow, {"": "Everyone, in order", **users})

    def _follow(self, choice: str) -> None:
        self.playback.follow(int(choice) if choice else None)
        self._draw(self._playing)

    def action_branch(self) -> None:
        self._draw(playing=False)
        session, step = self.playback.session, self.playback.step
        load(self, lambda progress: GameSetup.resuming(session, {}, step).open(progress))
