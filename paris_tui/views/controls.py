"""What each key does to a play. It runs off the screen's thread, one batch of keys at a time."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, Concatenate, Literal, ParamSpec, TypeAlias

import numpy as np

from paris_tui.engine.events import DIAL, PASS, RATE, SKIP, SWITCH, Events
from paris_tui.engine.run.play import Play
from paris_tui.errors import ParisError
from paris_tui.text import plain
from paris_tui.views.explanation import Explanation, explain, why_unreachable
from paris_tui.views.ratings import digit_ratings, how_to_rate, two_answers
from paris_tui.views.reveal import reveal_of
from paris_tui.views.scene import Act, Item, Scene, items_of, scene_of
from paris_tui.views.taste_map import StandIn, TasteMap, taste_map
from paris_tui.views.tour import PAPERS, RECOMMENDER, answers_to_go
from paris_tui.views.world import WorldView, user_title

if TYPE_CHECKING:
    from paris_tui.recording.header import Mode

Lens: TypeAlias = Literal["compare", "explain", "map"]
Action: TypeAlias = Callable[[], object]
Arguments = ParamSpec("Arguments")
Method: TypeAlias = Callable[Concatenate["Controls", Arguments], None]

NOTCH = 0.05
LONGEST_NUMBER = 12
NOT_YET = "That comes later. For now, answer with y, n or p."
NOT_IN_THE_TOUR = "That key belongs to the full panel. Esc leaves the tour for it."
_UNDONE = {RATE: "rating", PASS: "pass", SKIP: "skip", DIAL: "turn of the dial", SWITCH: "switch"}


def _also_in(*acts: Act) -> Callable[[Method[Arguments]], Method[Arguments]]:
    """For an action of the full panel and of these acts. At a reveal, none of them counts."""

    def restrict(method: Method[Arguments]) -> Method[Arguments]:
        @wraps(method)
        def restricted(
            self: "Controls", /, *given: Arguments.args, **named: Arguments.kwargs
        ) -> None:
            if self.revealing:
                return
            if self.act and self.act not in acts:
                raise ParisError(NOT_YET if self.act == "blind" and acts else NOT_IN_THE_TOUR)
            method(self, *given, **named)

        return restricted

    return restrict


class Controls:
    def __init__(self, play: Play, mode: "Mode" = "open") -> None:
        self.play, self.world = play, WorldView.of(play.world)
        if mode == "tour" and self.world.no_camps:
            raise ParisError(
                f"The tour needs a world with two camps. {self.world.no_camps} "
                "It can still be played with --world alone."
            )
        self.act: Act | None = "blind" if mode == "tour" else None
        self.revealing = False
        self.lens: Lens | None = None
        self._always_blind = mode == "blind"
        self._stand_in = StandIn()
        self._cursor, self._message = 0, ""
        self._typed: str | None = None
        self._response: dict[str, Any] | None = None  # the fields of a scene that λ leaves alone
        self._reveal_if_due()

    def mode(self) -> "Mode":
        """A tour that has been left is an open play."""
        return "blind" if self._always_blind else "tour" if self.act else "open"

    @property
    def blind(self) -> bool:
        return self._always_blind or self.act == "blind"

    @property
    def who(self) -> str:
        world, user = self.play.world, self.play.users.item()
        return user_title(world.users[user], (world.user_names or world.users)[user])

    def events(self) -> Events:
        """This user's own."""
        events = self.play.events
        return events.take(np.flatnonzero(events.user == self.play.users))

    def perform(self, actions: Iterable[Action]) -> Scene:
        """Do these in order, and describe only the outcome."""
        for action in actions:
            self._message = ""
            try:
                action()
            except ParisError as error:
                self._message = plain(str(error))
            self.choose(self._cursor)
            self._reveal_if_due()
        return self._scene()

    def choose(self, place: int) -> None:
        self._cursor = max(min(place, len(self.play.now.shown) - 1), 0)

    @_also_in("blind", "dial")
    def move(self, by: int) -> None:
        self.choose(self._cursor + by)

    @_also_in("blind", "dial")
    def rate(self, rating: float | None = None) -> None:
        self._typed = None
        if self.play.now.shown:
            self._change(partial(self.play.rate, self._cursor, rating))

    @_also_in("blind", "dial")
    def pass_on(self) -> None:
        self._typed = None
        if self.play.now.shown:
            self._change(partial(self.play.pass_on, self._cursor))

    def enter(self) -> None:
        typed, self._typed, scale = self._typed, None, self.world.scale
        if self.revealing:
            self.revealing, self.act = False, self.act and "dial"
        elif typed:
            try:
                rating = float(typed)
            except ValueError:
                raise ParisError(f"{typed} is not a number.") from None
            self.rate(rating)
        elif self.play.is_newcomer and self.play.now.shown:
            ways = "y to {}, n to {}, p to pass".format(*two_answers(scale))
            raise ParisError(
                f"Only you know what you think: {ways if self.act else how_to_rate(scale)}."
            )
        else:
            self.rate()

    @_also_in("blind", "dial")
    def type(self, character: str) -> None:
        """A digit rates at once where the scale is short enough; otherwise a number is typed."""
        scale = self.world.scale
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
        """Of a number being typed, or else of a lens, the reveal or the tour."""
        if self._typed is None:
            self.lens, self.revealing, self.act = None, False, None
        self._typed = None

    @_also_in("dial")
    def turn(self, discovery: float) -> None:
        self.play.turn(min(max(discovery, 0), 1))

    def nudge(self, notches: int) -> None:
        self.turn(self.play.now.discovery + notches * NOTCH)

    @_also_in()
    def skip(self) -> None:
        self._change(self.play.skip)

    @_also_in()
    def simulate(self) -> None:
        self._change(self.play.simulate)

    @_also_in("dial")
    def switch(self, recommender: str | None = None) -> None:
        """To the next by default. The tour goes between its own and the paper's."""
        play = self.play
        if self.act and not recommender:
            recommender = RECOMMENDER if play.now.recommender == PAPERS else PAPERS
        self._change(partial(play.switch, recommender))
        if not self.act:
            about = play.simulation.state.recommender.about or "your own"
            self._message = plain(f"Switched to {play.now.recommender}: {about}.")

    @_also_in("blind", "dial")
    def undo(self) -> None:
        if not self.play.actions:
            raise ParisError("There is nothing to undo.")
        kind = self.play.events.event.item(-1)
        self._change(self.play.undo)
        self._message = f"Took back the last {_UNDONE[kind]}."

    @_also_in()
    def look(self, lens: Lens) -> None:
        if self.blind and lens != "compare":
            raise ParisError(f"This session is blind, and {lens} would show the colours.")
        self.lens = None if lens == self.lens else lens

    def toggle_reveal(self) -> None:
        if self.revealing:
            self.enter()
        elif self.blind:
            raise ParisError(NOT_YET if self.act else "This session is blind until you quit.")
        elif self.world.no_camps:
            raise ParisError(f"There is nothing to reveal. {self.world.no_camps}")
        else:
            self.revealing, self._typed = True, None

    def _reveal_if_due(self) -> None:
        if self.act == "blind" and not (self.play.now.shown and answers_to_go(self.events())):
            self.act, self.revealing = "reveal", True

    def _change(self, action: Action) -> None:
        self._response = None
        action()

    def _through_lens(self) -> tuple[Item, ...] | Explanation | TasteMap | None:
        if self.lens == "map":
            return taste_map(self.play, self._stand_in)
        if self.lens is None or not self.play.now.shown:
            return None
        if self.lens == "compare":
            return items_of(self.play.preview(0), self.blind)
        return explain(self.play, self._cursor)

    def _scene(self) -> Scene:
        play, now, events = self.play, self.play.now, self.events()
        yourself = play.is_newcomer
        scene = replace(
            scene_of(self.world, now, events, who=self.who, yourself=yourself, blind=self.blind),
            act=self.act,
            contested=play.simulation.offered is not None,
            cursor=self._cursor,
            message=self._message,
            typed=self._typed,
            simulated_rating=now.shown[self._cursor].truth if now.shown else None,
            lens=self._through_lens(),
        )
        if self.revealing:
            seen = self.act != "reveal"
            return replace(
                scene, reveal=reveal_of(self.world, now, events, yourself=yourself, seen=seen)
            )
        if self.blind:
            return scene
        if self._response is None:
            curve = tuple(play.curve())
            unreachable = "" if any(curve) else why_unreachable(play)
            self._response = {
                "curve": curve,
                "unreachable": unreachable,
                "left": play.left_by_camp(),
            }
        return replace(scene, **self._response)
