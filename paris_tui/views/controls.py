"""What each key does to a play. It runs off the screen's thread, one batch of keys at a time."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Literal, TypeAlias

from paris_tui.engine.events import KINDS
from paris_tui.engine.measures.atlas import Atlas, StandIn, atlas
from paris_tui.engine.measures.explanation import Explanation, explain, why_unreachable
from paris_tui.engine.run.play import Play
from paris_tui.errors import ParisError
from paris_tui.text import plain
from paris_tui.views.ratings import digit_ratings, how_to_rate
from paris_tui.views.scene import Item, Scene, items_of, scene_of
from paris_tui.views.world import WorldView, user_title

Lens: TypeAlias = Literal["compare", "explain", "map"]
Action: TypeAlias = Callable[[], object]

NOTCH = 0.05
LONGEST_NUMBER = 12
_UNDONE = dict(
    zip(KINDS[1:], ("rating", "skip", "turn of the dial", "switch", "pass"), strict=True)
)


class Controls:
    def __init__(self, play: Play) -> None:
        self.play, self._world = play, WorldView.of(play.world)
        self._stand_in = StandIn()
        self.lens: Lens | None = None
        self._cursor, self._message = 0, ""
        self._typed: str | None = None
        self._response: tuple[tuple[int, ...], str] | None = None  # the same at every λ

    def perform(self, actions: Iterable[Action]) -> Scene:
        """Do these in order, and describe only the outcome."""
        for action in actions:
            self._message = ""
            try:
                action()
            except ParisError as error:
                self._message = plain(str(error))
            self.choose(self._cursor)
        return self._scene()

    def choose(self, place: int) -> None:
        self._cursor = max(min(place, len(self.play.now.shown) - 1), 0)

    def move(self, by: int) -> None:
        self.choose(self._cursor + by)

    def rate(self, rating: float | None = None) -> None:
        self._typed = None
        if self.play.now.shown:
            self._change(partial(self.play.rate, self._cursor, rating))

    def enter(self) -> None:
        typed, self._typed = self._typed, None
        if typed:
            try:
                rating = float(typed)
            except ValueError:
                raise ParisError(f"{typed} is not a number.") from None
            self.rate(rating)
        elif self.play.is_newcomer and self.play.now.shown:
            raise ParisError(f"Only you know what you think: {how_to_rate(self.play.world.scale)}.")
        else:
            self.rate()

    def type(self, character: str) -> None:
        """A digit rates at once where the scale is short enough; otherwise a number is typed."""
        scale = self.play.world.scale
        digits = digit_ratings(scale)
        if scale.votes:
            raise ParisError(f"These are votes: {how_to_rate(scale)}.")
        if self._typed is None and character.isdigit() and len(digits) > 1:
            self.rate(digits.get(character, int(character) or 10))
        elif self.play.now.shown:
            self._typed = ((self._typed or "") + character.strip("="))[:LONGEST_NUMBER]

    def erase(self) -> None:
        self._typed = self._typed[:-1] if self._typed else None

    def back_out(self) -> None:
        self.lens = None if self._typed is None else self.lens
        self._typed = None

    def turn(self, discovery: float) -> None:
        self.play.turn(min(max(discovery, 0), 1))

    def nudge(self, notches: int) -> None:
        self.turn(self.play.now.discovery + notches * NOTCH)

    def skip(self) -> None:
        self._change(self.play.skip)

    def simulate(self) -> None:
        self._change(self.play.simulate)

    def switch(self, recommender: str | None = None) -> None:
        self._change(partial(self.play.switch, recommender))
        self._message = f"Switched to {self.play.now.recommender}, with the same ratings."

    def undo(self) -> None:
        if not self.play.actions:
            raise ParisError("There is nothing to undo.")
        kind = KINDS[self.play.events.event[-1]]
        self._change(self.play.undo)
        self._message = f"Took back the last {_UNDONE[kind]}."

    def look(self, lens: Lens) -> None:
        self.lens = None if lens == self.lens else lens

    def _change(self, action: Action) -> None:
        self._response = None
        action()

    def _through_lens(self) -> tuple[Item, ...] | Explanation | Atlas | None:
        if self.lens == "map":
            return atlas(self.play, self._stand_in)
        if self.lens is None or not self.play.now.shown:
            return None
        if self.lens == "compare":
            return items_of(self.play.preview(0))
        return explain(self.play, self._cursor)

    def _scene(self) -> Scene:
        play, world, events = self.play, self.play.world, self.play.events
        if self._response is None:
            curve = play.curve()
            self._response = tuple(curve), "" if any(curve) else why_unreachable(play)
        user, now = play.users.item(), play.now
        scene = scene_of(
            self._world,
            now,
            events.take(events.user == user),
            who=user_title(world.users[user], (world.user_names or world.users)[user]),
            yourself=play.is_newcomer,
        )
        return replace(
            scene,
            cursor=self._cursor,
            message=self._message,
            typed=self._typed,
            simulated_rating=now.shown[self._cursor].truth if now.shown else None,
            curve=self._response[0],
            unreachable=self._response[1],
            lens=self._through_lens(),
        )
