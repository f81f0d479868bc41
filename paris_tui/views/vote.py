"""The result of a room that has only statements, in which the camps come from its own votes."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from paris_tui.engine.events import RATE, Events, Status
from paris_tui.engine.model.split import MIN_RATERS
from paris_tui.engine.world import Camps
from paris_tui.views.reveal import NEVER_SHOWN, Quotes, Reveal, reveal_of
from paris_tui.views.world import WorldView

ADVICE = "Answer each of these, as yourself. The votes will show whether this room has camps."


class Result(NamedTuple):
    headline: str
    story: str
    statements: tuple[Quotes, ...]


def result_of(
    world: WorldView, camps: Camps | None, people: int, now: Status, events: Events
) -> Result:
    """`now` has the camp that this person was found in, and `events` are their own."""
    if people < 2 * MIN_RATERS:
        return Result("It is too soon to tell.", f"Two camps take {2 * MIN_RATERS} voters.", ())
    if camps is None:
        return Result("The room does not divide.", world.no_camps, ())
    sides = reveal_of(world, now, events).stands_for
    sizes = (f"{np.sum(camps.users == s.camp):,} with {world.label_of(s.camp)}" for s in sides)
    own = "Your votes fit neither camp."
    if now.camp:
        own = f"Your votes put you with {world.label_of(now.camp)}."
    elif not (events.event == RATE).any():
        own = "You cast no vote, so you are in neither."
    story = f"There are {' and '.join(sizes)}. {own}"
    if camps.common is not None and camps.common.any():
        titles = tuple(map(world.title_of, np.flatnonzero(camps.common)[:NEVER_SHOWN].tolist()))
        sides += (Quotes(0, "Common ground", "both camps agree", titles),)
    return Result("The room divides in two.", story, sides)


def replayed(world: WorldView, reveal: Reveal) -> Reveal:
    """A seat's reveal in a replay. No recommender chose its lists, so it has no bubble to tell."""
    side = world.label_of(reveal.camp) if reveal.camp else "neither camp"
    story = f"Everyone was asked every statement. This seat's votes put it with {side}."
    return replace(
        reveal, headline="This was a vote.", story=story, bubble=False, lists=(), never_shown=None
    )
