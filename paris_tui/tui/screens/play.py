"""The screen on which a person plays."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from textual.message import Message

from paris_tui.engine.progress import watching
from paris_tui.engine.recommenders import BUILT_IN
from paris_tui.errors import ParisError
from paris_tui.settings import NEWCOMER
from paris_tui.text import plain
from paris_tui.tui import keys
from paris_tui.tui.game import Game, GameSetup
from paris_tui.tui.lines import Span
from paris_tui.tui.screens.base import GaveUp, load
from paris_tui.tui.screens.panels import PanelScreen
from paris_tui.tui.threads import in_background
from paris_tui.tui.widgets.lens import LensHolder
from paris_tui.views.controls import NOT_IN_THE_TOUR, Action, Lens
from paris_tui.views.scene import Scene

if TYPE_CHECKING:
    from textual.timer import Timer

PACE = 0.5  # seconds between the simulated user's ratings
PATIENCE = 0.2  # seconds of work after which the heading says so
CALM = 0.2  # seconds without an action before "saved" returns, so that keys do not flicker it


class Written(Message):
    """The saver has finished a write, well or badly."""


class PlayScreen(PanelScreen):
    KEYS = keys.PLAY
    BINDINGS = keys.bindings(KEYS)

    def __init__(self, game: Game) -> None:
        super().__init__(game.opening)
        self.game, self._controls, self._saver = game, game.controls, game.saver
        self.guide.notice = game.opening.world.reading
        self._waiting: list[Action] = []
        self._working = "working…"
        self._idle = asyncio.Event()
        self._idle.set()
        self._lens = LensHolder(self.lists)
        self._playing: Timer | None = None
        self._calm: Timer | None = None

    def on_mount(self) -> None:
        self._saver.report = lambda: self.post_message(Written())
        self.on_written()
        self.call_after_refresh(self.set_timer, 0.05, self._saver.start)

    async def caught_up(self) -> None:
        await self._idle.wait()

    def do(self, action: Callable[..., object], *arguments: object) -> None:
        """Keys wait here in order, and all that came during one piece of work become one frame."""
        self._waiting.append(partial(action, *arguments))
        if self._idle.is_set():
            self._idle.clear()
            self.run_worker(self._work())

    async def _work(self) -> None:
        while self._waiting:
            actions, self._waiting = self._waiting, []
            outcome = in_background(partial(self._perform, actions))
            while not (await asyncio.wait([outcome], timeout=PATIENCE))[0]:
                self.heading.show_status(Span(self._working, "warning"))
            try:
                await self._show_outcome(await outcome)
            except ParisError as error:  # not even a list can be drawn up
                self.app.post_message(GaveUp(error))
        self._idle.set()

    def _perform(self, actions: list[Action]) -> Scene:
        def fitting(done: int, total: int) -> None:
            self._working = f"fitting {min(done / total, 0.99):.0%}"

        self._working = "working…"
        with watching(fitting):
            return self._controls.perform(actions)

    async def _show_outcome(self, scene: Scene) -> None:
        if scene.reveal or not scene.items:
            self._stop_playing()
        if self.game.play.actions:
            self.guide.notice = ""
        if not self._saver.saved:
            if self._calm:
                self._calm.stop()
            self._calm = self.set_timer(CALM, self._calmed)
            self.call_after_refresh(self._saver.save)  # the frame first: both need the interpreter
        self.show(scene)
        self.on_written()
        await self._lens.show(scene)

    def _calmed(self) -> None:
        self._calm = None
        self._saver.save()  # in case a dialog closed over the frame that the first call awaited
        self.on_written()

    def on_written(self) -> None:
        saver, status = self._saver, Span("")
        if saver.error:
            status = Span("NOT SAVED", "alarm", "save_elsewhere")
        elif self._calm or not saver.saved:
            status = Span("saving…", "muted")
        elif saver.exists:
            status = Span("saved", "muted")
        self.heading.show_status(status)
        self.guide.show_alarm(
            f"{plain(saver.error)} Press w to save elsewhere." if saver.error else ""
        )

    def action_choose(self, place: int) -> None:
        self.do(self._controls.choose, place)

    def action_move(self, by: int) -> None:
        self.reveal.turn_page(by)
        self.do(self._controls.move, by)

    def action_enter(self) -> None:
        self.do(self._controls.enter)

    def action_rate(self, rating: float) -> None:
        self.do(self._controls.rate, rating)

    def action_like(self, liked: bool) -> None:
        self.action_rate(self.scene.world.scale.high if liked else self.scene.world.scale.low)

    def action_pass(self) -> None:
        self.do(self._controls.pass_on)

    def action_reveal(self) -> None:
        self.do(self._controls.toggle_reveal)

    def action_type(self, character: str) -> None:
        self.do(self._controls.type, character)

    def action_erase(self) -> None:
        self.do(self._controls.erase)

    def action_back_out(self) -> None:
        self.do(self._controls.back_out)

    def action_turn(self, discovery: float) -> None:
        self.do(self._controls.turn, discovery)

    def action_nudge(self, notches: int) -> None:
        self.do(self._controls.nudge, notches)

    def action_skip(self) -> None:
        self.do(self._controls.skip)

    def action_undo(self) -> None:
        self._stop_playing()
        self.do(self._controls.undo)

    def action_switch(self, recommender: str | None = None) -> None:
        self.do(self._controls.switch, recommender)

    def action_look(self, lens: Lens) -> None:
        self.do(self._controls.look, lens)

    def action_auto(self) -> None:
        if self._playing:
            self._stop_playing()
            return
        self.do(self._controls.simulate)
        if not (self.scene.yourself or self.scene.act or self.scene.reveal):
            self._playing = self.set_interval(PACE, self._play_on)
            self.heading.show_playing(True)

    def _play_on(self) -> None:
        if self._idle.is_set() and self.is_active:
            self.do(self._controls.simulate)

    def _stop_playing(self) -> None:
        if self._playing:
            self._playing.stop()
            self._playing = None
            self.heading.show_playing(False)

    async def action_change_recommender(self) -> None:
        names = self.game.play.simulation.components.recommenders
        choices = {
            name: f"{name}: {BUILT_IN[name].about}" if name in BUILT_IN else name for name in names
        }
        await self.ask("Recommender", self.action_switch, choices)

    async def action_change_user(self) -> None:
        world = self.game.world
        users = {NEWCOMER: "Yourself"} | {
            user: f"user {user}" + f": {name}" * (name != user)
            for user, name in zip(world.users, world.user_names or world.users, strict=True)
        }
        await self.ask("Play as", partial(self._start_again, self.game.as_user), users)

    async def action_change_world(self) -> None:
        await self.ask_world("World", partial(self._start_again, self.game.in_world))

    def _start_again(self, setup: Callable[[str], GameSetup], choice: str) -> None:
        load(self, lambda progress: setup(choice).open(progress))

    async def action_save_elsewhere(self) -> None:
        await self.caught_up()  # an Esc just before may have ended the tour
        if self.scene.act and not self._saver.error:  # or a stray w would swallow the next answers
            self.say(NOT_IN_THE_TOUR)
            return
        await self.ask("Save elsewhere", self._save_to, free="The path of a new file, or a folder")

    def _save_to(self, typed: str) -> None:
        try:
            self.say(f"From now on this session goes to {self.game.save_to(typed)}.")
        except ParisError as error:
            self.say(str(error).replace(", or add --force", ""))
